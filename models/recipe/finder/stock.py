"""Dry speech, with no labels: calls, which are a word or a few, and talk, which runs on."""

import random
import subprocess
import tempfile
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import soundfile
import soxr

from .. import recordings
from ..bank import RATE, Samples, Take
from ..examples import slowed
from ..lines import Writer

STEP = 160  # samples in which levels are measured
SHORTEST_S, LONGEST_S = 0.22, 2.0  # of a call
FLITE_TAKES, DESCRIPTIONS = 1600, 1500


@dataclass(frozen=True)
class Stock:
    calls: dict[str, list[Samples]]  # by source
    talk: dict[str, list[Samples]]
    noises: list[Samples]


def levels(samples: Samples) -> Samples:
    """In dB under the loudest moment."""
    power = np.convolve(samples[: len(samples) // STEP * STEP].reshape(-1, STEP).var(axis=1), np.ones(3), "same")
    return 10 * np.log10(power / (power.max() + 1e-12) + 1e-9)


def trimmed(samples: Samples, depth_db: float = 32) -> Samples:
    loud = np.flatnonzero(levels(samples) > -depth_db)
    return samples[max(loud[0] - 2, 0) * STEP : (loud[-1] + 3) * STEP] if len(loud) else samples[:0]


def dips(samples: Samples, depth_db: float) -> list[int]:
    """The quietest sample of each lull that is this deep."""
    level = levels(samples)
    low = np.flatnonzero(level < -depth_db)
    lulls = np.split(low, np.flatnonzero(np.diff(low) > 1) + 1)
    return [int(lull[level[lull].argmin()]) * STEP for lull in lulls if len(lull)]


def pieces(takes: list[Samples], depth_db: float, count: int) -> list[Samples]:
    """Stretches from one lull to another. Most are as short as a word."""
    found = [
        (take, start, end)
        for take in takes
        for start, end in combinations([0, *dips(take, depth_db), len(take)], 2)
        if SHORTEST_S * RATE < end - start < LONGEST_S * RATE
    ]
    odds = [min(0.6 * RATE / (end - start), 1) ** 2.5 for _, start, end in found]
    return [trimmed(take[start:end]) for take, start, end in random.choices(found, odds, k=count)]


def read(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return trimmed(soxr.resample(samples[:, 0], rate, RATE))


def flite(writer: Writer) -> Samples:
    voice, stretch = random.choice(["awb", "slt", "rms", "kal16"]), random.uniform(0.9, 1.35)
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        manner = ["-voice", voice, "--setf", f"duration_stretch={stretch:.2f}"]
        subprocess.run(["flite", *manner, "-o", file.name, "-t", writer.spelled_line().text], check=True)
        return read(Path(file.name))


def gather(speech: Path, share: Path) -> Stock:
    """`share` is /usr/share, with Debian's recordings of lone words. Those in English are left for checks."""
    training = recordings.rows(speech, "training")
    talkers = [row for row in recordings.rows(speech, "talk") if int(row["speaker"]) % recordings.HELD_OUT_EVERY]
    books = [recordings.read(speech, row) for row in talkers + training if not row["text"]]
    spelled = [trimmed(recordings.read(speech, row), 25) for row in training if row["text"]]
    words = [
        read(path)
        for folder in ("ktuberling/sounds", "klettres")
        for path in sorted((share / folder).glob("*/**/*.ogg"))
        if not path.relative_to(share / folder).parts[0].startswith("en")
    ]
    described = [read(path) for path in random.sample(sorted(share.glob("tuxpaint/**/*_desc_*.ogg")), DESCRIPTIONS)]
    writer = Writer(seed=4)
    calls = {
        "words": words + described,
        "read": pieces(books, 24, 3000),
        "slowed": [slowed(Take(each, []), random.uniform(1.2, 1.6)).samples for each in pieces(books, 22, 3000)],
        "spelled": pieces(spelled, 20, 3000),
        "flite": [flite(writer) for _ in range(FLITE_TAKES)],
    }
    return Stock(
        {name: [each for each in all_ if SHORTEST_S < len(each) / RATE < LONGEST_S] for name, all_ in calls.items()},
        {"read": books, "spelled": spelled, "described": [each for each in described if len(each) > 1.2 * RATE]},
        [take.samples for take in recordings.noises(speech)],
    )
