"""Takes out what lies below a voice: a fan, a bass speaker, a knee against the table."""

import numpy as np

from host.ear.protocol import RATE, Samples
from host.tuning import Segments

TAPS = 257
BLOCK = 64  # samples, whose mean keeps what is under about 110 Hz
RIPPLE = 2.4  # Kaiser's beta, for about 32 dB of attenuation


def _high_pass() -> Samples:
    places = np.arange(TAPS) - TAPS // 2
    low = np.sinc(2 * Segments.RUMBLE_HZ / RATE * places) * np.kaiser(TAPS, RIPPLE)
    return np.asarray((places == 0) - low / low.sum(), np.float32)


HIGH_PASS = _high_pass()


def filtered(samples: Samples) -> Samples:
    """Shorter by TAPS - 1."""
    return np.convolve(samples, HIGH_PASS, "valid")


def without_rumble(samples: Samples) -> Samples:
    """The filter takes a little of a deep voice too, so a sound with no rumble is left as it is."""
    lows = samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK).mean(axis=1)
    if lows.var() <= Segments.RUMBLE_SHARE * samples.var():
        return samples
    return filtered(np.pad(samples, TAPS // 2, "reflect", reflect_type="odd"))
