"""How much of the echo subtraction has left, told apart from the people who are talking meanwhile."""

import numpy as np
from numpy.typing import NDArray

from host.audio import RATE
from host.audio.path import BAND_HZ, FRAME, Samples

TAPER = np.hanning(2 * FRAME).astype(np.float32)  # long enough to part a voice's harmonics
BAND = slice(*(hertz * len(TAPER) // RATE for hertz in BAND_HZ))


def share_left(heard: Samples, left: Samples) -> float:
    """What is left over what was subtracted, at the end of these samples, in the bins where the echo is strongest.

    Two voices seldom share their harmonics, and a geometric mean makes little of the few bins where they do.
    """
    heard, left = heard[-len(TAPER) :], left[-len(TAPER) :]
    echo, rest = np.abs(np.fft.rfft(np.array([heard - left, left]) * TAPER)[:, BAND]) ** 2 + 1e-12
    return float(np.exp(np.log(rest / echo) @ echo / echo.sum()))


def voice_power(frame: Samples) -> float:
    """Without the top of the band, where resampling turns each "s" into a hiss that no model can subtract."""
    spectrum = np.fft.rfft(frame)[: BAND_HZ[1] * len(frame) // RATE]
    return 2 * float(np.vdot(spectrum, spectrum).real) / len(frame) ** 2


def weighted_median(values: NDArray[np.float64], weights: NDArray[np.float64]) -> float:
    order = values.argsort()
    running = weights[order].cumsum()
    return float(values[order[running.searchsorted(running[-1] / 2)]])
