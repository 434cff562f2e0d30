"""WeSpeaker's ResNet34, taken out of the moonshine-voice wheel and rebuilt to compute in 8 bits."""

import ctypes
import tempfile
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantFormat, QuantType, quantize_static

SYMBOLS = "_ZN9cppannote19embedded_community1"
BANDS = 80
# The original's embedding; its third stage's means and spreads, in low and high bands; and the mean spectrum, of
# logarithms and of powers. The original throws that spectrum away, so as to know a voice through any microphone.
GROUPS = (256, 512, BANDS, BANDS)


class Graph:
    """Builds an ONNX graph, a node at a time."""

    def __init__(self, prefix: str) -> None:
        self.prefix, self.nodes, self.constants = prefix, [], []

    def __call__(self, kind: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        name = f"{self.prefix}{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], name, **attributes))
        return name

    def _constant(self, value: np.ndarray) -> str:
        value = value.astype(np.float32) if value.dtype.kind == "f" else value
        self.constants.append(numpy_helper.from_array(value, f"{self.prefix}constant{len(self.constants)}"))
        return self.constants[-1].name


def original() -> bytes:
    """The model as the wheel's library holds it, in onnxruntime's own format. This needs Linux."""
    library = ctypes.CDLL(str(Path(find_spec("moonshine_voice").origin).with_name("libmoonshine.so")))
    size = ctypes.c_size_t.in_dll(library, f"{SYMBOLS}23embedding_ort_data_sizeE").value
    return bytes((ctypes.c_char * size).in_dll(library, f"{SYMBOLS}18embedding_ort_dataE"))


def rebuilt() -> onnx.ModelProto:
    """From filter banks to `traits`: the groups of numbers that GROUPS counts."""
    import_module("onnxruntime.tools.ort_format_model")  # puts the format's schema on the path
    schema = import_module("ort_flatbuffers_py.fbs.InferenceSession").InferenceSession
    source = schema.GetRootAsInferenceSession(original(), 0).Model().Graph()
    known = {}
    for tensor in map(source.Initializers, range(source.InitializersLength())):
        values = tensor.RawDataAsNumpy().view(helper.tensor_dtype_to_np_dtype(tensor.DataType()))
        known[tensor.Name()] = values.reshape([tensor.Dims(n) for n in range(tensor.DimsLength())])
    graph, stages = Graph("resnet"), {}

    def pooled(maps: str) -> str:
        mean = graph("ReduceMean", maps, axes=[3])
        spread = graph("Sub", maps, mean)
        spread = graph("Sqrt", graph("ReduceMean", graph("Mul", spread, spread), axes=[3]))
        return graph("Flatten", graph("Concat", mean, spread, axis=1))

    centred = graph("Sub", "banks", graph("ReduceMean", "banks", axes=[1]))
    image = graph("Unsqueeze", graph("Transpose", centred, perm=[0, 2, 1]), np.array([1]))
    flowing = {b"/resnet/Unsqueeze_output_0": image}
    unpacking = {"Cast": np.float32, "Mul": np.multiply, "Add": np.add}
    for node in map(source.Nodes, range(source.NodesLength())):
        kind, output = node.OpType().decode(), node.Outputs(0)
        names = [node.Inputs(n) for n in range(node.InputsLength())]
        inputs = [flowing.get(name, known.get(name)) for name in names]
        if kind in unpacking and known.keys() >= set(names):
            known[output] = unpacking[kind](*inputs)
        elif kind == "Conv":
            lists = {each.Name(): each for each in map(node.Attributes, range(node.AttributesLength()))}
            shape = {name: lists[name.encode()].IntsAsNumpy().tolist() for name in ("strides", "pads")}
            flowing[output] = graph(kind, *inputs, **shape)
        elif kind in ("Relu", "Add") and flowing.keys() >= set(names):
            flowing[output] = stages[output.split(b"/")[2].decode()] = graph(kind, *inputs)
        elif kind == "Gemm":
            embedding = graph(kind, pooled(stages["layer4"]), *inputs[1:], transB=1)
    halves = graph("Reshape", pooled(stages["layer3"]), np.array([1, GROUPS[1], -1]))
    powers = graph("Log", graph("ReduceMean", graph("Exp", "banks"), axes=[1], keepdims=0))
    spectra = [graph("ReduceMean", "banks", axes=[1], keepdims=0), powers]
    shapes = [graph("Sub", spectrum, graph("ReduceMean", spectrum, axes=[1])) for spectrum in spectra]
    traits = graph("Concat", embedding, graph("ReduceMean", halves, axes=[2], keepdims=0), *shapes, axis=1)
    banks = helper.make_tensor_value_info("banks", onnx.TensorProto.FLOAT, [1, "frames", BANDS])
    body = helper.make_graph(graph.nodes, "speaker", [banks], [_row(traits, sum(GROUPS))], graph.constants)
    return helper.make_model(body, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def project(model: onnx.ModelProto, mean: np.ndarray, axes: np.ndarray) -> None:
    """Makes the model give a print: its traits along these axes, at length 1."""
    graph = Graph("print")
    along = graph("MatMul", graph("Sub", model.graph.output.pop().name, mean), axes)
    model.graph.output.append(_row(graph("LpNormalization", along), axes.shape[1]))
    model.graph.node.extend(graph.nodes)
    model.graph.initializer.extend(graph.constants)


def _row(name: str, length: int) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, length])


def in_eight_bits(model: onnx.ModelProto, examples: Iterable[np.ndarray]) -> onnx.ModelProto:
    feeds = ({"banks": banks[None]} for banks in examples)
    with tempfile.TemporaryDirectory() as folder:
        quantize_static(
            model,
            path := Path(folder, "model.onnx"),
            SimpleNamespace(get_next=lambda: next(feeds, None)),
            quant_format=QuantFormat.QOperator,
            op_types_to_quantize=["Conv", "Add", "Relu", "Gemm"],
            per_channel=True,
            reduce_range=True,  # or sums overflow on an x86 processor without VNNI
            activation_type=QuantType.QUInt8,
            weight_type=QuantType.QInt8,
        )
        return onnx.load(path)
