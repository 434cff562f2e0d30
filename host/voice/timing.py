"""How long a sentence takes to say, and how long this machine takes to render it."""

from collections import deque

CHARACTERS_A_SECOND = 16
EDGES_S = 0.3  # the quiet that an engine renders around any text
LEAD_IN_S = 0.5  # what Piper's lead-in to a word alone costs, as speech
REMEMBERED = 7  # renders: enough that one held up by a busy moment does not count


def spoken_s(text: str, speed: float) -> float:
    return len(text) / CHARACTERS_A_SECOND / speed


class Timing:
    """Takes the machine for a fast one until it has seen otherwise."""

    def __init__(self) -> None:
        self._rates: deque[float] = deque(maxlen=REMEMBERED)
        self._rate = 0.0  # seconds of work for each second that is rendered

    def note(self, text: str, speed: float, took_s: float) -> None:
        self._rates.append(took_s / _rendered_s(text, speed))
        self._rate = sorted(self._rates)[(len(self._rates) - 1) // 2]

    def render_s(self, text: str, speed: float) -> float:
        return self._rate * _rendered_s(text, speed)


def _rendered_s(text: str, speed: float) -> float:
    return spoken_s(text, speed) + (EDGES_S + LEAD_IN_S * (" " not in text)) / speed
