"""What a USB speakerphone does to a batch of signals before the host gets them."""

import torch
from torch import Tensor
from torch.nn import functional

from .acoustics import uniform
from .bank import RATE

STEP = 128  # samples in which levels are followed


def _powers(signals: Tensor) -> Tensor:
    return signals.unfold(1, STEP, STEP).square().mean(2) + 1e-12


def _applied(signals: Tensor, gains: Tensor) -> Tensor:
    return signals * functional.interpolate(gains[:, None], signals.shape[1], mode="linear")[:, 0]


def levelled(signals: Tensor) -> Tensor:
    """Gain control, which turns down at once and recovers slowly."""
    powers, count = _powers(signals), len(signals)
    recovery = uniform(0.02, 0.15, count, 1) * torch.arange(powers.shape[1])  # nats, from 11 to 80 dB a second
    held = (powers.log() + recovery).cummax(1).values - recovery
    return _applied(signals, (-uniform(0.15, 0.45, count, 1) * (held - held.amax(1, keepdim=True)).clamp(min=-6)).exp())


def gated(signals: Tensor, voices: Tensor) -> Tensor:
    """A noise gate, which opens up to 90 ms after the voice begins, and closes soon after it ends."""
    powers, count = _powers(voices), len(signals)
    loud = (powers > powers.amax(1, keepdim=True) / 300).float()
    first, last = loud.argmax(1, keepdim=True), loud.shape[1] - loud.flip(1).argmax(1, keepdim=True)
    steps = torch.arange(loud.shape[1])
    opens, closes = first + uniform(0, 0.09, count, 1) * RATE / STEP, last + uniform(0.03, 0.3, count, 1) * RATE / STEP
    return _applied(signals, torch.where((steps >= opens) & (steps < closes), 1, 10 ** uniform(-4, -1.2, count, 1)))
