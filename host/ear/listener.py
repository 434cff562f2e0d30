"""Cuts a stream of frames into utterances, and keeps an eye on the room's noise."""

from collections import deque
from dataclasses import dataclass
from math import log10
from statistics import median

import numpy as np

from host.ear.detector import FRAME_S
from host.ear.protocol import Samples

# Speech starts above the first chance and lasts while above the second. Lower values find softer words, and more
# voices from across the room.
ONSET, SUSTAIN = 0.4, 0.3
# All in frames of 32 ms.
LEAD_IN = 10  # kept before the onset, which the detector reports late
TAIL = 5  # kept after the end. Scoring starts here, so that it is done when the closing silence is
SHORTEST = 2
LONGEST = 500  # past 16 s it is a story or a song, and no more of it is stored
NOISE_FRAMES = 64
SILENT_POWER = 1e-10


@dataclass(frozen=True, eq=False)
class Utterance:
    samples: Samples
    seconds: float
    level_db: float
    noise_db: float
    pause_s: float


def decibels(power: float) -> float:
    return 10 * log10(max(power, SILENT_POWER))


def active_power(powers: list[float]) -> float:
    """The mean over the frames within 20 dB of the loudest, so that pauses do not count."""
    loudest = max(powers)
    active = [power for power in powers if power >= loudest / 100]
    return sum(active) / len(active)


class Listener:
    def __init__(self) -> None:
        self.pending: Utterance | None = None  # has fallen silent, but may yet go on
        self._frames: list[Samples] = []
        self._powers: list[float] = []
        self._noise: deque[float] = deque(maxlen=NOISE_FRAMES)
        self._spoken = 0  # frames from the onset to the last that held speech
        self._silent = 1000  # frames since then
        self._pause = 0

    @property
    def speaking(self) -> bool:
        return self._spoken > 0

    @property
    def noise_db(self) -> float:
        return decibels(median(self._noise) if self._noise else 0)

    def take(self, frame: Samples, power: float, chance: float, closing_s: float) -> Utterance | None:
        """Gives an utterance once `closing_s` of silence has followed it."""
        if self._spoken <= LONGEST:
            self._frames.append(frame)
            self._powers.append(power)
        if chance > (SUSTAIN if self.speaking else ONSET):
            if not self.speaking:
                self._pause, self._silent = self._silent, 0
            self._spoken += self._silent + 1
            self._silent, self.pending = 0, None
            return None
        self._silent += 1
        if not self.speaking:
            self._noise.append(power)
            del self._frames[:-LEAD_IN], self._powers[:-LEAD_IN]
        elif self._silent * FRAME_S >= closing_s:
            return self.close()
        elif self._silent == TAIL:
            self.pending = self._cut()
        return None

    def close(self) -> Utterance | None:
        """Ends whatever is being said."""
        utterance = self.pending or self._cut()
        kept = min(self._silent, LEAD_IN) if self._spoken <= LONGEST else 0
        del self._frames[: len(self._frames) - kept], self._powers[: len(self._powers) - kept]
        self._spoken, self.pending = 0, None
        return utterance

    def skip(self, seconds: float) -> None:
        """Time passed unheard. Whatever was being said is lost."""
        self._frames, self._powers = [], []
        self._spoken, self.pending = 0, None
        self._silent += round(min(seconds, 60) / FRAME_S)

    def _cut(self) -> Utterance | None:
        if self._spoken < SHORTEST:
            return None
        end = len(self._powers) - self._silent if self._spoken <= LONGEST else len(self._powers)
        # The onset is reported about two frames late, and the end as late.
        spoken = self._powers[max(end - self._spoken - 2, 0) : max(end - 2, 1)]
        return Utterance(
            samples=np.concatenate(self._frames[: end + TAIL]),
            seconds=self._spoken * FRAME_S,
            level_db=decibels(active_power(spoken)),
            noise_db=self.noise_db,
            pause_s=self._pause * FRAME_S,
        )
