"""Recordings, as a microphone in the middle of a table would get them."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile
from scipy.signal import fftconvolve

RATE = 16000
SPEECH_RMS = 0.04
SEATS = 6
LEAD_S, TAIL_S = 0.7, 1.2


@dataclass(frozen=True)
class Acoustics:
    rt60_s: float  # 0 leaves the recording as it was made
    distance_m: float
    snr_db: float  # active speech against the noise, both as RMS at the microphone
    noises: tuple[str, ...] = ("cafe",)


ROOMS = {
    "quiet": Acoustics(0, 0, 40),
    "table": Acoustics(0.35, 0.7, 20),
    "party": Acoustics(0.45, 0.8, 10),
    "loud": Acoustics(0.45, 0.8, 5, ("cafe", "music")),
}


@dataclass(frozen=True)
class Clip:
    kind: str
    speaker: str
    group: str
    text: str
    path: Path

    def samples(self) -> np.ndarray:
        return soundfile.read(self.path, dtype="float32")[0]


def load_clips(folder: Path) -> list[Clip]:
    with (folder / "index.csv").open() as file:
        return [Clip(*row[:4], folder / row[4]) for row in list(csv.reader(file))[1:]]


def active_rms(samples: np.ndarray) -> float:
    """RMS of the 20 ms frames within 20 dB of the loudest."""
    power = np.mean(samples[: len(samples) // 320 * 320].reshape(-1, 320) ** 2, axis=1)
    return float(np.sqrt(power[power > power.max() / 100].mean()))


def seat_responses(acoustics: Acoustics, rng: np.random.Generator) -> list[np.ndarray]:
    if not acoustics.rt60_s:
        return [np.ones(1)]
    size = [5, 4, 2.6]
    absorption, order = pyroomacoustics.inverse_sabine(acoustics.rt60_s, size)
    room = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=order)
    x, y = np.array([2.4, 1.9]) + rng.uniform(-0.3, 0.3, 2)
    room.add_microphone([x, y, 0.8])
    reach = np.sqrt(acoustics.distance_m**2 - 0.4**2)
    for angle in np.linspace(0, 2 * np.pi, SEATS, endpoint=False):
        room.add_source([x + reach * np.cos(angle), y + reach * np.sin(angle), 1.2])
    room.compute_rir()
    return list(room.rir[0])


class Room:
    def __init__(self, name: str, clips: list[Clip], seed: int) -> None:
        acoustics = ROOMS[name]
        self.rng = np.random.default_rng(seed)
        self.seats = seat_responses(acoustics, self.rng)
        self.noises = [c.samples() for c in clips if c.kind == "noise" and c.speaker in acoustics.noises]
        self.noise_rms = SPEECH_RMS / 10 ** (acoustics.snr_db / 20)

    def noise(self, length: int) -> np.ndarray:
        parts = [np.take(n, np.arange(length) + self.rng.integers(len(n)), mode="wrap") for n in self.noises]
        mixed = sum(part / part.std() for part in parts)
        return mixed * self.noise_rms / mixed.std()

    def say(self, clip: Clip) -> np.ndarray:
        """The clip from a random seat, with the room's noise before, under and after it."""
        dry = clip.samples()
        wet = fftconvolve(dry, self.seats[self.rng.integers(len(self.seats))])
        wet *= SPEECH_RMS / active_rms(wet)
        lead = int(LEAD_S * RATE)
        heard = self.noise(lead + len(dry) + int(TAIL_S * RATE))
        heard[lead : lead + len(wet)] += wet[: len(heard) - lead]
        return np.clip(heard, -1, 1).astype("float32")
