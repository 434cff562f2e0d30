"""Finds a whole sentence inside running talk by its level alone. The finder knows only calls of a few words."""

from collections import deque

import numpy as np

from host.ear.detector import FRAME_S
from host.tuning import Calls

# In frames of 32 ms.
REMEMBERED, ENOUGH = 160, 64  # of the talk
UNSETTLED = 12  # the latest are not counted as talk yet, since a sentence starts before its first loud syllable
LEAD = 6
LONGEST = 375
LOUD = 85  # the percentile of a voice's frames that is its level


class Raised:
    def __init__(self) -> None:
        self._talk: deque[float] = deque(maxlen=REMEMBERED)
        self._stretch: list[float] = []
        self._level = 0.0
        self._quiet = 0

    def note(self, power: float) -> None:
        """A frame of talk, while no sentence is wanted."""
        self._talk.append(power)
        self._stretch = []

    def let_go(self) -> None:
        self._stretch = []

    def forget(self) -> None:
        self._talk.clear()

    def take(self, power: float) -> tuple[int, int] | None:
        """How many frames ago a sentence started and ended, once it has."""
        if not self._stretch:
            if len(self._talk) > ENOUGH:
                self._level = float(np.percentile(list(self._talk)[:-UNSETTLED], LOUD))
            if len(self._talk) <= ENOUGH or power < Calls.RAISED_POWER * self._level:
                self.note(power)
                return None
        self._stretch.append(power)
        self._quiet = 0 if power > Calls.RAISED_POWER * self._level else self._quiet + 1
        if self._quiet * FRAME_S < Calls.LOWERED_S and len(self._stretch) < LONGEST:
            return None
        stretch, self._stretch = self._stretch, []
        spoken = stretch[: len(stretch) - self._quiet]
        if len(spoken) * FRAME_S > Calls.RAISED_S and np.percentile(spoken, LOUD) > Calls.RAISED_POWER * self._level:
            return len(stretch) + LEAD, max(self._quiet - LEAD, 0)
        self._talk.extend(stretch)
        return None
