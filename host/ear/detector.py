"""Silero's voice detector, over a stream."""

from collections.abc import Iterator

import numpy as np

from host.ear.protocol import RATE, Samples
from host.ear.runtime import DATA, load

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

    def frames(self, samples: Samples) -> Iterator[tuple[Samples, float, float]]:
        """Each frame that these samples complete, its power, and the chance that it holds speech."""
        stream = np.concatenate([self._rest, samples])
        count = (len(stream) - CONTEXT) // FRAME
        self._rest = stream[count * FRAME :]
        if not count:
            return iter(())
        windows = np.stack([stream[n * FRAME : (n + 1) * FRAME + CONTEXT] for n in range(count)])
        chances, self._hidden, self._cell = self._network.run(
            None, {"input": windows, "h": self._hidden, "c": self._cell}
        )
        frames = windows[:, CONTEXT:]
        return zip(frames, frames.var(axis=1).tolist(), chances.tolist(), strict=True)
