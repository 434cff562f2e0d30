"""One process makes scenes and encodes them, and the other learns."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, IterableDataset

from host.networks import load

from ..head import Head, ctc
from ..scenes import Scenes
from ..weights import ENCODER, frames_of

BATCH_SECONDS = 40
PEAK_RATE = 4e-4
SAVE_EVERY = 200
KEPT = 0.5  # of the first weights. With none it forgets voices that this stage has few of, and gains little more


class Batches(IterableDataset):
    def __init__(self, scenes: Scenes) -> None:
        self.scenes = scenes

    def __iter__(self) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        encoder = load(Path(str(ENCODER)))
        while True:
            samples, phones = self.scenes.batch(BATCH_SECONDS)
            yield torch.cat([torch.tensor(frames_of(encoder, each[None].numpy())) for each in samples]), samples, phones


def train(head: Head, scenes: Scenes, steps: int, checkpoint: Path) -> None:
    """Leaves the running average of the weights at `checkpoint`, moved part of the way back to those it began with."""
    start = deepcopy(head.state_dict())
    for module in head.first, head.usual:  # their statistics would be unsteady in so small a batch
        module.eval()
    for module in head.modules():
        if isinstance(module, nn.Dropout):  # slow on a CPU
            module.eval()
    average = AveragedModel(head, multi_avg_fn=get_ema_multi_avg_fn(0.95))
    optimiser = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, PEAK_RATE, steps, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    total, batches = 0.0, DataLoader(Batches(scenes), batch_size=None, num_workers=1, prefetch_factor=16)
    for step, (frames, samples, phones) in zip(range(1, steps + 1), batches, strict=False):
        loss = ctc(head(frames, samples)[0], phones) / BATCH_SECONDS
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(head.parameters(), 2)
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % 10 == 0:
            average.update_parameters(head)
        if step % SAVE_EVERY == 0 or step == steps:
            print(f"Step {step} of {steps}: {total / SAVE_EVERY:.3f} nats a second", flush=True)
            now = average.module.state_dict()
            moved = {name: each.lerp(start[name], KEPT) for name, each in now.items() if each.is_floating_point()}
            torch.save(now | moved, checkpoint)
            total = 0.0
