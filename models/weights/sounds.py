"""Recorded people, synthetic voices and rooms, mixed as a microphone on a table would get them."""

import os
import subprocess
from collections import defaultdict
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import pyroomacoustics
import soundfile
import soxr
from scipy.signal import fftconvolve, lfilter

from host.ear.protocol import RATE, Samples
from models.recipe.people import People

WORK = Path(__file__).parents[2] / ".tools" / "weights"
VOICES = ("slt", "rms", "awb", "slt", "rms", "awb", "kal16")  # of flite
ROOMS, SEATS = 16, 4
LEAD_S = 0.8  # of the room's noise, before anyone speaks


class Clip(NamedTuple):
    text: str
    path: Path
    start_s: float = 0
    end_s: float = 60

    def samples(self) -> Samples:
        return _trimmed(_read(self.path)[round(self.start_s * RATE) : round(self.end_s * RATE)].astype(np.float32))


class Corpus:
    """A folder of recordings. models/README.md describes it."""

    def __init__(self, folder: Path) -> None:
        self.kinds: dict[str, list[Clip]] = defaultdict(list)
        self.takes: dict[str, list[Clip]] = defaultdict(list)  # of each lone word
        people = People(folder)
        taught = {id(row) for row in (*people.taught_words(), *people.rows("word/robotutor"))}
        unmet: dict[str, list[Clip]] = defaultdict(list)
        for row in people.index:
            clip = Clip(row["text"], folder / row["file"], float(row["start"]), float(row["end"]))
            self.kinds["call" if row["group"] == "game" else row["kind"]].append(clip)
            if row["kind"] == "word":
                (self.takes if id(row) in taught else unmet)[clip.text].append(clip)
        self.takes |= unmet  # the head is surer of a recording that it has learned from


def synthetic(text: str, random: Random) -> Clip:
    voice = random.choice(VOICES)
    path = WORK / "spoken" / f"{voice}-{sha256(text.encode()).hexdigest()[:16]}.wav"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", part := f"{path}.{os.getpid()}"], check=True)
        Path(part).replace(path)
    return Clip(text, path)


class Stage:
    """One table's room. Levels are in dB against its players' usual voice."""

    def __init__(self, corpus: Corpus, random: Random) -> None:
        self._random, self._seats = random, _room(random.randrange(ROOMS))
        self._voice = 10 ** (random.uniform(-32, -24) / 20)
        self.noise_db = -random.choice([9, 10, 12, 14, 17, 20, 20, 23, 32, 40])
        self._talk = [*random.sample(corpus.kinds["sentence"], 90), *random.sample(corpus.kinds["learner"], 30)]
        voices = [
            np.concatenate([_levelled(each.samples()) for each in random.sample(self._talk, 5)]) for _ in range(24)
        ]
        din = fftconvolve(sum(np.resize(each, 12 * RATE) for each in voices), self._seats[0])[RATE : 12 * RATE]
        hum = lfilter([1], [1, -0.9], np.random.default_rng(random.getrandbits(32)).normal(size=len(din)))
        self._noise = din / din.std() + random.uniform(0.2, 1.5) * hum / hum.std()

    def turn(self) -> Samples:
        """Spontaneous talk comes in short turns that start and stop anywhere, so one is cut out of a read sentence."""
        samples = self._random.choice(self._talk).samples()
        length = round(min(self._random.lognormvariate(0.25, 0.75), 6) * RATE) + RATE // 5
        start = self._random.randrange(max(len(samples) - length, 1))
        piece = samples[start : start + length]
        piece = piece * np.minimum(np.minimum(np.arange(len(piece)), np.arange(len(piece))[::-1]) / 400, 1)
        return _trimmed(soxr.resample(piece, RATE * self._random.uniform(1, 1.12), RATE))

    def swell(self) -> Samples:
        """Many voices rise and fall at once."""
        length = round(self._random.uniform(0.6, 1.6) * RATE)
        voices = [np.resize(_levelled(self.turn()), length) for _ in range(self._random.randint(4, 9))]
        return np.asarray(sum(voices) * np.hanning(length), np.float32)

    def scene(self, dry: Samples, manner: str, level_db: float = 0) -> tuple[Samples, int, int]:
        """The sound, and where `dry` starts and ends in it: said `alone`, `between` turns of talk or `over` them."""
        random = self._random
        dry = soxr.resample(dry, RATE * random.uniform(0.92, 1.08), RATE)
        start = round((LEAD_S + (0 if manner == "alone" else random.uniform(1.2, 3))) * RATE)
        end = start + len(dry)
        mixed = np.resize(np.roll(self._noise, random.randrange(len(self._noise))), end + round(1.3 * RATE))
        mixed = mixed * 10 ** (self.noise_db / 20) / self._noise.std()
        if manner != "alone":
            talk = self._talking(len(mixed), random.uniform(-6, -1) if manner == "between" else random.uniform(-11, -6))
            if manner == "between":
                before, after = (round(random.uniform(0.1, 0.4) * RATE) for _ in range(2))
                talk[start - before : end + after] = 0
            mixed += self._from_a_seat(talk)[: len(mixed)]
        wet = _levelled(self._from_a_seat(dry))[: len(mixed) - start]
        mixed[start : start + len(wet)] += wet * 10 ** ((level_db + random.gauss(0, 1.5)) / 20)
        return np.asarray((mixed * self._voice).clip(-1, 1), np.float32), start, end

    @property
    def voice_db(self) -> float:
        return float(20 * np.log10(self._voice))

    def _talking(self, length: int, level_db: float) -> Samples:
        parts = [np.zeros(round(LEAD_S * RATE))]
        while sum(map(len, parts)) < length:
            parts += [_levelled(self.turn()), np.zeros(round(self._random.uniform(0.03, 0.5) * RATE))]
        return np.concatenate(parts)[:length] * 10 ** (level_db / 20)

    def _from_a_seat(self, dry: Samples) -> Samples:
        return fftconvolve(dry, self._random.choice(self._seats))


@cache
def _room(number: int) -> list[Samples]:
    """The response from each seat, with a power of 1. Two of the rooms have no echo."""
    if number < 2:
        return [np.ones(1)]
    random = Random(number)
    size = [random.uniform(3.2, 7), random.uniform(3, 5), random.uniform(2.3, 3)]
    absorption, order = pyroomacoustics.inverse_sabine(random.uniform(0.25, 0.55), size)
    room = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=min(order, 40))
    x, y = size[0] / 2 + random.uniform(-0.3, 0.3), size[1] / 2 + random.uniform(-0.3, 0.3)
    room.add_microphone([x, y, 0.78])
    for _ in range(SEATS):
        angle, reach = random.uniform(0, 2 * np.pi), random.uniform(0.4, 0.9)
        room.add_source([x + reach * np.cos(angle), y + reach * np.sin(angle), 1.2])
    room.compute_rir()
    return [each / np.linalg.norm(each) for each in room.rir[0]]


@lru_cache(maxsize=512)
def _read(path: Path) -> Samples:
    """Opus is slow to decode, so that is done once."""
    decoded = WORK / "decoded" / f"{path.parent.name}-{path.stem}.npy"
    if not decoded.exists():
        samples, rate = soundfile.read(path, dtype="float32")
        decoded.parent.mkdir(parents=True, exist_ok=True)
        part = decoded.with_suffix(f".{os.getpid()}.npy")
        np.save(part, soxr.resample(samples, rate, RATE).astype(np.float16))
        part.replace(decoded)
    return np.load(decoded, mmap_mode="r")


def _powers(samples: Samples) -> Samples:
    return np.pad(samples, (0, -len(samples) % 320)).reshape(-1, 320).var(axis=1) + 1e-12


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero((powers := _powers(samples)) >= powers.max() / 500)
    return samples[max(loud[0] - 1, 0) * 320 : (loud[-1] + 2) * 320]


def _levelled(samples: Samples) -> Samples:
    powers = _powers(samples)
    return samples / np.sqrt(powers[powers >= powers.max() / 100].mean())
