"""Finds calls inside running talk: a word or a few, in a raised voice or in a gap. See models/README.md."""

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
EARLY_DELAY = 3  # and, less surely, this long after
START_DELAY = 6  # and a start this long after
LONGEST = 72
HISTORY = 160
WIDTH = 112
OVERLAP = HOP  # samples from before its first frame, which `calls` wants too
APART = 6  # two marks nearer than this are for one call

EARLY_LEAST = 0.4  # chance for an early mark. Lower finds more, but wastes recognitions on talk and on half a word


class Call(NamedTuple):
    start: int  # frame numbers, both inside the call
    end: int
    marked: int
    chance: float
    early: bool = False  # the voice has only just fallen, and may go on. The late mark comes as well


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
        self._last = self._last_early = -APART

    def calls(self, samples: Samples, first: int) -> list[Call]:
        """In whole frames, numbered from `first`. Early and late calls come in the order of `marked`."""
        powers = bands(samples).reshape(1, -1, 2, BANDS)
        if self._past is None:
            self._past = np.full((1, HISTORY), np.log(powers[0, 0].sum() + 1e-12), np.float32)
        feed = {"powers": powers, "past": self._past, "hidden": self._hidden}
        marks, self._past, self._hidden = self.network.run(None, feed)
        chances = 1 / (1 + np.exp(-marks[0, :, :: LONGEST + 2].clip(-30, 30)))
        frames = zip(chances.tolist(), marks[0, :, 1].tolist(), marks[0, :, 2:-1], strict=True)
        calls = []
        for now, ((late, early), started, ages) in enumerate(frames, first):
            self._starts.appendleft(started)
            if call := self._peak(now, late, ages):
                calls.append(call)
            if early >= EARLY_LEAST and now >= self._last_early + APART:  # at once: a peak would cost a frame
                self._last_early = now
                calls.append(Call(self._start(now, ages), now - EARLY_DELAY, now, early, early=True))
        return calls

    def _start(self, now: int, ages: Samples) -> int:
        starts = np.array(self._starts)[DELAY - START_DELAY :][:LONGEST]
        return now - DELAY - int((starts + ages).argmax())

    def _peak(self, now: int, chance: float, ages: Samples) -> Call | None:
        """A late call is given when its chance stops rising, or at once if it is sure."""
        call = self._rising
        if chance > (call.chance if call else Calls.LEAST) and now >= self._last + APART:
            call = self._rising = Call(self._start(now, ages), now - DELAY, now, chance)
            if chance < Calls.SURE:
                return None
        if call:
            self._rising, self._last = None, now
        return call and call._replace(marked=now)
