"""Silero's voice detector, over a stream."""

from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from host.ear import rumble
from host.ear.protocol import RATE, Samples
from host.ear.runtime import DATA, load
from host.tuning import Segments

FRAME = 512
FRAME_S = FRAME / RATE
CONTEXT = 64  # samples of the frame before, which the network wants with each frame
KEPT = CONTEXT + rumble.TAPS - 1


class Detector:
    def __init__(self) -> None:
        self.reset()

    @cached_property
    def network(self) -> Any:
        return load(DATA / "silero_vad.onnx")

    def reset(self) -> None:
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._rest = np.zeros(KEPT, np.float32)
        self._quiet = 0.0
        self._still = 0

    def frames(self, samples: Samples) -> Iterator[tuple[Samples, float, float]]:
        """Each frame that these samples complete, its power above any rumble, and the chance that it holds speech."""
        stream = np.concatenate([self._rest, samples])
        count = (len(stream) - KEPT) // FRAME
        self._rest = stream[count * FRAME :]
        if not count:
            return iter(())
        stream = stream[: KEPT + count * FRAME]
        windows = sliding_window_view(rumble.filtered(stream), CONTEXT + FRAME)[::FRAME]
        powers = windows[:, CONTEXT:].var(axis=1).tolist()
        gains = np.array([self._gain(power) * self._stirring(power) for power in powers], np.float32)
        chances, live = np.zeros(count), gains > 0
        if live.any():
            feed = {"input": windows[live] * gains[live, None], "h": self._hidden, "c": self._cell}
            chances[live], self._hidden, self._cell = self.network.run(None, feed)
        return zip(stream[KEPT:].reshape(count, FRAME), powers, chances.tolist(), strict=True)

    def _stirring(self, power: float) -> bool:
        """What is no louder than the room's lulls is never taken for speech, so a quiet room needs no network."""
        self._still = 0 if power > Segments.SUSTAIN_POWER * self._quiet else self._still + 1
        return self._still < Segments.STILL_FRAMES

    def _gain(self, power: float) -> float:
        softest = (Segments.QUIET_RMS / Segments.GAINS[1]) ** 2
        quiet = self._quiet or power
        self._quiet = max(quiet * Segments.RISE if power > quiet else quiet + Segments.FALL * (power - quiet), softest)
        return max(Segments.QUIET_RMS / sqrt(self._quiet), Segments.GAINS[0])
