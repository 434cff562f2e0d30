"""What a USB speakerphone does to the sound before the host gets it."""

import numpy as np

from tests.speech import RATE

STEP_S = 0.005
OPENS_DB, HOLD_S, CLOSED_DB = 9, 0.25, -45  # over the room's noise; after the last such sound; and what is let through
WANTED_RMS, MOST_GAIN, RECOVERY_DB_S = 0.06, 4, 6


def _levels(samples):
    step = round(STEP_S * RATE)
    powers = np.pad(samples, (0, -len(samples) % step)).reshape(-1, step).var(axis=1)
    return np.sqrt(np.convolve(powers, np.ones(3) / 3)[: len(powers)] + 1e-12)


def _applied(samples, gains):
    places = (np.arange(len(gains)) + 0.5) * STEP_S * RATE
    return (samples * np.interp(np.arange(len(samples)), places, gains)).astype(np.float32)


def gated(samples, late_s=0.06):
    """A noise gate, which opens this long after a sound has begun."""
    levels = _levels(samples)
    loud = levels > np.percentile(levels, 15) * 10 ** (OPENS_DB / 20)
    held = np.convolve(loud, np.ones(round(HOLD_S / STEP_S)))[: len(loud)] > 0
    settled = held & np.pad(held, (round(late_s / STEP_S), 0))[: len(held)]
    return _applied(samples, np.where(settled, 1, 10 ** (CLOSED_DB / 20)))


def levelled(samples):
    """Gain control, which turns down at once and recovers slowly. A raised voice comes out little louder than talk."""
    levels = _levels(samples).clip(WANTED_RMS / MOST_GAIN)
    recovery = np.arange(len(levels)) * STEP_S * RECOVERY_DB_S / 20 * np.log(10)
    followed = np.exp(np.maximum.accumulate(np.log(levels) + recovery) - recovery)
    return _applied(samples, np.convolve(np.pad(WANTED_RMS / followed, (7, 0), "edge"), np.ones(8) / 8, "valid"))


def speakerphone(samples):
    return levelled(gated(samples))
