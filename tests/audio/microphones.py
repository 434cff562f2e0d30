"""What microphones with several channels give. Each has a row for each moment."""

import numpy as np

from tests.speech import RATE, hiss

PROCESSING = 400  # samples by which an array's processed channel is late


def noise(like, seed, rms=0.001):
    return hiss(len(like) / RATE, rms, seed)


def late(samples, by):
    return np.pad(samples, (by, 0))[: len(samples)]


def array(voice, playback):
    """As a ReSpeaker: the processed voice, four raw microphones that hear the speaker too, and the playback."""
    raw = [0.5 * late(voice, n) + 0.3 * late(playback, 80 + n) + noise(voice, n) for n in range(1, 5)]
    return np.stack([late(voice, PROCESSING) + noise(voice, 0, 0.0003), *raw, playback], axis=1)


def balanced(voice, shared):
    """A balanced microphone in a stereo jack: the voice is in opposite phase, and what the cable picks up is not."""
    return np.stack([shared + voice + noise(voice, 0), shared - voice + noise(voice, 1)], axis=1)


def hum(like, rms):
    return np.float32(rms * 2**0.5) * np.sin(2 * np.pi * 50 / RATE * np.arange(len(like)), dtype=np.float32)
