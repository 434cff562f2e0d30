"""Several channels into one."""

import numpy as np

from host.audio.path import Samples

# The correlations at which a channel is turned over, and back. Each turn changes the echo, so they are far apart.
INVERTED, UPRIGHT = -0.5, 0.2
MEMORY_S = 20  # so that a pause does not outweigh the speech before it


class Mixer:
    """The mean, with any inverted channel turned over: a balanced microphone in a stereo jack would cancel itself."""

    def __init__(self, channels: int, rate: int) -> None:
        self._rate = rate
        self._weights = np.full(channels, 1 / channels, np.float32)
        self._covariance = np.zeros((channels, channels))

    def mix(self, frames: Samples) -> Samples:
        """Takes a row for each moment."""
        if len(self._weights) == 1 or not len(frames):
            return frames[:, 0]
        centred = frames - frames.mean(axis=0)  # the channels may share an offset
        self._covariance *= np.exp(-len(frames) / (MEMORY_S * self._rate))
        self._covariance += centred.T @ centred
        power = self._covariance.diagonal()
        loudest = power.argmax()
        likeness = self._covariance[loudest] / np.sqrt(power * power[loudest] + 1e-30)
        turned = self._weights != self._weights[loudest]
        self._weights[np.where(turned, likeness > UPRIGHT, likeness < INVERTED)] *= -1
        return frames @ self._weights
