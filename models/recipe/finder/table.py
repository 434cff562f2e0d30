"""Calls, turns of talk and noise, each as it reaches the middle of a table."""

import random
from typing import NamedTuple

import numpy as np
import soxr
import torch

from host.ear.bands import HOP

from .. import din
from ..acoustics import active_rms, colours, convolved, curve, filtered, rooms, unit
from ..bank import RATE, Samples
from .stock import STEP, Stock, dips, levels

ECHO = 4096  # samples of a room's echo that are kept
SEATS, BEDS = 300, 24
HIGH_VOICES = 0.08


def drawn(sources: dict[str, list[Samples]], shares: dict[str, float]) -> Samples:
    """At another speed, which moves pitch and formants as another speaker would."""
    (name,) = random.choices(list(shares), list(shares.values()))
    stretch = random.uniform(0.7, 0.86) if random.random() < HIGH_VOICES else random.uniform(0.86, 1.16)
    return soxr.resample(random.choice(sources[name]), RATE, RATE * stretch, "LQ")


def faded(samples: Samples) -> Samples:
    places = np.arange(len(samples), dtype="float32")
    return samples * (np.minimum(places, places[::-1]) / 96).clip(0, 1)


class Span(NamedTuple):
    """Of a call, in windows of 16 ms or in frames."""

    start: int
    end: int  # which the late mark follows: the voice has died away
    fallen: int  # which the early mark follows: the voice is 20 dB under its peak


def span(dry: Samples) -> Span:
    level = levels(dry)
    heard, loud = (np.flatnonzero(level > -depth_db) * STEP // HOP for depth_db in (24, 20))
    return Span(int(heard[0]), int(heard[-1]) + 1, int(loud[-1]))


class Table:
    def __init__(self, stock: Stock) -> None:
        self.stock = stock
        self.seats = torch.cat([rooms(20, 0.3, 1.4) for _ in range(SEATS // 20)])
        cafe, music = map(torch.tensor, stock.noises)
        books = torch.tensor(np.concatenate(stock.talk["read"]))
        beds = [din.recorded(cafe, 3 * BEDS), din.babble(books, BEDS), din.recorded(music, BEDS // 2)]
        self.beds = unit(torch.cat([*beds, din.band(BEDS // 2), din.hiss(BEDS)])).numpy()
        self.clatter = unit(din.clatter(BEDS)).numpy()

    def from_a_seat(self, dry: Samples) -> Samples:
        """At an active RMS of 1, and longer by its echo."""
        length = 2048 * -(-(len(dry) + ECHO) // 2048)
        padded = torch.tensor(np.pad(faded(dry), (0, length - len(dry))))[None]
        wet = convolved(filtered(padded, colours(1, length // 2 + 1, 4)), random.choice(self.seats)[None])
        return (wet / active_rms(wet))[0, : len(dry) + ECHO].numpy()

    def turn(self, shares: dict[str, float]) -> Samples:
        """Reading is steadier than talk, so it is given hesitations and swells. It may start or stop in mid-word."""
        take, seconds = drawn(self.stock.talk, shares), min(random.lognormvariate(0.7, 0.65), 8)
        lulls = [0, *dips(take, 20), len(take)]
        start = random.choice(lulls[:-1]) if random.random() < 0.7 else random.randrange(len(take))
        start = max(min(start, len(take) - int(seconds * RATE)), 0)
        end = start + int(seconds * RATE)
        if random.random() < 0.7:
            end = max(min(lulls, key=lambda lull: abs(lull - end)), start + RATE // 4)
        breaks = [lull - start for lull in lulls if start < lull < end and random.random() < 0.12]
        parts = [
            np.pad(faded(part), (0, int(random.uniform(0.05, 0.5) * RATE)))
            for part in np.split(take[start:end], breaks)
        ]
        dry = np.trim_zeros(np.concatenate(parts), "b")
        swell = (random.uniform(0.05, 0.45) * curve(1, 2 + len(dry) // 5000, len(dry))).exp()[0].numpy()
        trailing_off = np.exp(np.linspace(0, -random.uniform(-0.2, 0.8), len(dry), dtype="float32"))
        return self.from_a_seat(dry * swell * trailing_off)
