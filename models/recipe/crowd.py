"""A crowd of synthetic speakers: Kokoro, with a newly blended voice, pace and pitch for every line."""

import random
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from kokoro.istftnet import Decoder
from kokoro.modules import ProsodyPredictor, TextEncoder
from torch import Tensor, nn
from torch.nn.utils import remove_weight_norm
from transformers import AlbertConfig, AlbertModel

from .bank import Take, trimmed

# Kokoro's number for each ARPAbet phone, or pair of numbers where it spells one with two symbols.
SYMBOLS = {
    "AA": [69], "AE": [72], "AH": [138], "AH0": [83], "AO": [76], "AW": [39], "AY": [25], "B": [44], "CH": [133],
    "D": [46], "DH": [81], "EH": [86], "ER": [87, 123], "ER0": [83, 123], "EY": [24], "F": [48], "G": [92],
    "HH": [50], "IH": [102], "IY": [51], "JH": [82], "K": [53], "L": [54], "M": [55], "N": [56], "NG": [112],
    "OW": [31], "OY": [41], "P": [58], "R": [123], "S": [61], "SH": [131], "T": [62], "TH": [119], "UH": [135],
    "UW": [63], "V": [64], "W": [65], "Y": [52], "Z": [68], "ZH": [147], "|": [16],
}  # fmt: skip
STRESS = {"1": [156], "2": [157]}
COMMA, FLAP = 3, 36
ENDINGS = [4, 4, 4, 5, 5, 6]  # full stop, exclamation mark, question mark
ACCENT_WEIGHTS = {"a": 6, "b": 3}  # American and British voices, against 1 for speakers of other languages
LAUGH_SHARE, SHOUT_SHARE = 0.015, 0.15
FRAME_STEP = 4  # lines are padded with silence to a multiple of this, so that they batch
FRAMES_AT_ONCE = {"cuda": 8000, "cpu": 100}


@dataclass(frozen=True)
class Plan:
    """A line whose timing is settled."""

    sounds: str
    style: Tensor
    durations: Tensor
    prosody: Tensor
    content: Tensor


class Kokoro(nn.Module):
    def __init__(self, weights: dict[str, tuple[Tensor, Tensor]]) -> None:
        super().__init__()
        sizes = AlbertConfig(vocab_size=178, hidden_size=768, num_attention_heads=12, intermediate_size=2048)
        self.bert = AlbertModel(sizes, add_pooling_layer=False)
        self.bert_encoder = nn.Linear(768, 512)
        self.predictor = ProsodyPredictor(128, 512, 3, dropout=0)
        self.text_encoder = TextEncoder(512, 5, 3, 178)
        self.decoder = Decoder(512, 128, 80, [3, 7, 11], [10, 6], 512, [[1, 3, 5]] * 3, [20, 12], 20, 5)
        for module in self.modules():
            if hasattr(module, "weight_g"):
                remove_weight_norm(module)
        # The ONNX file leaves out the instance norms' weights, which stay at one and zero.
        state = {name: value for name, value in self.state_dict().items() if ".norm." in name}
        state |= {name: torch.mul(*weights[name]) for name in self.state_dict().keys() - state.keys()}
        self.load_state_dict(state)

    def plan(self, sounds: list[str], tokens: Tensor, styles: Tensor) -> list[Plan]:
        lengths, unmasked = torch.full([len(tokens)], tokens.shape[1]), torch.zeros_like(tokens, dtype=torch.bool)
        meaning = self.bert_encoder(self.bert(tokens).last_hidden_state).mT
        prosody = self.predictor.text_encoder(meaning, styles[:, 128:], lengths, unmasked)
        durations = self.predictor.duration_proj(self.predictor.lstm(prosody)[0]).sigmoid().sum(2).cpu()
        pace = (0.16 * torch.randn(len(tokens), 1) + 0.12 * torch.randn(tokens.shape)).exp()
        # Given more time at either end of a line, Kokoro fills it with a vowel.
        pace[:, :2] = pace[:, -3:] = 1
        durations = (durations * pace).round().clamp(min=1).long()
        durations[:, -2] += -durations.sum(1) % FRAME_STEP
        content = self.text_encoder(tokens, lengths, unmasked).mT
        return [Plan(*parts) for parts in zip(sounds, styles, durations, prosody, content, strict=True)]

    def speak(self, plans: list[Plan]) -> Tensor:
        styles = torch.stack([plan.style for plan in plans])
        durations = torch.cat([plan.durations for plan in plans]).to(styles.device)
        prosody, content = (
            torch.cat(parts).repeat_interleave(durations, 0).unflatten(0, (len(plans), -1)).mT
            for parts in ([plan.prosody for plan in plans], [plan.content for plan in plans])
        )
        pitch, energy = self.predictor.F0Ntrain(prosody, styles[:, 128:])
        raised = torch.tensor([[not plan.sounds or random.random() < SHOUT_SHARE] for plan in plans])
        melody = nn.functional.interpolate(torch.randn(len(plans), 1, 6), pitch.shape[1], mode="linear")[:, 0]
        change = 0.12 * torch.randn(len(plans), 1) + 0.1 * melody + 0.5 * raised * torch.rand(len(plans), 1)
        audio = self.decoder(content, pitch * change.exp().to(pitch.device), energy, styles[:, :128])[:, 0]
        return torch.fft.irfft(torch.fft.rfft(audio), audio.shape[1] * 2 // 3)  # from 24 kHz to 16


def tokens_for(sounds: str) -> list[int]:
    """No sounds at all are laughter."""
    syllable = random.choice(["HH AA1", "HH AH1", "HH AE1", "HH EH1", "HH IY1", "HH AH0"])
    phones, tokens = sounds.split() or syllable.split() * random.randint(3, 7), []
    for before, phone, after in zip(["", *phones], phones, [*phones[1:], ""], strict=False):
        if phone == "T" and before[-1:].isdigit() and after.endswith("0") and random.random() < 0.7:
            tokens.append(FLAP)
        elif phone.startswith("AO") and after != "R" and random.random() < 0.3:  # many say "caught" as "cot"
            tokens += STRESS.get(phone[-1], []) + SYMBOLS["AA"]
        else:
            tokens += [COMMA] * (phone == "|" and random.random() < 0.15)
            tokens += STRESS.get(phone[-1], []) + (SYMBOLS.get(phone) or SYMBOLS[phone[:-1]])
    return [0, *tokens, random.choice(ENDINGS), 0]


def blends(styles: dict[str, Tensor], length: int, count: int) -> Tensor:
    """Points between two voices, pushed along the difference between two more."""
    table = torch.stack(list(styles.values())).float()
    odds = torch.tensor([float(ACCENT_WEIGHTS.get(name[0], 1)) for name in styles])
    row = min(length - 3, table.shape[1] - 1)
    first, second, third, fourth = (table[odds.multinomial(count, replacement=True), row] for _ in range(4))
    return first.lerp(second, 0.5 * torch.rand(count, 1)) + 0.4 * torch.rand(count, 1) * (third - fourth)


@torch.inference_mode()
def crowd(model: Kokoro, styles: dict[str, Tensor], lines: list[str]) -> list[Take]:
    device = model.bert_encoder.weight.device
    by_length, by_frames, takes = defaultdict(list), defaultdict(list), []
    for sounds in lines + [""] * int(LAUGH_SHARE * len(lines)):
        tokens = tokens_for(sounds)
        by_length[len(tokens)].append((sounds, tokens))
    for length, group in by_length.items():
        for start in range(0, len(group), 1024):
            said, numbers = zip(*group[start : start + 1024], strict=True)
            voices = blends(styles, length, len(said)).to(device)
            for plan in model.plan(list(said), torch.tensor(numbers, device=device), voices):
                by_frames[int(plan.durations.sum())].append(plan)
    for frames, plans in by_frames.items():
        size = max(1, FRAMES_AT_ONCE[device.type] // frames)
        for start in range(0, len(plans), size):
            batch = plans[start : start + size]
            audio = model.speak(batch).cpu().numpy()
            takes += [
                trimmed(row, plan.sounds) for row, plan in zip(audio, batch, strict=True) if np.isfinite(row).all()
            ]
    return takes
