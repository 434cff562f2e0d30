"""The finder: a small recurrent network that marks where a call to the host ended, and where it began."""

import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from host.ear.bands import BANDS, HOP, bands
from host.ear.finder import DELAY, HISTORY, LONGEST, START_DELAY, WIDTH

from ..acoustics import curve
from ..bank import RATE, Samples
from .stock import STEP, levels
from .table import ECHO, Table, drawn

REACHES = (4, 10, 20, 40, 80, HISTORY)  # the loudest moment of each is compared with this one
SCENE = 600  # windows of 16 ms
CALL_SHARES = {"words": 0.42, "read": 0.12, "slowed": 0.12, "spelled": 0.26, "flite": 0.08}
CALLS, TURNS = 9000, 3500
STEPS, BATCH, PEAK_RATE = 2600, 24, 4e-3


class Finder(nn.Module):
    """It sees only ratios of powers, so a microphone's gain means nothing to it."""

    def __init__(self) -> None:
        super().__init__()
        self.shape = nn.Linear(2 * BANDS, 48)
        self.first = nn.Linear(48 + 2 * len(REACHES) + 3, WIDTH)
        self.memory = nn.GRU(WIDTH, WIDTH, 2, batch_first=True)
        self.last = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 2 + LONGEST))

    def forward(self, powers: Tensor, past: Tensor, hidden: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`powers` holds two windows for each frame, and `past` the levels of the frames before."""
        totals = powers.sum(3, keepdim=True) + 1e-12
        shape = ((powers / totals + 1e-5).log() / 3 + 2).flatten(2)
        halves = totals[..., 0].log()
        level = totals.sum(2)[..., 0].log()
        history = torch.cat([past, level], 1)[:, None]
        peaks = [functional.max_pool1d(history[..., HISTORY - reach :], reach + 1, 1)[:, 0] for reach in REACHES]
        earlier = [
            functional.max_pool1d(history[..., HISTORY - far : -near], far - near + 1, 1)[:, 0]
            for near, far in zip((1, *REACHES), REACHES, strict=False)
        ]
        floor = -functional.max_pool1d(-history[..., HISTORY - 80 :], 81, 1)[:, 0]
        ratios = [level - each for each in [*earlier, floor]] + [each - peaks[-1] for each in peaks[:-1]]
        ratios += [halves[..., 1] - halves[..., 0], peaks[2] - earlier[4], peaks[3] - earlier[5]]
        seen = torch.cat([self.shape(shape).relu(), (torch.stack(ratios, 2) / 4).tanh() * 3], 2)
        remembered, hidden = self.memory(self.first(seen).relu(), hidden)
        return self.last(remembered), history[:, 0, -HISTORY:], hidden


def windows(seconds: float) -> int:
    return round(seconds * RATE / HOP)


class Evenings:
    """Powers add, so scenes are mixed as spectra, which is quick."""

    def __init__(self, table: Table) -> None:
        self.calls = [self._call(table) for _ in range(CALLS)]
        self.turns = [bands(table.turn(min(random.lognormvariate(0.65, 0.65), 8))) for _ in range(TURNS)]
        self.beds = [np.concatenate([each := bands(bed), each[::-1], each]) for bed in table.beds]
        self.clatter = [bands(each) for each in table.clatter]

    @staticmethod
    def _call(table: Table) -> tuple[Samples, int, int]:
        dry = drawn(table.stock.calls, CALL_SHARES)
        loud = np.flatnonzero(levels(dry) > -24) * STEP // HOP
        return bands(table.from_a_seat(np.pad(dry, (HOP, 0)))), int(loud[0]), int(loud[-1]) + 1

    def scene(self) -> tuple[Samples, list[tuple[int, int]]]:
        """Talk at about 0 dB, with calls in its gaps and over it, and the windows in which each began and ended."""
        scene, spans = np.zeros((SCENE, BANDS), "float32"), []

        def add(part: Samples, at: int, decibels: float) -> None:
            part = part[max(-at, 0) : max(SCENE - at, 0)]
            scene[max(at, 0) : max(at, 0) + len(part)] += part * 10 ** (decibels / 10)

        def call(at: int, decibels: float) -> int:
            part, start, end = random.choice(self.calls)
            add(part, at - start, decibels)
            spans.append((at, at + end - start))
            return spans[-1][1]

        unevenness, lulls = random.uniform(0.3, 2.5), random.choice([0, 0.1, 0.1, 0.4])
        at = windows(random.uniform(0.3, 1.2))
        while at < SCENE:
            if random.random() < 0.12:  # "yeah", "right": as short as a call, but in no raised voice
                part, _, length = random.choice(self.calls)
                add(part, at, random.gauss(-1.5, unevenness))
            else:
                length = len(part := random.choice(self.turns)) - ECHO // HOP
                add(part, at, random.gauss(0, unevenness))
            at += length
            if random.random() < lulls:
                at += windows(random.uniform(0.5, 2.5))
            if random.random() < 0.3:
                at = call(at + windows(random.uniform(0.08, 0.45)), random.gauss(4, 2.5))
                at += windows(random.uniform(0.18, 0.6))
            else:
                at += windows(random.uniform(0.02, 0.55))
        if random.random() < 0.2:
            add(random.choice(self.turns), random.randrange(SCENE), random.gauss(-2, 2))
        for at in random.sample(range(windows(1), SCENE), random.choice([0, 1, 1, 2])):
            if all(at + windows(2.3) < start or end + windows(0.6) < at for start, end in spans):
                call(at, random.uniform(4.5, 13))
        if random.random() < 0.25:
            add(random.choice(self.clatter), random.randrange(SCENE), random.uniform(-20, 0))
        noise_db = random.uniform(-24, -3) if random.random() < 0.88 else random.uniform(-60, -24)
        add(random.choice(self.beds), -random.randrange(SCENE * 3 // 4), noise_db)
        return scene, [(start // 2, end // 2) for start, end in spans if end // 2 + DELAY + 2 < SCENE // 2]


def loss(model: Finder, evenings: Evenings) -> tuple[Tensor, Tensor]:
    scenes, spans = zip(*(evenings.scene() for _ in range(BATCH)), strict=True)
    powers = torch.tensor(np.stack(scenes)) * (0.7 * curve(BATCH, 6, BANDS)).exp()[:, None]
    powers = powers.view(BATCH, -1, 2, BANDS)
    past = powers[:, :1].sum((2, 3)).log().expand(-1, HISTORY)
    out = model(powers, past, torch.zeros(2, BATCH, WIDTH))[0]
    row, start, end = torch.tensor([(row, *span) for row, each in enumerate(spans) for span in each]).T[..., None]
    marked = end + DELAY + torch.arange(-1, 2)
    wanted, counted = torch.zeros(out.shape[:2]), torch.ones(out.shape[:2])
    counted[row, (end + DELAY + torch.arange(-3, 5)).clamp(max=SCENE // 2 - 1)] = 0  # nearly right
    wanted[row, marked] = counted[row, marked] = 1
    ended = functional.binary_cross_entropy_with_logits(out[..., 0], wanted, counted, reduction="sum")
    # Its start: how much each earlier frame looked like one, plus how likely that length seems from the end.
    starts = marked[..., None] - DELAY - torch.arange(LONGEST)
    scores = out[row, marked, 2:] + out[row[..., None], (starts + START_DELAY).clamp(min=0), 1]
    near = (-(starts - start[..., None]).square().float()).softmax(2)
    began = -(near * scores.log_softmax(2)).sum()
    return ended / marked.numel(), began / marked.numel()


def train(table: Table) -> Finder:
    evenings, model = Evenings(table), Finder()
    nn.init.constant_(model.last[-1].bias[:1], -4)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, PEAK_RATE, STEPS, pct_start=0.05, anneal_strategy="linear"
    )
    totals = torch.zeros(2)
    for step in range(1, STEPS + 1):
        ended, began = loss(model, evenings)
        optimiser.zero_grad()
        (ended + 0.4 * began).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        totals += torch.stack([ended, began]).detach()
        if step % 100 == 0:
            print(
                f"Step {step} of {STEPS}: {totals[0] / 100:.3f} nats an end, {totals[1] / 100:.3f} a start", flush=True
            )
            totals.zero_()
    return model


def export(model: Finder, target: Path) -> None:
    torch.onnx.export(
        model.eval(),
        (torch.ones(1, 7, 2, BANDS), torch.zeros(1, HISTORY), torch.zeros(2, 1, WIDTH)),
        target,
        input_names=["powers", "past", "hidden"],
        output_names=["marks", "next_past", "next_hidden"],
        dynamic_axes={"powers": {1: "time"}, "marks": {1: "time"}},
        opset_version=17,
        dynamo=False,
    )
