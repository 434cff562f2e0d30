"""Moonshine tiny's frozen encoder in torch, so that every training example can be heard in a fresh room."""

import torch
from torch import Tensor
from torch.nn import functional

WIDTH, LAYERS, HEADS, ROTATED = 288, 6, 8, 32
HEAD_WIDTH = WIDTH // HEADS


class Encoder:
    def __init__(self, weights: dict[str, Tensor], device: torch.device) -> None:
        self.kind = torch.float16 if device.type == "cuda" else torch.float32
        self.weights = {name: value.to(device, self.kind).contiguous() for name, value in weights.items()}

    def of(self, module: str) -> tuple[Tensor, Tensor | None]:
        return self.weights[f"{module}.weight"], self.weights.get(f"{module}.bias")

    def __call__(self, samples: Tensor) -> Tensor:
        hidden = functional.conv1d(samples[:, None].to(self.kind), *self.of("conv1"), stride=64).tanh()
        hidden = functional.group_norm(hidden, 1, *self.of("groupnorm"))
        hidden = functional.gelu(functional.conv1d(hidden, *self.of("conv2"), stride=3))
        hidden = functional.gelu(functional.conv1d(hidden, *self.of("conv3"), stride=2)).mT.contiguous().float()
        speeds = 10000 ** -(torch.arange(0, ROTATED, 2, device=hidden.device) / ROTATED)
        # Attention is quickest on heads of 40 numbers: the last eight are not rotated, and four of those are padding.
        angles = torch.arange(hidden.shape[1], device=hidden.device)[:, None, None] * functional.pad(speeds, (0, 4))
        turns = torch.polar(torch.ones_like(angles), angles)
        for layer in (f"layers.{number}" for number in range(LAYERS)):
            hidden = hidden + self.attend(self.normed(hidden, f"{layer}.input_layernorm"), f"{layer}.self_attn", turns)
            inner = functional.linear(
                self.normed(hidden, f"{layer}.post_attention_layernorm"), *self.of(f"{layer}.mlp.fc1")
            )
            hidden = hidden + functional.linear(functional.gelu(inner), *self.of(f"{layer}.mlp.fc2"))
        return self.normed(hidden, "layer_norm").float()

    def normed(self, hidden: Tensor, module: str) -> Tensor:
        return functional.layer_norm(hidden, [WIDTH], self.of(module)[0].float()).to(self.kind)

    def attend(self, hidden: Tensor, module: str, turns: Tensor) -> Tensor:
        parts = []
        for name in "qkv":
            part = functional.linear(hidden, *self.of(f"{module}.{name}_proj"))
            part = functional.pad(part.unflatten(2, (HEADS, HEAD_WIDTH)), (0, 4))
            if name != "v":
                pairs = torch.view_as_complex(part.float().unflatten(3, (-1, 2)))
                part = torch.view_as_real(pairs * turns).flatten(3).to(self.kind)
            parts.append(part.transpose(1, 2))
        mixed = functional.scaled_dot_product_attention(*parts, scale=HEAD_WIDTH**-0.5)[..., :HEAD_WIDTH]
        return functional.linear(mixed.transpose(1, 2).flatten(2), *self.of(f"{module}.o_proj"))
