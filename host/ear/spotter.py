"""Looks through running talk for a few words. It does nothing unless there are such words and someone is speaking."""

from collections.abc import Callable, Collection
from functools import cache, partial

import numpy as np

from host.ear.detector import FRAME
from host.ear.protocol import RATE, Engine, Samples
from host.ear.speaker import voice_print
from host.evidence import Spot

# In frames of 32 ms.
WINDOW, OVERLAP = 110, 34
EDGE = 7  # a word that ends this near a window's end may be the start of another, and is left to the next window
LEAD_IN = 14
BRIDGED = 14  # a shorter gap ends no window, since a soft start or end of a word may lie in it
AROUND = 2400  # samples on each side of a word, for its voice

Search = Callable[[], list[Spot]]  # of one window. It is slow, and any thread may make it


class Spotter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._words: Collection[str] = ()
        self._frames: list[Samples] = []
        self._searched = 0  # frames, up to which any word has been found already
        self._spoken = False
        self._silent = 0

    def take(self, frame: Samples, speaking: bool, words: Collection[str]) -> list[Search]:
        searches = self.close() if words != self._words else []
        self._words, self._silent = words, 0 if speaking else self._silent + 1
        if words:
            self._frames.append(frame)
            self._spoken |= speaking
        if not self._spoken:
            del self._frames[:-LEAD_IN]
        elif self._silent >= BRIDGED:
            lead_in = self._frames[-LEAD_IN:]
            searches += self.close()
            self._frames = lead_in
        elif len(self._frames) >= WINDOW:
            searches.append(self._search(WINDOW - EDGE))
            self._frames, self._searched = self._frames[-OVERLAP:], OVERLAP - 2 * EDGE
        return searches

    def close(self) -> list[Search]:
        """The talk has ended."""
        searches = [self._search(len(self._frames))] if self._spoken else []
        self.drop()
        return searches

    def drop(self) -> None:
        self._frames, self._searched, self._spoken = [], 0, False

    def _search(self, until: int) -> Search:
        return partial(_found, self._engine, np.concatenate(self._frames), tuple(self._words), self._searched, until)


def _found(engine: Engine, samples: Samples, words: tuple[str, ...], after: int, until: int) -> list[Spot]:
    return [
        Spot(word, (len(samples) - end) / RATE, sentence, cache(partial(voice_print, samples[first : end + AROUND])))
        for word, start, end, sentence in engine.spot(samples, words)
        if after * FRAME < end <= until * FRAME
        for first in [max(start - AROUND, 0)]
    ]
