"""The path from the speaker to the microphone: how long it takes, and what it does to the sound."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from host.audio import RATE

Samples = NDArray[np.float32]

FRAME = RATE // 50
SPAN = 18  # frames of the room's response that are modelled; each costs time, and slows the learning a little
SPREAD = 480  # 60 ms at the search's rate, which holds most of a room's reflections
BAND_HZ = (200, 3800)  # where a small speaker and the voice both have power
# How much of the model is kept from frame to frame. Lower follows a changing room faster, and cancels less.
KEEP = 0.99998
DECAY = 0.7  # of a ringing room's response, each frame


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


def voice_power(frame: Samples) -> float:
    """Without the top of the band, where resampling turns each "s" into a hiss that no model can subtract."""
    spectrum = np.fft.rfft(frame)[: BAND_HZ[1] * len(frame) // RATE]
    return 2 * float(np.vdot(spectrum, spectrum).real) / len(frame) ** 2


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
    spectrum = np.fft.rfft(samples, size)
    low, high = (2 * hertz * size // RATE for hertz in BAND_HZ)
    spectrum[:low] = spectrum[high:] = 0
    bands = spectrum[:-1].reshape(-1, size // 512)  # 16 Hz wide
    level = np.abs(bands).mean(axis=1, keepdims=True)
    bands /= level + 0.01 * level.max() + 1e-9
    return spectrum.astype(np.complex64, copy=False)


class Subtractor:
    """Learns the path and subtracts the echo: a partitioned frequency-domain Kalman filter.

    WebRTC's canceller does not give out its own linear stage, and its last stage mangles a word that is spoken over
    a louder echo. Plain subtraction leaves that word whole.
    """

    def __init__(self, gain: float) -> None:
        """`gain` is a guess at the echo's power over the speaker's."""
        self.unsure = 0.0  # the power of the echo that the model may have left in the last frame
        shape = (SPAN, FRAME + 1)
        self._played = np.zeros(shape, np.complex64)
        self._weights = np.zeros(shape, np.complex64)
        # A room's response dies away, so the late parts start with less doubt.
        self._doubt = np.outer(gain * DECAY ** np.arange(SPAN), np.ones(FRAME + 1)).astype(np.float32)
        self._others = np.zeros(FRAME + 1, np.float32)  # the power of whatever is not echo

    @property
    def response(self) -> Samples:
        return np.fft.irfft(self._weights)[:, :FRAME].ravel().astype(np.float32)

    def resume(self, response: Samples, played: Samples) -> None:
        """Goes on with that response. `played` ends as it would have for the last frame."""
        self._weights[:] = np.fft.rfft(response.reshape(SPAN, FRAME), 2 * FRAME)
        self._played[:] = np.fft.rfft(sliding_window_view(played, 2 * FRAME)[::-FRAME][:SPAN])

    def process(self, heard: Samples, played: Samples) -> Samples:
        """One frame without its echo. `played` is two frames long, and delayed to just ahead of its echo."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(played)
        left: Samples = heard - np.fft.irfft((self._weights * self._played).sum(axis=0))[FRAME:].astype(np.float32)
        error = np.fft.rfft(np.concatenate([np.zeros_like(left), left]))
        self._others += 0.5 * (np.abs(error) ** 2 - self._others)
        unexplained = self._doubt * np.abs(self._played) ** 2
        expected = unexplained.sum(axis=0)
        self.unsure = float(expected.mean()) / FRAME
        share = 1 / (expected + self._others + 1e-7)
        step = np.fft.irfft(self._doubt * self._played.conj() * (error * share))
        self._weights += np.fft.rfft(step[:, :FRAME], 2 * FRAME) * 2
        self._doubt *= KEEP - 0.4 * unexplained * share
        self._doubt += (1 - KEEP) * np.abs(self._weights) ** 2
        return left
