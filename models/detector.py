"""Rewrites Silero's voice detector with matrix products in place of its convolutions. The weights are untouched.

Each convolution is over four steps at most, and onnxruntime spends far longer setting one up than computing it.
Run it as `uv run --group train python models/detector.py SILERO`, where SILERO is `silero_vad_16k_sequence.onnx` from
the silero-vad 6.3 wheel.
"""

import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

TARGET = Path(__file__).resolve().parents[1] / "host/ear/data/silero_vad.onnx"
WINDOW, REFLECTED, SPAN, HOP = 576, 64, 256, 128  # samples
STRIDES = (1, 2, 2, 1)  # of the encoder's convolutions, which are three wide


def rewritten(silero: onnx.ModelProto) -> onnx.ModelProto:
    weights = {each.name: numpy_helper.to_array(each) for each in silero.graph.initializer}
    nodes, constants = [], []

    def constant(value: np.ndarray) -> str:
        constants.append(numpy_helper.from_array(np.ascontiguousarray(value), f"constant{len(constants)}"))
        return constants[-1].name

    def node(kind: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        names = [each if isinstance(each, str) else constant(each) for each in inputs]
        nodes.append(helper.make_node(kind, names, [f"{kind}{len(nodes)}"], **attributes))
        return nodes[-1].output[0]

    def windows(rows: str, length: int, span: int, hop: int) -> str:
        """Each row of `length` numbers becomes several rows of `span`."""
        starts = range(0, length - span + 1, hop)
        parts = [node("Slice", rows, np.array([at]), np.array([at + span]), np.array([1])) for at in starts]
        return node("Reshape", node("Concat", *parts, axis=1), np.array([-1, span]))

    padded = node("Pad", "input", np.array([0, 0, 0, REFLECTED]), mode="reflect")
    spans = windows(padded, WINDOW + REFLECTED, SPAN, HOP)
    parts = [node("MatMul", spans, half.T) for half in np.split(weights["stft.forward_basis_buffer"][:, 0], 2)]
    hidden = node("Sqrt", node("Add", *(node("Mul", part, part) for part in parts)))
    steps = (WINDOW + REFLECTED - SPAN) // HOP + 1
    for layer, stride in enumerate(STRIDES):
        kernel, bias = weights[f"encoder.{layer}.weight"], weights[f"encoder.{layer}.bias"]
        width = kernel.shape[1]
        padded = node("Pad", node("Reshape", hidden, np.array([-1, steps * width])), np.array([0, width, 0, width]))
        spans = windows(padded, (steps + 2) * width, 3 * width, stride * width)
        hidden = node("Relu", node("Gemm", spans, kernel.transpose(2, 1, 0).reshape(3 * width, -1), bias))
        steps = (steps - 1) // stride + 1
    (lstm,) = (each for each in silero.graph.node if each.op_type == "LSTM")
    gates = [weights[name] for name in lstm.input[1:4]]
    width = gates[1].shape[2]
    hidden = node("LSTM", node("Reshape", hidden, np.array([-1, 1, width])), *gates, "", "h", "c", hidden_size=width)
    nodes[-1].output.extend(["hn", "cn"])
    hidden = node("Relu", node("Reshape", hidden, np.array([-1, width])))
    chances = node("Sigmoid", node("Gemm", hidden, weights["output.weight"][:, :, 0].T, weights["output.bias"]))
    nodes.append(helper.make_node("Reshape", [chances, constant(np.array([-1]))], ["speech_probs"]))
    graph = helper.make_graph(nodes, "silero", silero.graph.input, silero.graph.output, constants)
    return helper.make_model(graph, opset_imports=silero.opset_import, ir_version=silero.ir_version)


def chances(model: onnx.ModelProto) -> np.ndarray:
    """For a buzz that wavers in pitch and swells like syllables."""
    time = np.arange(100 * WINDOW) / 16000
    buzz = (120 * time + 2 * np.sin(9 * time)) % 1 - 0.5
    sound = (0.2 * buzz * np.sin(11 * time).clip(0)).astype(np.float32).reshape(-1, WINDOW)
    state = np.zeros((1, 1, 128), np.float32)
    session = onnxruntime.InferenceSession(model.SerializeToString())
    return session.run(None, {"input": sound, "h": state, "c": state})[0]


def main(source: str) -> None:
    silero = onnx.load(source)
    model = rewritten(silero)
    np.testing.assert_allclose(chances(model), chances(silero), atol=1e-4)
    onnx.save(model, TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:])
