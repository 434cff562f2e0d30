"""The spectrum that the finder reads. Its recipe trains on the same."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from host.ear.protocol import RATE, Samples

WINDOW, HOP, BANDS = 512, 256, 56
LOWEST_HZ, HIGHEST_HZ = 125, 7000
KNEE_HZ = 500  # below it the bands are narrow enough to show a voice's pitch


def bands(samples: Samples) -> Samples:
    """The power in each band, for each window that fits."""
    taper, weights = _filters()
    spectra = np.fft.rfft(sliding_window_view(samples, WINDOW)[::HOP] * taper)
    return np.asarray((spectra.real**2 + spectra.imag**2) @ weights, np.float32)


@cache
def _filters() -> tuple[Samples, Samples]:
    places = np.log1p(np.fft.rfftfreq(WINDOW, 1 / RATE) / KNEE_HZ)
    centres = np.linspace(np.log1p(LOWEST_HZ / KNEE_HZ), np.log1p(HIGHEST_HZ / KNEE_HZ), BANDS)
    weights = (1 - abs(places[:, None] - centres) / (centres[1] - centres[0])).clip(0)
    return np.hanning(WINDOW).astype(np.float32), weights.astype(np.float32)
