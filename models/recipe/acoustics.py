"""Rooms, microphones and levels, for a batch of signals at a time on torch's default device."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from .bank import RATE

RESPONSE = 9600  # samples of each room's echo
SOUND_SPEED = 343
IMAGE_REACH = 24  # mirror images of the room in each direction
FINE = 4  # echoes are placed to a quarter of a sample


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(shape).uniform_(low, high)


def chance(share: float, count: int) -> Tensor:
    return torch.rand(count, 1) < share


def curve(count: int, knots: int, length: int) -> Tensor:
    """Random lines that wander about zero."""
    return functional.interpolate(torch.randn(count, 1, knots), length, mode="linear", align_corners=True)[:, 0]


def unit(signals: Tensor) -> Tensor:
    return signals / (signals.std(1, keepdim=True) + 1e-6)


def active_rms(signals: Tensor) -> Tensor:
    """RMS of the 20 ms frames within 20 dB of the loudest, as the host measures it."""
    power = signals.unfold(1, 320, 320).square().mean(2)
    active = power >= power.amax(1, keepdim=True) / 100
    return ((power * active).sum(1, keepdim=True) / active.sum(1, keepdim=True)).sqrt() + 1e-7


def colours(count: int, bins: int, decibels: float) -> Tensor:
    """Smooth random frequency responses, with more detail low down as the ear has."""
    places = (torch.linspace(0, 1, bins).sqrt() * 255).long()
    shape = curve(count, 12, 256) + curve(count, 3, 256)
    return 10 ** (shape * uniform(0, decibels / 20, count, 1))[:, places]


def microphones(count: int, bins: int) -> Tensor:
    hertz = torch.linspace(1, RATE / 2, bins)
    low_cut = 20 + 280 * torch.rand(count, 1) ** 3
    high_cut = torch.where(chance(0.2, count), uniform(3400, 7600, count, 1), 20000)
    return colours(count, bins, 3) * ((1 + (low_cut / hertz) ** 4) * (1 + (hertz / high_cut) ** 24)).rsqrt()


def filtered(signals: Tensor, gains: Tensor) -> Tensor:
    return torch.fft.irfft(torch.fft.rfft(signals) * gains, signals.shape[1])


def convolved(signals: Tensor, responses: Tensor) -> Tensor:
    size = 2048 * math.ceil((signals.shape[1] + RESPONSE) / 2048)
    return torch.fft.irfft(torch.fft.rfft(signals, size) * torch.fft.rfft(responses, size))[:, : signals.shape[1]]


def rooms(count: int, nearest: float, farthest: float) -> Tensor:
    """Responses of box-shaped rooms, by the image method, to a talker that many metres from the microphone."""
    size = torch.stack([uniform(3, 8, count), uniform(3, 6, count), uniform(2.3, 3.3, count)], 1)
    microphone = size * uniform(0.3, 0.7, count, 3)
    microphone[:, 2] = uniform(0.7, 1.1, count)
    direction = functional.normalize(torch.randn(count, 3) * torch.tensor([1, 1, 0.2]) + torch.tensor([0, 0, 0.5]))
    talker = (microphone + direction * uniform(nearest, farthest, count, 1)).clamp(min=0.2).minimum(size - 0.2)
    rt60 = uniform(0.15, 0.75, count, 1)
    reflection = (1 - (0.161 / (2 * rt60 * (1 / size).sum(1, keepdim=True))).clamp(max=0.9)).sqrt()
    order = torch.arange(-IMAGE_REACH, IMAGE_REACH + 1)
    images = order * size[..., None] + torch.where(order % 2 == 0, talker[..., None], (size - talker)[..., None])
    x, y, z = (images - microphone[..., None]).square().unbind(1)
    metres = (x[:, :, None, None] + y[:, None, :, None] + z[:, None, None, :]).sqrt().flatten(1)
    bounces = (order.abs()[:, None, None] + order.abs()[:, None] + order.abs()).flatten()
    scattered = chance(0.5, count) & (bounces > 1) & (torch.rand(metres.shape) < 0.5)  # as furniture would
    strength = reflection**bounces / metres * torch.where(scattered, -1, 1)
    delay = (((metres - metres.amin(1, keepdim=True)) / SOUND_SPEED * RATE + 32) * FINE).long()
    fine = torch.zeros(count, RESPONSE * FINE + 1).scatter_add_(1, delay.clamp(max=RESPONSE * FINE), strength)
    response = torch.fft.irfft(torch.fft.rfft(fine[:, :-1]), RESPONSE)
    hertz = torch.linspace(0, RATE / 2, RESPONSE + 1)
    spectrum = torch.fft.rfft(response, 2 * RESPONSE) * (1j * hertz / (1j * hertz + uniform(10, 80, count, 1))) ** 2
    bright, dull = (
        torch.fft.irfft(part)[:, :RESPONSE]
        for part in (spectrum, spectrum / (1 + (hertz / uniform(1500, 6000, count, 1)) ** 2))
    )
    # In most real rooms the treble dies first.
    response = dull.lerp(bright, (-torch.arange(RESPONSE) / RATE * uniform(-8, 16, count, 1).relu()).exp())
    return functional.normalize(response)


def played(tape: Tensor, starts: Tensor, lengths: Tensor, speeds: Tensor, leads: Tensor, length: int) -> Tensor:
    """Pieces of a tape, each at its own speed (at most 1.5) after its own lead of silence. Arguments are columns."""
    places = torch.arange(length * 3 // 2)
    fade = (torch.minimum(places, lengths - places) / 96).clamp(0, 1)
    pieces = tape[(starts + places) % len(tape)] * fade
    doubled = torch.fft.irfft(torch.fft.rfft(pieces), 2 * len(places))  # or interpolating would dull the treble
    wanted = (2 * speeds * (torch.arange(length) - leads)).clamp(0, doubled.shape[1] - 2)
    return doubled.gather(1, wanted.long()).lerp(doubled.gather(1, wanted.long() + 1), wanted.frac())


def stretches(tape: Tensor, count: int, length: int, spread: float) -> Tensor:
    """Random stretches of a tape, at speeds within `spread` of its own."""
    starts, speeds = torch.randint(len(tape), [count, 1]), uniform(1 - spread, 1 + spread, count, 1)
    return played(tape, starts, torch.tensor(2 * length), speeds, torch.tensor(0), length)
