"""Writes the head as ONNX, with its large matrices in 8 bits."""

import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from . import encoder
from .head import Head


def export(weights: dict[str, torch.Tensor], target: Path) -> None:
    head = Head()
    head.load_state_dict(weights)
    example = torch.zeros(1, 40, encoder.WIDTH), torch.zeros(1, 16000)
    axes = {"frames": {1: "time"}, "samples": {1: "length"}, "log_probs": {1: "time"}}
    with tempfile.TemporaryDirectory() as folder:
        exact, small = Path(folder, "exact.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            head.eval(),
            example,
            exact,
            input_names=["frames", "samples"],
            output_names=["log_probs"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        # Seven bits of range: with eight, processors without VNNI overflow in onnxruntime's products.
        quantize_dynamic(exact, small, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
        target.write_bytes(small.read_bytes())
