"""Held-out people in scenes that are mixed as sound: to set the finder's chances, and to measure it."""

import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from host.ear.bands import HOP
from host.ear.finder import OVERLAP, Call, Finder
from host.ear.runtime import load

from ..bank import RATE, Samples
from . import network
from .table import ECHO, Span, Table, span

MANNERS = ("over", "after chat", "between", "phrase")
TALK_SHARES = {"read": 0.6, "learners": 0.2, "excited": 0.2}
SCENES, TURNS = 300, 1000
FRAME = 2 * HOP
NEAR = 4  # frames between a true end and a marked one


@dataclass(frozen=True)
class Scene:
    manner: str
    samples: Samples
    call: Span  # in frames


def scene(table: Table, turns: list[Samples], manner: str) -> Scene:
    """Talk is 8 dB under a call that is said over it. Chat, and talk that leaves a gap, is 3 dB under."""
    dry = random.choice(table.stock.calls["sentences" if manner == "phrase" else "words"])
    start = FRAME * random.randrange(150, 200)
    heard = np.zeros((start + len(dry) + 2 * RATE) // FRAME * FRAME, "float32")

    def add(part: Samples, at: int, decibels: float) -> None:
        part = part[max(-at, 0) : len(heard) - at]
        heard[max(at, 0) : max(at, 0) + len(part)] += part * 10 ** (decibels / 20)

    def talk_until(at: int, decibels: float) -> None:
        while at > 0:
            at -= len(turn := random.choice(turns)) - ECHO
            add(turn, at, decibels)
            at -= int(random.uniform(0.05, 0.5) * RATE)

    if manner == "between":
        talk_until(start - int(0.15 * RATE), -3)
        add(random.choice(turns), start + len(dry) + RATE // 4, -3)
    else:
        talk_until(len(heard), -8)
    if manner == "after chat":
        talk_until(start - int(random.uniform(0.3, 1.5) * RATE), -3)
    add(table.from_a_seat(dry), start, 0)
    add(np.resize(random.choice(table.beds), len(heard)), 0, -20)
    return Scene(manner, np.pad(heard, (OVERLAP, 0), "reflect"), Span(*(start // FRAME + at // 2 for at in span(dry))))


def scenes(table: Table) -> list[Scene]:
    turns = [table.turn(TALK_SHARES) for _ in range(TURNS)]
    return [scene(table, turns, manner) for manner in MANNERS for _ in range(SCENES)]


def marks(file: Path, scenes: list[Scene]) -> list[list[Call]]:
    finder, found = Finder(), []
    finder.network = load(file)
    for each in scenes:
        finder.reset()
        found.append(finder.calls(each.samples, 0))
    return found


def error(call: Call, truth: Span) -> int:
    return call.end - (truth.fallen if call.early else truth.end)


def right(call: Call, truth: Span) -> bool:
    """An early mark must come after the voice has fallen."""
    return abs(error(call, truth)) <= NEAR and call.marked > truth.fallen


def figures(scenes: list[Scene], found: list[list[Call]], early: bool, least: float = 0) -> dict[str, float]:
    hits, false, inside = [], 0, 0
    for each, calls in zip(scenes, found, strict=True):
        calls = [call for call in calls if call.early == early and call.chance >= least]
        hits += [(call, each.call) for call in calls if right(call, each.call)][:1]
        false += sum(not right(call, each.call) for call in calls)
        inside += any(each.call.start <= call.end < each.call.fallen and not right(call, each.call) for call in calls)
    starts = np.array([abs(call.start - truth.start) for call, truth in hits])
    ends = np.array([abs(error(call, truth)) for call, truth in hits])
    measured = {
        "found": 100 * len(hits) / len(scenes),
        "well_cut": 100 * np.sum((starts <= 3) & (ends <= 3)) / len(scenes),
        "false_a_minute": 60 * RATE * false / sum(len(each.samples) for each in scenes),
        "precision": 100 * len(hits) / (len(hits) + false),
        "inside": 100 * inside / len(scenes),
        "start_ms": 32 * starts.mean(),
        "end_ms": 32 * ends.mean(),
        "delay_ms": 32 * np.median([call.marked - truth.fallen + 0.5 for call, truth in hits]),
        "chance": 100 * np.median([call.chance for call, _ in hits]),
    }
    return {name: round(float(value), 1) for name, value in measured.items()}


def report(file: Path, scenes: list[Scene]) -> None:
    found = marks(file, scenes)
    for early in (False, True):
        for manner in MANNERS:
            chosen = [at for at, each in enumerate(scenes) if each.manner == manner]
            measured = figures([scenes[at] for at in chosen], [found[at] for at in chosen], early)
            print("early" if early else "late", manner, measured)


def log_odds(scenes: list[Scene], found: list[list[Call]], early: bool) -> tuple[Tensor, Tensor]:
    """Of each mark, and whether it was right."""
    pairs = [
        (call.chance, right(call, each.call))
        for each, calls in zip(scenes, found, strict=True)
        for call in calls
        if call.early == early
    ]
    chances, rights = torch.tensor(pairs).T
    return chances.logit(1e-6), rights.bool()


@torch.no_grad()
def calibrate(model: network.Finder, before: Path, scenes: list[Scene]) -> None:
    """A true call's late chance stays as it was, since the fitted weights read it. The early one is made honest."""
    odds, rights = log_odds(scenes, marks(before, scenes), early=False)
    usual, last = odds[rights].median(), model.last[-1]
    for _ in range(3):  # each change alters which marks are made
        with tempfile.TemporaryDirectory() as folder:
            network.export(model, file := Path(folder) / "finder.onnx")
            found = marks(file, scenes)
        odds, rights = log_odds(scenes, found, early=False)
        last.bias[0] += usual - odds[rights].median()
        odds, rights = log_odds(scenes, found, early=True)
        last.bias[-1] += rights.float().mean().logit() - odds.sigmoid().mean().logit()
