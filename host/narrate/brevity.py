"""How to say a reply when the voice is behind: in words that are ready, a clause at a time, or without its extras."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from host.narrate.lines import Cue, Say, Speech

# Inside a reply. A table takes about 0.9 s of silence for the end, and what is foreseen can be out by a third.
LONGEST_PAUSE_S = 0.6
_CLAUSE = re.compile(r"\S+ .*?[,:;](?= \S+ )|\S.*")  # of two words or more, since a word alone is slow to render
Forecast = Callable[[Say], tuple[float, float]]  # the seconds until it is rendered, and the seconds that it lasts


def passages(speech: Speech) -> Iterator[list[Say] | Cue]:
    """What stands or falls together: a sentence, or the whole of a remark."""
    for remark, parts in groupby(speech, lambda part: isinstance(part, Say) and part.remark):
        if remark:
            yield [part for part in parts if isinstance(part, Say)]
        else:
            yield from (part if isinstance(part, Cue) else [part] for part in parts)


def in_time(passage: list[Say], playing_s: float, forecast: Forecast) -> list[Say]:
    """The best way to say it that leaves no long pause after what is playing, or else the way with the shortest."""
    pauses = []
    for way in _ways(passage):
        if (pause_s := _longest_pause_s(way, playing_s, forecast)) <= LONGEST_PAUSE_S:
            return way
        pauses.append((pause_s, way))
    return min(pauses, key=lambda each: each[0])[1]


def head_start_s(first: Say, rest: list[list[Say]], forecast: Forecast) -> float:
    """How long to hold back a reply's first sentence, once it is rendered, so that the others come in time."""
    hold_s, ready_s, spoken_s = 0.0, 0.0, forecast(first)[1]
    for passage in rest:
        for delay_s, length_s in map(forecast, in_time(passage, hold_s + spoken_s - ready_s, forecast)):
            ready_s += delay_s
            hold_s = max(hold_s, ready_s - spoken_s - LONGEST_PAUSE_S / 2)
            spoken_s += length_s
    return hold_s


def _ways(passage: list[Say]) -> Iterator[list[Say]]:
    yield passage
    if not passage[0].remark:
        yield from ([*map(Say, texts)] for texts in passage[0].instead)
    yield [clause for part in passage for clause in ([part] if part.clip else map(Say, _CLAUSE.findall(part.text)))]
    if passage[0].remark:
        yield []


def _longest_pause_s(way: Sequence[Say], playing_s: float, forecast: Forecast) -> float:
    ready = longest = 0.0
    for delay_s, length_s in map(forecast, way):
        ready += delay_s
        longest = max(longest, ready - playing_s)
        playing_s = max(playing_s, ready) + length_s
    return longest
