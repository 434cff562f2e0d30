"""Everything at a party that is not the speaker. Each function gives `count` signals of `LENGTH` samples."""

import torch
from torch import Tensor

from .acoustics import chance, colours, convolved, curve, filtered, rooms, stretches, uniform, unit
from .bank import RATE

LENGTH = 98304
BINS = LENGTH // 2 + 1


def recorded(tape: Tensor, count: int) -> Tensor:
    """The recordings are short, so they are also played faster, slower, backwards and in pairs."""
    first, second = (unit(stretches(tape, count, LENGTH, 0.25)) for _ in range(2))
    return torch.where(chance(0.3, count), first.flip(1), first) + chance(0.3, count) * second


def babble(tape: Tensor, count: int) -> Tensor:
    """Five to fourteen people across the room."""
    talkers = torch.randint(5, 15, [count, 1])
    sides = torch.zeros(2, count, LENGTH)
    for talker in range(14):
        sides[talker % 2] += (talker < talkers) * uniform(0.5, 1, count, 1) * unit(stretches(tape, count, LENGTH, 0.2))
    return convolved(sides[0], rooms(count, 2, 5)) + convolved(sides[1], rooms(count, 2, 5))


def hiss(count: int) -> Tensor:
    slope = torch.arange(100, 100 + BINS) ** -uniform(0, 1.1, count, 1)
    return (
        filtered(torch.randn(count, LENGTH), slope * colours(count, BINS, 6)) * (0.2 * curve(count, 10, LENGTH)).exp()
    )


def struck(count: int, ages: Tensor, fastest: float, slowest: float) -> Tensor:
    """Envelopes that rise at age zero, and die away over that many seconds."""
    return (ages * 500).clamp(0, 1) * (-ages.relu() / uniform(fastest, slowest, count, 1)).exp()


def band(count: int) -> Tensor:
    """Bass, two tunes and drums."""
    seconds, beat = torch.arange(LENGTH) / RATE, uniform(0.15, 0.4, count, 1)
    kick = struck(count, seconds % (2 * beat), 0.03, 0.1) * (400 * (seconds % (2 * beat)) ** 0.8).sin()
    music = 2 * kick + struck(count, seconds % beat, 0.01, 0.06) * torch.randn(count, LENGTH) * torch.rand(count, 1)
    for lowest in (55, 165, 330):
        note = beat * torch.randint(1, 4, [count, 1])
        hertz = lowest * 2 ** (torch.randint(18, [count, 64]) / 12).gather(1, (seconds / note).long())
        envelope, brightness = struck(count, seconds % note, 0.1, 1), uniform(0.7, 2, count, 1)
        for overtone in range(1, 9):
            music += envelope * (2 * torch.pi * overtone * hertz * (seconds % note)).sin() / overtone**brightness
    return convolved(music, rooms(count, 1, 4))


def clatter(count: int) -> Tensor:
    """Clinking glasses, and bursts of coloured noise that stand for coughs, claps and knocks."""
    seconds, sounds = torch.arange(LENGTH) / RATE, torch.zeros(count, LENGTH)
    for _ in range(5):
        ages = seconds - uniform(0, LENGTH / RATE, count, 1)
        for _ in range(3):
            sounds += struck(count, ages, 0.01, 0.2) * (2 * torch.pi * uniform(900, 7000, count, 1) * ages).sin()
        burst = unit(filtered(torch.randn(count, LENGTH), colours(count, BINS, 12) / torch.arange(4000, 4000 + BINS)))
        ages = seconds - uniform(0, LENGTH / RATE, count, 1)
        again = chance(0.4, count) * struck(count, ages - uniform(0.15, 0.35, count, 1), 0.02, 0.1)
        sounds += burst * (struck(count, ages, 0.005, 0.12) + again) * uniform(0.5, 2, count, 1)
    return convolved(sounds, rooms(count, 0.4, 3))


def laughter(tape: Tensor, count: int) -> Tensor:
    return convolved(stretches(tape, count, LENGTH, 0.25) * curve(count, 8, LENGTH).relu(), rooms(count, 1, 4))
