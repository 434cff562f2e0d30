"""The scenes that the finder learns from, and how it learns."""

import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from host.ear.bands import BANDS, HOP, bands
from host.ear.finder import DELAY, EARLY_DELAY, HISTORY, LONGEST, START_DELAY, WIDTH

from ..acoustics import curve
from ..bank import RATE, Samples
from .network import Finder
from .table import ECHO, Span, Table, drawn, span

SCENE = 600  # windows of 16 ms
FRAMES = SCENE // 2
CALL_SHARES = {
    "stories": 0.27,
    "words": 0.15,
    "acted": 0.04,
    "drawn out": 0.05,
    "cut": 0.14,
    "slowed": 0.1,
    "spelled": 0.15,
    "sentences": 0.1,
}
TALK_SHARES = {"read": 0.2, "home": 0.48, "learners": 0.15, "spelled": 0.05, "listed": 0.06, "slowed": 0.06}
CALLS, TURNS = 16000, 7000
STEPS, BATCH, PEAK_RATE = 2000, 32, 2.5e-3
TOO_SOON = 3  # times the cost of another false early mark, for one inside a call


def windows(seconds: float) -> int:
    return round(seconds * RATE / HOP)


def add(scene: Samples, part: Samples, at: int, decibels: float) -> None:
    part = part[max(-at, 0) : max(SCENE - at, 0)]
    scene[max(at, 0) : max(at, 0) + len(part)] += part * 10 ** (decibels / 10)


class Evenings:
    """Powers add, so scenes are mixed as spectra, which is quick."""

    def __init__(self, table: Table) -> None:
        dry = (drawn(table.stock.calls, CALL_SHARES) for _ in range(CALLS))
        self.calls = [(bands(table.from_a_seat(np.pad(each, (HOP, 0)))), span(each)) for each in dry]
        self.turns = [bands(table.turn(TALK_SHARES)) for _ in range(TURNS)]
        self.beds = [np.concatenate([each := bands(bed), each[::-1], each]) for bed in table.beds]
        self.clatter = [bands(each) for each in table.clatter]

    def scene(self) -> tuple[Samples, list[Span]]:
        """Talk at about 0 dB, with calls in its gaps and over it, and the frames of each call."""
        scene, spans = np.zeros((SCENE, BANDS), "float32"), list[Span]()

        def call(at: int, decibels: float) -> int:
            part, inside = random.choice(self.calls)
            add(scene, part, at - inside.start, decibels)
            spans.append(Span(*(at + each - inside.start for each in inside)))
            return spans[-1].end

        def turn(at: int, decibels: float) -> int:
            if random.random() < 0.12:  # "yeah", "right": as short as a call, but in no raised voice
                part, inside = random.choice(self.calls)
                add(scene, part, at, decibels - 1.5)
                return at + inside.end
            add(scene, part := random.choice(self.turns), at, decibels)
            return at + len(part) - ECHO // HOP

        unevenness, lulls = random.uniform(0.3, 2.5), random.choice([0, 0, 0.1, 0.1, 0.4])
        chat = random.random() < 0.3
        at = windows(random.uniform(-1, 1))
        while at < SCENE:
            at = turn(at, random.gauss(0, unevenness))
            if random.random() < lulls:
                at += windows(random.uniform(0.5, 2.5))
            if not chat and at > windows(0.6) and random.random() < 0.3:
                at = call(at + windows(random.uniform(0.08, 0.45)), random.gauss(4, 2.5))
                at += windows(random.uniform(0.18, 0.6))
            else:
                at += windows(random.uniform(0.02, 0.55))
        free_from = windows(1)
        if chat:  # nearer people talk over the rest for a while, and then one of them calls
            at, louder = windows(random.uniform(-1, 1.5)), random.uniform(2.5, 7)
            for _ in range(random.randint(1, 3)):
                at = turn(at + windows(random.uniform(0.1, 0.5)), random.gauss(louder, 1))
            free_from = call(max(at + windows(random.uniform(0.2, 1.8)), free_from), random.gauss(louder + 3.5, 1.5))
        elif random.random() < 0.2:
            add(scene, random.choice(self.turns), random.randrange(SCENE), random.gauss(-2, 2))
        for at in random.sample(range(windows(1), SCENE), random.choice([0, 1, 2, 3, 4])):
            clear = all(at + windows(2.3) < start or end + windows(0.8) < at for start, end, _ in spans)
            if clear and at > free_from:
                call(at, random.triangular(4, 14, 7))
        drift = np.interp(np.arange(SCENE), np.linspace(0, SCENE, 4), [random.gauss(0, 0.3) for _ in range(4)])
        scene *= np.exp(drift, dtype="float32")[:, None]
        if random.random() < 0.25:
            add(scene, random.choice(self.clatter), random.randrange(SCENE), random.uniform(-20, 0))
        noise_db = random.uniform(-24, -3) if random.random() < 0.88 else random.uniform(-60, -24)
        add(scene, random.choice(self.beds), -random.randrange(SCENE * 3 // 4), noise_db)
        return scene, [Span(*(each // 2 for each in whole)) for whole in spans if whole.start < SCENE]


def losses(out: Tensor, spans: tuple[list[Span], ...]) -> Tensor:
    """In nats a call: of the late mark, of the early mark, and of the start as each of them gives it."""
    wanted, counted = np.zeros((2, BATCH, FRAMES), "float32"), np.ones((2, BATCH, FRAMES), "float32")
    whole = []
    for row, each in enumerate(spans):
        for start, end, fallen in each:
            late, early = end + DELAY, fallen + EARLY_DELAY
            counted[0, row, late - 3 : late + 5] = counted[1, row, early - 1 : early + 5] = 0  # nearly right
            counted[1, row, start : fallen + 1] = TOO_SOON
            wanted[0, row, late - 1 : late + 2] = counted[0, row, late - 1 : late + 2] = 1
            wanted[1, row, early : early + 2] = counted[1, row, early : early + 2] = 1
            if late + 1 < FRAMES:
                whole.append((row, start, late - 1, late, late + 1, early - 1, early, early + 1))
    marks = torch.stack([out[..., 0], out[..., -1]])
    ended = functional.binary_cross_entropy_with_logits(
        marks, torch.tensor(wanted), torch.tensor(counted), reduction="none"
    )
    # Its start: how much each earlier frame looked like one, plus how likely that age seems from the mark.
    rows, began, marked = torch.tensor(whole).split([1, 1, 6], 1)
    starts = marked[..., None] - DELAY - torch.arange(LONGEST)
    scores = out[rows, marked][..., 2:-1] + out[..., 1][rows[..., None], (starts + START_DELAY).clamp(min=0)]
    near = (-(starts - began[..., None]).square().float()).softmax(2)
    return torch.cat([ended.sum((1, 2)) / (3 * len(whole)), -(near * scores.log_softmax(2)).sum(2).mean()[None]])


def train(model: Finder, evenings: Evenings, checkpoint: Path) -> None:
    optimiser = torch.optim.AdamW(model.train().parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, PEAK_RATE, STEPS, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    totals, past, hidden = torch.zeros(3), torch.zeros(BATCH, HISTORY), torch.zeros(2, BATCH, WIDTH)
    for step in range(1, STEPS + 1):
        scenes, spans = zip(*(evenings.scene() for _ in range(BATCH)), strict=True)
        powers = torch.tensor(np.stack(scenes)) * (0.7 * curve(BATCH, 6, BANDS)).exp()[:, None]
        powers = powers.view(BATCH, -1, 2, BANDS)
        fresh = torch.rand(BATCH, 1) < (0.6 if step > 1 else 1)  # the rest remember other talk, as after a sleep
        past = torch.where(fresh, powers[:, :1].sum((2, 3)).log(), past)
        out, past, hidden = model(powers, past, hidden.detach() * ~fresh)
        parts = losses(out, spans)
        optimiser.zero_grad()
        (parts @ torch.tensor([1, 0.8, 0.6])).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        totals += parts.detach() / 100
        if step % 100 == 0:
            print("Step {} of {}: {:.3f} late, {:.3f} early, {:.3f} a start".format(step, STEPS, *totals), flush=True)
            torch.save(model.state_dict(), checkpoint)
            totals.zero_()
