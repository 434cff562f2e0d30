"""Writes the head as ONNX, with its large matrices in 8 bits, and reads it back."""

import tempfile
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from onnxruntime.quantization import QuantType, quantize_dynamic

from . import encoder
from .head import Head


def export(weights: dict[str, torch.Tensor], target: Path) -> None:
    head = Head()
    head.load_state_dict(weights)
    example = torch.zeros(1, 40, encoder.WIDTH), torch.zeros(1, 16000)
    axes = {"frames": {1: "time"}, "samples": {1: "length"}, "log_probs": {1: "time"}, "shape": {1: "time"}}
    with tempfile.TemporaryDirectory() as folder:
        exact, small = Path(folder, "exact.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            head.eval(),
            example,
            exact,
            input_names=["frames", "samples"],
            output_names=["log_probs", "shape"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        # Seven bits of range: with eight, processors without VNNI overflow in onnxruntime's products.
        quantize_dynamic(exact, small, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
        target.write_bytes(small.read_bytes())


def read_back(path: Path) -> dict[str, torch.Tensor]:
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMulInteger":  # named like /blocks.0/gate/MatMul_quant
            module = node.name.split("/", 1)[1].rpartition("/")[0].removeprefix("last/").replace("/", ".")
            matrix = node.input[1].removesuffix("_quantized")
            stored[f"{module}.weight"] = (stored[f"{matrix}_quantized"] * stored[f"{matrix}_scale"]).T
    return {name: stored[name] if value.is_floating_point() else value for name, value in Head().state_dict().items()}
