"""Batches of what the host would hear: an example in a room, with noise, through a microphone."""

import random

import numpy as np
import torch
from torch import Tensor

from . import din, speakerphone
from .acoustics import (
    active_rms,
    chance,
    colours,
    convolved,
    curve,
    filtered,
    microphones,
    played,
    rooms,
    stretches,
    uniform,
    unit,
)
from .bank import RATE, Take
from .examples import shelve, tape_of

LEVEL = 0.05  # the host scales every utterance to this active RMS
EMPTY_SHARE = 0.07  # scenes with no speaker, which must come out blank
SPEED_SPREAD = 0.15  # moves pitch and formants together, as another speaker would
STOCK = 32  # rooms and noises are made this many at a time
TALK_SHARE = 0.5  # scenes with a softer talker under the word


def decibels(low: float, high: float, count: int) -> Tensor:
    return 10 ** (uniform(low, high, count, 1) / 20)


def pick(stock: Tensor, count: int) -> Tensor:
    return stock[torch.randint(len(stock), [count])]


def crop(stock: Tensor, count: int, length: int) -> Tensor:
    rows, starts = torch.randint(len(stock), [count, 1]), torch.randint(stock.shape[1] - length, [count, 1])
    return stock[rows, starts + torch.arange(length)]


class Scenes:
    def __init__(self, banks: dict[str, list[Take]], shares: dict[str, float], seed: int, variety: int) -> None:
        """Each step of `variety` adds about 330 noises and 250 rooms, which take 170 MB."""
        sources = [(banks[name], share) for name, share in shares.items()]
        self.tape, self.shelves = shelve(sources, np.random.default_rng(seed))
        self.shelf_odds = [float(shelf.odds.sum()) * shelf.length for shelf in self.shelves]
        cafe, music = (tape_of([take]) for take in banks["noise"])
        self.talk = tape_of(banks["read"])
        self.residue = tape_of(banks["residue"])
        laughs = tape_of([take for takes, _ in sources for take in takes if take.spans[0][2] == []])
        beds, events = [], []
        for _ in range(variety):
            beds += [din.recorded(cafe, STOCK) for _ in range(3)] + [din.babble(self.talk, STOCK) for _ in range(3)]
            beds += [din.babble(self.tape, STOCK), din.recorded(music, STOCK), din.band(STOCK), din.hiss(STOCK)]
            events += [din.clatter(STOCK), din.clatter(STOCK), din.laughter(laughs, STOCK)]
        self.beds, self.events = unit(torch.cat(beds)), unit(torch.cat(events))
        self.near = torch.cat([rooms(STOCK, 0.3, 1.4) for _ in range(8 * variety)])
        self.far = torch.cat([rooms(STOCK, 1, 4) for _ in range(variety)])

    def batch(self, seconds: float) -> tuple[Tensor, Tensor]:
        """Samples, and the phones in them."""
        (shelf,) = random.choices(self.shelves, self.shelf_odds)
        count = max(1, int(seconds * RATE / shelf.length))
        chosen = shelf.odds.multinomial(count, replacement=True)
        starts, lengths = shelf.places[chosen].split(1, 1)
        speeds = uniform(1 - SPEED_SPREAD, 1 + SPEED_SPREAD, count, 1).maximum(lengths / (shelf.length - 0.2 * RATE))
        leads = (shelf.length - lengths / speeds) * uniform(0.25, 0.8, count, 1)
        spoken = ~chance(EMPTY_SHARE, count)
        dry = played(self.tape, starts, lengths, speeds, leads, shelf.length) * spoken
        return self.heard(dry, spoken), shelf.phones[chosen] * spoken

    def heard(self, dry: Tensor, spoken: Tensor) -> Tensor:
        count, length = dry.shape
        bins = length // 2 + 1
        voice = filtered(dry * (0.2 * curve(count, length // 2048, length)).exp(), colours(count, bins, 4))
        voice = torch.where(chance(0.85, count), convolved(voice, pick(self.near, count)), voice)
        bed = crop(self.beds, count, length) + chance(0.4, count) * torch.rand(count, 1) * crop(
            self.beds, count, length
        )
        bed = unit(filtered(bed, colours(count, bins, 4)))
        noise = bed * torch.where(chance(0.25, count), decibels(-45, -22, count), decibels(-24, -6, count))
        events = crop(self.events, count, length)
        noise += events * torch.where(spoken, chance(0.2, count) * decibels(-28, -8, count), chance(0.5, count))
        other = convolved(unit(stretches(self.talk, count, length, 0.2)), pick(self.near, count))
        other = torch.where(chance(0.15, count), stretches(self.residue, count, length, 0.05), other)
        noise += other / active_rms(other) * (spoken & chance(TALK_SHARE, count)) * decibels(-18, -5, count)
        mixed = filtered(voice / active_rms(voice) + noise, microphones(count, bins))
        mixed = torch.where(chance(0.15, count), speakerphone.levelled(mixed), mixed)
        mixed = torch.where(spoken & chance(0.1, count), speakerphone.gated(mixed, dry), mixed)
        ceiling = mixed.abs().amax(1, keepdim=True) * torch.where(chance(0.15, count), uniform(0.05, 0.7, count, 1), 1)
        mixed = mixed.clamp(-ceiling, ceiling)
        return mixed / active_rms(mixed) * LEVEL * decibels(-2, 2, count)
