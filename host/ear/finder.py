"""Finds calls inside running talk: a word or a few, in a raised voice or in a gap. See models/finder.md."""

from collections import deque
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from host.ear.bands import BANDS, HOP, bands
from host.ear.protocol import Samples
from host.ear.runtime import DATA, load
from host.tuning import Calls

# In frames of 32 ms, and fixed by the network's training.
DELAY = 8  # it marks a call's end this long after it
START_DELAY = 6  # and a start this long after
LONGEST = 72
HISTORY = 160
WIDTH = 112
OVERLAP = HOP  # samples from before its first frame, which `calls` wants too
APART = 6  # two marks nearer than this are for one call


class Call(NamedTuple):
    start: int  # frame numbers, both inside the call
    end: int
    marked: int
    chance: float


class Finder:
    def __init__(self) -> None:
        self.reset()

    @cached_property
    def network(self) -> Any:
        return load(DATA / "finder.onnx")

    def reset(self) -> None:
        self._hidden = np.zeros((2, 1, WIDTH), np.float32)
        self._past: Samples | None = None
        self._starts: deque[float] = deque([-np.inf] * (LONGEST + DELAY), LONGEST + DELAY)
        self._rising: Call | None = None
        self._last = -APART

    def calls(self, samples: Samples, first: int) -> list[Call]:
        """In whole frames, numbered from `first`."""
        powers = bands(samples).reshape(1, -1, 2, BANDS)
        if self._past is None:
            self._past = np.full((1, HISTORY), np.log(powers[0, 0].sum() + 1e-12), np.float32)
        feed = {"powers": powers, "past": self._past, "hidden": self._hidden}
        marks, self._past, self._hidden = self.network.run(None, feed)
        chances = 1 / (1 + np.exp(-marks[0, :, 0].clip(-30, 30)))
        frames = zip(chances.tolist(), marks[0, :, 1].tolist(), marks[0, :, 2:], strict=True)
        return [call for now, frame in enumerate(frames, first) if (call := self._peak(now, *frame))]

    def _peak(self, now: int, chance: float, started: float, lengths: Samples) -> Call | None:
        """A call is given when its chance stops rising, or at once if it is sure."""
        self._starts.appendleft(started)
        call = self._rising
        if chance > (call.chance if call else Calls.LEAST) and now >= self._last + APART:
            starts = np.array(self._starts)[DELAY - START_DELAY :][:LONGEST]
            end = now - DELAY
            call = self._rising = Call(end - int((starts + lengths).argmax()), end, now, chance)
            if chance < Calls.SURE:
                return None
        if call:
            self._rising, self._last = None, now
        return call and call._replace(marked=now)
