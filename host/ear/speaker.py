"""An utterance's voice print. models/README.md describes the network."""

from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from host.ear.protocol import RATE, Samples
from host.ear.runtime import DATA, load

# Kaldi's filter banks, which the network was trained on.
WINDOW, HOP, BINS, BANDS = 400, 160, 512, 80
EMPHASIS, LOWEST_HZ = 0.97, 20
# In frames of 10 ms.
SHORTEST, LONGEST = 24, 120  # longer gives a better print, and takes time and memory
SMOOTHED, MARGIN = 5, 3
VOICED = 0.1  # of the way from the quietest power to the loudest


def voice_print(samples: Samples) -> Samples:
    return np.asarray(_network().run(None, {"banks": voiced_banks(samples)[None]})[0][0])


def voiced_banks(samples: Samples) -> Samples:
    """The log filter banks of the loudest stretch, less the room's noise at its ends."""
    samples = np.pad(samples, (0, max(WINDOW + SHORTEST * HOP - len(samples), 0)))
    frames = sliding_window_view(samples, WINDOW)[::HOP]
    powers = np.convolve(frames.var(axis=1), np.ones(SMOOTHED), "same")
    least = powers.min() + VOICED**2 * np.ptp(powers)
    loud = powers >= max(least, min(2 * np.quantile(powers, 0.2), VOICED * powers.max()))
    start = int(np.convolve(powers * loud, np.ones(min(LONGEST, len(powers))), "valid").argmax())
    first, last = start + np.flatnonzero(loud[start : start + LONGEST])[[0, -1]]
    margin = max(MARGIN, (SHORTEST - last + first) // 2)
    return _banks(frames[max(first - margin, 0) : last + margin + 1])


def _banks(frames: Samples) -> Samples:
    frames = frames - frames.mean(axis=1, keepdims=True)
    frames = frames - EMPHASIS * np.column_stack([frames[:, 0], frames[:, :-1]])
    powers = np.abs(np.fft.rfft(frames * np.hamming(WINDOW), BINS)) ** 2 @ _filters()
    return np.asarray(np.log(powers + 1e-7 * powers.mean() + 1e-20), np.float32)


@cache
def _filters() -> Samples:
    mels = np.log1p(np.fft.rfftfreq(BINS, 1 / RATE) / 700)
    edges, step = np.linspace(np.log1p(LOWEST_HZ / 700), mels[-1], BANDS + 2, retstep=True)
    return np.asarray((1 - np.abs(mels[:, None] - edges[1:-1]) / step).clip(0), np.float32)


@cache
def _network() -> Any:
    return load(DATA / "speaker.onnx")
