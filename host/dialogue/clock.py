"""The time that a player has for an answer, or the table for a question."""

from dataclasses import dataclass
from math import ceil

LONGEST_HOLD_S = 10
TICKS = 3  # the last seconds are ticked aloud
ROUNDING_S = 1e-6


@dataclass
class Clock:
    left: float
    held: float = 0

    @property
    def out(self) -> bool:
        return self.left <= ROUNDING_S

    def run(self, seconds: float, speech: bool) -> bool:
        """Whether a tick is due."""
        if speech and self.held < LONGEST_HOLD_S:
            self.held += seconds
            return False
        before, self.left = self.left, self.left - seconds
        return (
            not self.out
            and ceil(self.left - ROUNDING_S) < ceil(before - ROUNDING_S)
            and self.left <= TICKS + ROUNDING_S
        )
