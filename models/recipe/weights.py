"""Reads the weights of two published models out of their ONNX files, so that torch can run them in batches."""

import re
import tarfile
from importlib import import_module
from importlib.resources import files

import numpy as np
import onnx
import pooch
import torch
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from torch import Tensor

ENCODER = files("moonshine_voice") / "assets" / "tiny-en" / "encoder_model.ort"
KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
# Kokoro's makers publish its voices inside their JavaScript package.
KOKORO_JS = "https://registry.npmjs.org/kokoro-js/-/kokoro-js-1.2.1.tgz"
KOKORO_JS_SHA256 = "1f0d0383ef0349af0bd9440d81dc12abbea3a5392eb645283eda876f537f5860"
STYLE_LENGTHS = 64  # a voice has one style for each length of line, and ours are short


def frames_of(encoder, samples: np.ndarray) -> np.ndarray:
    """By the shipped encoder itself."""
    return encoder.run(None, {"input_values": samples, "attention_mask": np.ones(samples.shape, "int64")})[0]


def moonshine() -> dict[str, Tensor]:
    import_module("onnxruntime.tools.ort_format_model")  # puts the reader of .ort files on the path
    reader = import_module("ort_flatbuffers_py.fbs.InferenceSession").InferenceSession
    graph = reader.GetRootAs(ENCODER.read_bytes()).Model().Graph()
    stored = {}
    for tensor in map(graph.Initializers, range(graph.InitializersLength())):
        if kind := {1: "float32", 2: "uint8"}.get(tensor.DataType()):
            shape = [tensor.Dims(axis) for axis in range(tensor.DimsLength())]
            stored[tensor.Name().decode()] = torch.tensor(tensor.RawDataAsNumpy().view(kind).reshape(shape)).float()
    found = {name.removesuffix("_add_tensor"): value for name, value in stored.items() if re.match("conv|layer", name)}
    for node in map(graph.Nodes, range(graph.NodesLength())):
        name, inputs = node.Name().decode(), [node.Inputs(number).decode() for number in range(node.InputsLength())]
        if name.endswith("/MatMul_quant"):
            (stem,) = (each.removesuffix("quantized") for each in inputs if re.match("onnx::.*quantized", each))
            matrix = (stored[f"{stem}quantized"] - stored[f"{stem}zero_point"]) * stored[f"{stem}scale"]
            found[name[1:].replace("/MatMul_quant", "/weight").replace("/", ".")] = matrix.T
        elif name in ("/groupnorm/Mul", "/groupnorm/Add"):
            found["groupnorm.weight" if name.endswith("Mul") else "groupnorm.bias"] = stored[inputs[1]].flatten()
    return {name: value.half() for name, value in found.items()}


def kokoro() -> dict[str, tuple[Tensor, Tensor]]:
    """Named as the `kokoro` package names them. Each weight is its two tensors' product."""
    graph = onnx.load(hf_hub_download(KOKORO, "onnx/model.onnx")).graph
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    found = {name.split(".", 1)[1]: value for name, value in stored.items() if re.match(r"(en|de)coder\.", name)}
    unused = set(stored)
    for node in graph.node:
        if node.op_type not in ("MatMul", "Conv", "ConvTranspose", "LSTM") or node.input[1] not in unused:
            continue
        unused.remove(node.input[1])  # ALBERT runs one layer twelve times
        module = ".".join(node.name.split("/")[2:-1])
        module = re.sub(r"^(?=F0|N[._]|shared)", "predictor.", re.sub(r"(cnn\.\d|asr_res)\.\1", r"\1", module))
        if node.op_type == "LSTM":
            for side, suffix in enumerate(["l0", "l0_reverse"]):
                inward, recurrent, biases = (stored[name][side] for name in node.input[1:4])
                parts = zip(
                    ["weight_ih", "weight_hh", "bias_ih", "bias_hh"],
                    [inward, recurrent, *np.split(biases, 2)],
                    strict=True,
                )
                found |= {f"{module}.{part}_{suffix}": torch_gates(value) for part, value in parts}
        else:
            found[f"{module}.weight"] = stored[node.input[1]].T if node.op_type == "MatMul" else stored[node.input[1]]
    return {name: shrunk(torch.tensor(value)) for name, value in found.items()}


def torch_gates(value: NDArray[np.float32]) -> NDArray[np.float32]:
    entry, output, forget, cell = np.split(value, 4)
    return np.concatenate([entry, forget, cell, output])


def shrunk(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Large weights become 8 bits and a scale for each row, which makes them easy to copy to a GPU machine."""
    if weight.numel() < 50_000:
        return weight, torch.ones(())
    scale = weight.abs().amax(tuple(range(1, weight.ndim)), keepdim=True).clamp(min=1e-12) / 127
    return (weight / scale).round().to(torch.int8), scale


def kokoro_styles() -> dict[str, Tensor]:
    styles = {}
    with tarfile.open(pooch.retrieve(KOKORO_JS, KOKORO_JS_SHA256)) as package:
        for member in package:
            if (name := re.fullmatch(r"package/voices/(\w+)\.bin", member.name)) and (
                file := package.extractfile(member)
            ):
                styles[name[1]] = (
                    torch.tensor(np.frombuffer(file.read(), "float32")).view(-1, 256)[:STYLE_LENGTHS].half()
                )
    return styles
