"""What the host is making of the room, and how loud that is."""

from typing import Literal

import numpy as np

from host.ear.protocol import Samples
from host.ear.segmenter import decibels

QUIET_DB, LOUD_DB = -60, -15  # the ends of the scale, against full scale
STEPS = 7
Status = Literal["off", "listening", "talking", "unsure", "deaf"]


class Meter:
    def __init__(self) -> None:
        self.status: Status = "off"
        self._power = 0.0

    def hear(self, samples: Samples, status: Status) -> None:
        self.status = status
        self._power = max(self._power, float(np.dot(samples, samples)) / max(len(samples), 1))

    def read(self) -> int:
        """The loudest moment since the last reading, from 0 to STEPS."""
        share, self._power = (decibels(self._power) - QUIET_DB) / (LOUD_DB - QUIET_DB), 0.0
        return round(STEPS * min(max(share, 0), 1))
