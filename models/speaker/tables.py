"""Tables of recorded people, each in a seat of a simulated room, who say scraps as long as a word."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile
from scipy.signal import fftconvolve

RATE = 16000
SEATS, ROOMS, SCRAPS = 6, 10, 24
SWAY_M = 0.08  # nobody keeps their head still, so a seat's exact echo must not be what tells them apart
MARGINS = (5120, 2560)  # samples of the room before and after, as an utterance has


def people(speech: Path) -> tuple[list[np.ndarray], np.ndarray]:
    """All that each training speaker says, and the part of the coffee house that may be trained on."""
    said = defaultdict(list)
    with (speech / "index.csv").open() as file:
        for row in csv.DictReader(file):
            if row["kind"] in ("training", "talk") or row["speaker"] == "cafe":
                said[row["speaker"]].append(soundfile.read(speech / row["file"], RATE * 90, dtype="float32")[0])
    (noise,) = said.pop("cafe")
    return [np.concatenate(parts) for parts in said.values()], noise[: len(noise) * 3 // 4]


def seats(rng: np.random.Generator) -> list[list[np.ndarray]]:
    """For each seat of a new room, its echo from a few places of the head."""
    size = rng.uniform([3.5, 3.5, 2.4], [7, 5, 3])
    absorption, _ = pyroomacoustics.inverse_sabine(rng.uniform(0.25, 0.55), size)
    room = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=24)
    middle = size[:2] / 2 + rng.uniform(-0.4, 0.4, 2)
    room.add_microphone([*middle, 0.8])
    for angle in np.linspace(0, 2 * np.pi, SEATS, endpoint=False):
        head = [*(middle + rng.uniform(0.5, 0.9) * np.array([np.cos(angle), np.sin(angle)])), rng.uniform(1.1, 1.3)]
        for _ in range(3):
            room.add_source(head + rng.uniform(-SWAY_M, SWAY_M, 3))
    room.compute_rir()
    return [room.rir[0][3 * seat : 3 * seat + 3] for seat in range(SEATS)]


def scraps(speech: Path, seed: int = 0) -> Iterator[tuple[int, int, np.ndarray]]:
    """A table's number, a speaker's number, and the sound."""
    rng = np.random.default_rng(seed)
    voices, noise = people(speech)
    rooms = [seats(rng) for _ in range(ROOMS)]
    for speaker, voice in enumerate(voices):  # in the index's order, so that a table shares a microphone
        table, seat = divmod(speaker, SEATS)
        if not seat:
            below_db = rng.uniform(8, 24)
        for _ in range(SCRAPS):
            length = round(rng.uniform(0.28, 0.7) * RATE)
            dry = max((voice[at : at + length] for at in rng.integers(len(voice) - length, size=2)), key=np.std)
            dry = dry * np.minimum(np.arange(length), np.arange(length)[::-1]).clip(0, 480)
            wet = fftconvolve(np.pad(dry, MARGINS), rooms[table % ROOMS][seat][rng.integers(3)])
            wet = wet[: length + sum(MARGINS)] / wet[MARGINS[0] : MARGINS[0] + length].std()
            din = noise[rng.integers(len(noise) - len(wet)) :][: len(wet)]
            sound = wet + din / din.std() * 10 ** (rng.normal(-below_db, 2) / 20)
            yield table, speaker, (0.04 * sound).astype(np.float32)
