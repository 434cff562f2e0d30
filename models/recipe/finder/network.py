"""The finder: a small recurrent network that marks where a call to the host ended, and where it began."""

from itertools import accumulate
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from host.ear.bands import BANDS
from host.ear.finder import HISTORY, LONGEST, WIDTH

REACHES = (4, 10, 20, 40, 80, HISTORY)  # the loudest moment of each is compared with this one


class Finder(nn.Module):
    """It sees only ratios of powers, so a microphone's gain means nothing to it."""

    def __init__(self) -> None:
        super().__init__()
        self.shape = nn.Linear(2 * BANDS, 48)
        self.first = nn.Linear(48 + 2 * len(REACHES) + 3, WIDTH)
        self.memory = nn.GRU(WIDTH, WIDTH, 2, batch_first=True)
        self.last = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 3 + LONGEST))

    def forward(self, powers: Tensor, past: Tensor, hidden: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`powers` holds two windows for each frame, and `past` the levels of the frames before."""
        totals = powers.sum(3, keepdim=True) + 1e-12
        shape = ((powers / totals + 1e-5).log() / 3 + 2).flatten(2)
        halves = totals[..., 0].log()
        level = totals.sum(2)[..., 0].log()
        history = torch.cat([past, level], 1)[:, None]
        earlier = [
            functional.max_pool1d(history[..., HISTORY - far : -near], far - near + 1, 1)[:, 0]
            for near, far in zip((1, *REACHES), REACHES, strict=False)
        ]
        peaks = list(accumulate(earlier, torch.maximum, initial=level))[1:]
        floor = -functional.max_pool1d(-history[..., HISTORY - 80 :], 81, 1)[:, 0]
        ratios = [level - each for each in [*earlier, floor]] + [each - peaks[-1] for each in peaks[:-1]]
        ratios += [halves[..., 1] - halves[..., 0], peaks[2] - earlier[4], peaks[3] - earlier[5]]
        seen = torch.cat([self.shape(shape).relu(), (torch.stack(ratios, 2) / 4).tanh() * 3], 2)
        remembered, hidden = self.memory(self.first(seen).relu(), hidden)
        return self.last(remembered), history[:, 0, -HISTORY:], hidden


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


def load(source: Path) -> Finder:
    """The weights of an exported file, to train on from."""
    graph, model = onnx.load(source).graph, Finder()
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    state = {name: stored[name] for name in model.state_dict() if name in stored}
    products = [node for node in graph.node if node.op_type == "MatMul"]
    for name, node in zip(("shape", "first", "last.0", "last.2"), products, strict=True):
        state[f"{name}.weight"] = stored[node.input[1]].T
    for layer, node in enumerate(node for node in graph.node if node.op_type == "GRU"):
        inner, outer, biases = (stored[name][0] for name in node.input[1:4])
        names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        for name, gates in zip(names, (inner, outer, *biases.chunk(2)), strict=True):
            update, reset, new = gates.chunk(3)
            state[f"memory.{name}_l{layer}"] = torch.cat([reset, update, new])
    for name in ("last.2.weight", "last.2.bias"):
        if len(state[name]) < 3 + LONGEST:  # a file with no early mark: it starts as a copy of the late one
            state[name] = torch.cat([state[name], state[name][:1]])
    model.load_state_dict(state)
    return model
