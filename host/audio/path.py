"""The path from the speaker to the microphone: whether there is one, and how long it takes."""

import numpy as np
from numpy.typing import NDArray

from host.audio import RATE

Samples = NDArray[np.float32]

FRAME = RATE // 50
SPREAD = 480  # 60 ms at the search's rate, which holds most of a room's reflections
BAND_HZ = (200, 3800)  # where a small speaker and the voice both have power


def locate(heard: Samples, played: Samples) -> tuple[int, float]:
    """How many samples late `played` shows in `heard`, and how clearly, from 0 to 1. Both end at the same moment."""
    likeness = _likeness(heard, played)
    return 2 * int(likeness.argmax()), float(likeness.max())


def locate_diffuse(heard: Samples, played: Samples) -> tuple[int, float]:
    """The same for a speaker across the room, which arrives by many weak paths. It needs about a second of sound."""
    likeness = _likeness(heard, played)
    running = np.cumsum(likeness**2)
    shares = running[SPREAD:] - running[:-SPREAD]
    start = int(shares.argmax())
    return 2 * start, float(shares[start] - np.median(shares))


def realign(response: Samples, heard: Samples, played: Samples) -> tuple[int, Samples, float]:
    """Finds a known path at a new delay, as after a gap in the sound.

    Gives the whole samples of delay, the response moved by the fraction that is left, and the share of `heard` that
    it explains.
    """
    size = 1 << (len(played) + len(response) - 1).bit_length()
    path = np.fft.rfft(response, size)
    expected = np.fft.rfft(played, size) * path
    cross = expected * np.fft.rfft(heard, size).conj()
    lags = len(played) - len(heard) + 1
    running = np.append(0, np.cumsum(np.fft.irfft(expected, size) ** 2, dtype=np.float64))
    energy = running[len(heard) : len(played) + 1] - running[:lags]
    match = np.fft.irfft(cross, size)[:lags]
    fits = match / np.sqrt((energy + 1e-3 * energy.max()) * float(heard @ heard) + 1e-20)
    best = int(fits.argmax())
    # Newton's method, for the top of the correlation between two samples.
    turn, exact = 2 * np.pi * np.fft.rfftfreq(size), float(best)
    for _ in range(2):
        turned = cross * np.exp(1j * turn * exact)
        exact -= float(np.clip((turn @ turned.imag) / (turn**2 @ turned.real + 1e-20), -0.5, 0.5))
    moved = np.fft.irfft(path * np.exp(1j * turn * (exact - best)), size)[: len(response)]
    return lags - 1 - best, moved.astype(np.float32), float(fits[best]) ** 2


def _likeness(heard: Samples, played: Samples) -> NDArray[np.float64]:
    """The correlation at every second delay."""
    heard, played = (each[::2] + each[1::2] for each in (heard, played))  # half the rate, for half the work
    size = 1 << (len(played) - 1).bit_length()
    ours, theirs = _whitened(heard, size), _whitened(played, size)
    lags = len(played) - len(heard) + 1
    match = np.fft.irfft(theirs * ours.conj(), size)[:lags]
    running = np.cumsum(np.fft.irfft(theirs, size) ** 2, dtype=np.float64)
    energy = running[len(heard) - 1 : len(played)] - np.append(0, running[: lags - 1])
    # The floor stops a sliver of sound at a window's edge from matching anything at all.
    scale = (energy + 0.05 * energy.max()) * 2 * np.vdot(ours, ours).real / size
    return np.asarray(np.abs(match) / np.sqrt(scale + 1e-20))[::-1]


def _whitened(samples: Samples, size: int) -> NDArray[np.complex64]:
    """Without its pitch and vowels, which any two voices share."""
    spectrum = np.fft.rfft(samples, size, norm="ortho")  # with no norm, numpy works in double precision
    low, high = (2 * hertz * size // RATE for hertz in BAND_HZ)
    spectrum[:low] = spectrum[high:] = 0
    bands = spectrum[:-1].reshape(-1, size // 512)  # 16 Hz wide
    level = np.abs(bands).mean(axis=1, keepdims=True)
    bands /= level + 0.01 * level.max() + 1e-11
    return spectrum.astype(np.complex64, copy=False)
