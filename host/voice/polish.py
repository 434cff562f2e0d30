"""What every rendered sentence goes through."""

from host.voice import RATE
from host.voice.engine import Samples

GAP_S = 0.12  # after each sentence, so that two in a row do not run together
# Evened loudness. Peaks stay under a half, so "louder" has 6 dB before anything clips.
LEVEL, PEAK = 0.08, 0.5
AUDIBLE = 0.01  # of the peak: higher would cut off a leading "f" or "h"


def joined(pieces: list[Samples]) -> Samples:
    import numpy as np

    return np.concatenate([np.zeros(0, np.float32), *pieces])


def polished(samples: Samples) -> Samples:
    """Trimmed, as loud as every other sentence, and followed by a gap."""
    import numpy as np

    size = np.abs(samples)
    peak = size.max(initial=0)
    if peak < 0.001:
        return np.zeros(0, np.float32)
    audible = np.flatnonzero(size > AUDIBLE * peak)
    gain = min(LEVEL / np.sqrt(np.mean(samples[audible] ** 2)), PEAK / peak)
    return np.pad(samples[audible[0] : audible[-1] + 1] * np.float32(gain), (0, round(GAP_S * RATE)))
