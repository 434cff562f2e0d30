"""The host's short sounds: on waking, to acknowledge, the clock's tick, and the referee's signals."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from host.voice import RATE

Wave = NDArray[np.float64]

C5, E5, G5, A5, C6, D6, E6, G6 = 523.3, 659.3, 784.0, 880.0, 1046.5, 1174.7, 1318.5, 1568.0
PEAK = 0.25  # about as loud as the voice, with the same room for "louder"


@cache
def cue(name: str) -> NDArray[np.float32]:
    """The sound, read-only. `CUES` has the names."""
    wave = CUES[name]()
    samples: NDArray[np.float32] = (wave * PEAK / np.abs(wave).max()).astype(np.float32)
    samples.flags.writeable = False
    return samples


def _shaped(wave: Wave, decay: float) -> Wave:
    """Struck within 2 ms, dying away, and faded out so that it ends without a click."""
    at = np.arange(len(wave))
    return np.asarray(wave * np.exp(-decay * at / len(at)) * np.minimum(1, np.minimum(at, at[::-1] / 4) / (RATE / 500)))


def _note(hertz: float, seconds: float, to: float | None = None, decay: float = 4, overtone: float = 0.2) -> Wave:
    phase = 2 * np.pi * np.cumsum(np.geomspace(hertz, to or hertz, round(seconds * RATE))) / RATE
    return _shaped(np.sin(phase) + overtone * np.sin(2 * phase), decay)


def _hiss(low: float, high: float, seconds: float, decay: float) -> Wave:
    length = round(seconds * RATE)
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    band = np.exp(-(((2 * hertz - low - high) / (high - low)) ** 2))
    noise = np.fft.irfft(np.fft.rfft(np.random.default_rng(0).normal(size=length)) * band, length)
    return _shaped(noise / np.abs(noise).max(), decay)


def _run(step_s: float, *waves: Wave) -> Wave:
    """Each wave starts one step after the last, and they ring on together."""
    step = round(step_s * RATE)
    mixed = np.zeros(max(index * step + len(wave) for index, wave in enumerate(waves)))
    for index, wave in enumerate(waves):
        mixed[index * step : index * step + len(wave)] += wave
    return mixed


CUES: dict[str, Callable[[], Wave]] = {
    "ack": lambda: _run(0.035, _note(A5, 0.05), _note(E6, 0.06)),
    "awake": lambda: _run(0.03, _note(C5, 0.05), _note(G5, 0.05), _note(C6, 0.06)),
    # Short and high, so that no voice detector takes it for a syllable.
    "tick": lambda: _note(2400, 0.025, decay=6, overtone=0),
    "puzzled": lambda: _run(0.1, _note(G5, 0.07), _note(G5, 0.2, to=D6, decay=2)),  # rises, as "hm?" does
    "ring": lambda: _run(0.3, _note(E5, 0.3, to=E6, decay=0.5), _hiss(3000, 7000, 0.12, decay=5)),
    "last": lambda: _run(0.11, _note(G5, 0.08), _note(G5, 0.08), _note(C5, 0.28)),
    "answered": lambda: _hiss(2500, 5500, 0.45, decay=2),
    "waterfall": lambda: _run(0.06, *(_note(hertz, 0.2) for hertz in (G6, E6, D6, C6, A5, G5, E5, C5))),
    "crown": lambda: _run(0.12, _note(C5, 0.3), _note(E5, 0.3), _note(G5, 0.5), _note(C6, 0.6, overtone=0.5)),
    "foul": lambda: _run(0.15, _note(392, 0.15, decay=2, overtone=0.7), _note(277.2, 0.28, decay=3, overtone=0.7)),
}
