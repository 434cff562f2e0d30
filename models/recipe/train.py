"""The two heavy steps. They need only the work folder, so they can run on another machine."""

import json
import pickle
import random
from pathlib import Path

import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from . import bank
from .crowd import Kokoro, crowd
from .encoder import Encoder
from .examples import slowed
from .head import Head, ctc
from .scenes import Scenes

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
SEED = 0
STEPS, BATCH_SECONDS = 9000, 600  # the loss was still falling at the end
PEAK_RATE = 2.5e-3
# Real voices get far more than their share of the hours: there are few, and they are what the host must hear.
SHARES = {"crowd": 0.42, "read": 0.15, "slowed": 0.17, "spelled": 0.1, "classic": 0.09, "piper": 0.07}
ROUNDING = 0.03  # the shipped encoder computes in 8 bits, and its frames differ from ours by about this much
VARIETY = 12
REPORT_EVERY = 200


def begin() -> None:
    random.seed(SEED)
    torch.manual_seed(SEED)
    torch.set_float32_matmul_precision("high")


def synthesise(work: Path, target: Path) -> None:
    begin()
    model = Kokoro(torch.load(work / "kokoro.pt")).to(DEVICE).eval()
    lines = json.loads((work / "lines.json").read_text())
    target.write_bytes(pickle.dumps(crowd(model, torch.load(work / "styles.pt"), lines)))


def load_banks(work: Path) -> dict[str, list[bank.Take]]:
    banks = {
        name: bank.load(work / f"{name}.json") for name in ("noise", "residue", "read", "spelled", "classic", "piper")
    }
    banks["slowed"] = [slowed(take, factor) for take in banks["read"] for factor in (1.25, 1.55)]
    banks["crowd"] = pickle.loads((work / "crowd.pickle").read_bytes())
    return banks


def train(work: Path) -> dict[str, Tensor]:
    banks = load_banks(work)
    begin()
    with DEVICE:
        scenes, encoder, head = (
            Scenes(banks, SHARES, SEED, VARIETY),
            Encoder(torch.load(work / "moonshine.pt"), DEVICE),
            Head(),
        )
    average = AveragedModel(head, multi_avg_fn=get_ema_multi_avg_fn(0.98))
    optimiser = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, PEAK_RATE, STEPS, pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    total = torch.zeros((), device=DEVICE)
    for step in range(1, STEPS + 1):
        with DEVICE:
            samples, phones = scenes.batch(BATCH_SECONDS)
            frames = encoder(samples)
            frames += ROUNDING * torch.randn_like(frames)
            with torch.autocast("cuda", torch.bfloat16, enabled=DEVICE.type == "cuda"):
                log_probs, _ = head(frames, samples)
        loss = ctc(log_probs, phones) / BATCH_SECONDS
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(head.parameters(), 2)
        optimiser.step()
        schedule.step()
        total += loss.detach()
        if step % 10 == 0:
            average.update_parameters(head)
        if step % REPORT_EVERY == 0:
            print(f"Step {step} of {STEPS}: {total / REPORT_EVERY:.3f} nats a second", flush=True)
            total.zero_()
    return {name: value.cpu() for name, value in average.module.state_dict().items()}
