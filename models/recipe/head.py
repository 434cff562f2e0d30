"""The network: conformer blocks over the encoder's frames, with a second look at the spectrum."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import encoder
from .bank import PHONES, RATE

WIDTH, INNER, HEADS, KERNEL = 256, 640, 4, 9
BLOCKS = 3  # each costs about a quarter of the running time
DROPOUT = 0.1
SPECTRUM_SHARE = 0.7  # the encoder has heard far more real voices, so the head must often manage on it alone
WINDOW, HOP, BANDS = 256, 96, 40  # four spectra to each of the encoder's frames


class Spectrum(nn.Module):
    """Log-mel bands, for the consonant detail that the encoder's last layer has let go."""

    def __init__(self) -> None:
        super().__init__()
        angles = 2 * torch.pi / WINDOW * torch.outer(torch.arange(1, WINDOW // 2 + 1), torch.arange(WINDOW))
        self.waves = nn.Buffer(
            (torch.cat([angles.cos(), angles.sin()]) * torch.hann_window(WINDOW))[:, None], persistent=False
        )
        mels = (torch.arange(1, WINDOW // 2 + 1) * RATE / WINDOW / 1000).log1p()
        centres = torch.linspace(float(mels[1]), float(mels[-1]), BANDS + 1)
        bands = (1 - (mels - centres[:-1, None]).abs() / (centres[1] - centres[0])).relu()
        self.bands = nn.Buffer(bands, persistent=False)
        self.first = nn.Conv1d(BANDS, 96, 3, stride=2)
        self.second = nn.Conv1d(96, WIDTH, 3, stride=2)

    def forward(self, samples: Tensor) -> Tensor:
        with torch.autocast(samples.device.type, enabled=False):
            real, imaginary = functional.conv1d(samples[:, None], self.waves, stride=HOP).square().chunk(2, 1)
            levels = (self.bands @ (real + imaginary) + 1e-4).log()
        levels = (levels - levels.mean(2, keepdim=True)) / 2
        if self.training:
            for _ in range(2):
                centres, reaches = (most * torch.rand(len(levels), 1, 1) for most in (BANDS, 3))
                levels = levels * ((torch.arange(BANDS)[:, None] - centres).abs() > reaches)
        return self.second(functional.gelu(self.first(levels))).transpose(1, 2)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(4))
        self.gate, self.after_conv = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.conv = nn.Conv1d(WIDTH, WIDTH, KERNEL, padding=KERNEL // 2, groups=WIDTH)
        self.ask, self.after_attention = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH)
        self.drop = nn.Dropout(DROPOUT)

    def forward(self, hidden: Tensor) -> Tensor:
        local = self.conv(functional.glu(self.gate(self.norms[0](hidden))).transpose(1, 2)).transpose(1, 2)
        hidden = hidden + self.drop(self.after_conv(functional.silu(self.norms[1](local))))
        parts = self.ask(self.norms[2](hidden)).reshape(hidden.shape[0], -1, 3 * HEADS, WIDTH // HEADS)
        mixed = functional.scaled_dot_product_attention(*parts.transpose(1, 2).split(HEADS, 1))
        hidden = hidden + self.drop(self.after_attention(mixed.transpose(1, 2).flatten(2)))
        return hidden + self.drop(self.narrow(self.drop(functional.relu(self.widen(self.norms[3](hidden))))))


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Sequential(nn.BatchNorm1d(encoder.WIDTH, affine=False), nn.Dropout(DROPOUT))
        self.project = nn.Linear(encoder.WIDTH, WIDTH)
        self.spectrum = Spectrum()
        self.blocks = nn.Sequential(*(Block() for _ in range(BLOCKS)))
        self.usual = nn.BatchNorm1d(WIDTH, affine=False)
        self.last = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(PHONES)))

    def forward(self, frames: Tensor, samples: Tensor) -> tuple[Tensor, Tensor]:
        """The phones, and the shape by which two sounds are compared. The first block's tells words apart best."""
        hidden = self.project(self.first(frames.transpose(1, 2)).transpose(1, 2)).float()
        detail = self.spectrum(samples)[:, : frames.shape[1]]
        if self.training:
            detail = detail * (torch.rand(len(frames), 1, 1) < SPECTRUM_SHARE)
        hidden = self.blocks[0](hidden + detail)
        shape = functional.normalize(self.usual(hidden.detach().float().transpose(1, 2)).transpose(1, 2), dim=2)
        for block in self.blocks[1:]:
            hidden = block(hidden)
        return self.last(hidden).float().log_softmax(2), shape


def ctc(log_probs: Tensor, phones: Tensor) -> Tensor:
    lengths = [log_probs.shape[1]] * len(phones)
    counts = phones.count_nonzero(1).tolist()
    return functional.ctc_loss(log_probs.transpose(0, 1), phones, lengths, counts, reduction="sum", zero_infinity=True)
