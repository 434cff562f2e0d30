"""Silero's voice detector, over a stream."""

from collections.abc import Iterator
from math import sqrt

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from host.ear.protocol import RATE, Samples
from host.ear.runtime import DATA, load
from host.tuning import Segments

FRAME = 512
FRAME_S = FRAME / RATE
CONTEXT = 64  # samples of the frame before, which the network wants with each frame


class Detector:
    def __init__(self) -> None:
        self._network = load(DATA / "silero_vad.onnx")
        self.reset()

    def reset(self) -> None:
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._rest = np.zeros(CONTEXT, np.float32)
        self._quiet = 0.0

    def frames(self, samples: Samples) -> Iterator[tuple[Samples, float, float]]:
        """Each frame that these samples complete, its power, and the chance that it holds speech."""
        stream = np.concatenate([self._rest, samples])
        count = (len(stream) - CONTEXT) // FRAME
        self._rest = stream[count * FRAME :]
        if not count:
            return iter(())
        windows = sliding_window_view(stream, CONTEXT + FRAME)[::FRAME]
        frames = windows[:, CONTEXT:]
        powers = frames.var(axis=1).tolist()
        gains = np.array([self._gain(power) for power in powers], np.float32)
        feed = {"input": windows * gains[:, None], "h": self._hidden, "c": self._cell}
        chances, self._hidden, self._cell = self._network.run(None, feed)
        return zip(frames, powers, chances.tolist(), strict=True)

    def _gain(self, power: float) -> float:
        softest = (Segments.QUIET_RMS / Segments.GAINS[1]) ** 2
        quiet = self._quiet or power
        self._quiet = max(quiet * Segments.RISE if power > quiet else quiet + Segments.FALL * (power - quiet), softest)
        return max(Segments.QUIET_RMS / sqrt(self._quiet), Segments.GAINS[0])
