"""Keeps the host's own voice from the ear."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from host.audio import RATE

Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Block:
    samples: Samples
    echo: bool  # it may hold the host's own voice, and the ear must not listen to it


@dataclass(frozen=True)
class Echo:
    """What has been measured while the host spoke."""

    delay_ms: float | None = None  # None if the microphone does not hear the speaker
    level_db: float | None = None  # at the microphone, against what was played
    cancelled_db: float | None = None
    full_duplex: bool | None = None  # whether players can talk over the host; None until that is known


class EchoGuard:
    def __init__(self) -> None:
        self.measured = Echo()
        self._deaf = 0

    def process(self, near: Samples, far: Samples) -> list[Block]:
        self._deaf = RATE // 2 if far.any() else self._deaf - len(near)
        return [Block(near, self._deaf > 0)]
