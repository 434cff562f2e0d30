"""Cuts an ONNX file's graph in two, and leaves its weights in the file for onnxruntime to map.

Given the whole file, onnxruntime would hold them twice while it loads. The numbers are the fields of onnx.proto.
"""

import mmap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

GRAPH, NODE, INITIALIZER, INPUT, OUTPUT = 7, 1, 5, 11, 12
NAME, TENSOR_NAME, FLOATS = 1, 8, b"\x12\x04\x0a\x02\x08\x01"  # the last is a value's type
RAW_DATA, EXTERNAL_DATA, DATA_LOCATION, EXTERNAL = 9, 13, 14, 1
VARINT, BYTES, FIXED_SIZES = 0, 2, {1: 8, 5: 4}  # the wire types of protocol buffers


class Graph:
    """The models that it gives are to be loaded with the file's folder as that of their external data."""

    def __init__(self, model: Path) -> None:
        self._header = b""
        self._parts: dict[int, list[bytes]] = defaultdict(list)  # the graph's fields, by number
        self._weights: dict[bytes, bytes] = {}
        with model.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            for number, at, content, end in _fields(data, 0, len(data)):
                if number == GRAPH:
                    self._read(data, content, end, model.name)
                else:
                    self._header += data[at:end]

    def mentions(self, name: bytes) -> bool:
        return any(name in node for node in self._parts[NODE])

    def whole(self) -> bytes:
        return self._model([*self._parts[NODE], *self._weights.values(), *self._parts[INPUT], *self._parts[OUTPUT]])

    def halves(self, node: bytes, also: list[bytes]) -> tuple[bytes, bytes]:
        """Before the node of that name, and from it on. The first half gives that node's input, and `also`."""
        nodes = self._parts[NODE]
        cut = next(index for index, each in enumerate(nodes) if node in each)
        inside = next(_fields(nodes[cut], 0, len(nodes[cut])))[2]
        link = _content(nodes[cut], inside, len(nodes[cut]), NAME)  # a node's first field is its input
        outputs = [_field(OUTPUT, _field(NAME, name) + FLOATS) for name in (link, *also)]
        first, second = b"".join(nodes[:cut]), b"".join(nodes[cut:])
        late = {name: tensor for name, tensor in self._weights.items() if name in second}
        early = [tensor for name, tensor in self._weights.items() if name not in late or name in first]
        return (
            self._model([first, *early, *self._parts[INPUT], *outputs]),
            self._model([second, *late.values(), _field(INPUT, _field(NAME, link) + FLOATS), *self._parts[OUTPUT]]),
        )

    def _model(self, fields: list[bytes]) -> bytes:
        return self._header + _field(GRAPH, b"".join(fields))

    def _read(self, data: mmap.mmap, start: int, end: int, file: str) -> None:
        for number, at, content, after in _fields(data, start, end):
            if number == INITIALIZER:
                tensor = b"".join(_mapped(data, content, after, file))
                self._weights[_content(tensor, 0, len(tensor), TENSOR_NAME)] = _field(INITIALIZER, tensor)
            else:
                self._parts[number].append(data[at:after])


def _mapped(data: mmap.mmap, start: int, end: int, file: str) -> Iterator[bytes]:
    """A tensor's fields, with a reference in place of its values. Small ones stay, since they may give shapes."""
    for number, at, content, after in _fields(data, start, end):
        large = number == RAW_DATA and after - content >= mmap.PAGESIZE
        yield _reference(location=file, offset=content, length=after - content) if large else data[at:after]


def _content(data: bytes, start: int, end: int, wanted: int) -> bytes:
    return next(data[content:after] for number, _, content, after in _fields(data, start, end) if number == wanted)


def _reference(**entries: object) -> bytes:
    pairs = (_field(1, key.encode()) + _field(2, str(value).encode()) for key, value in entries.items())
    return b"".join(_field(EXTERNAL_DATA, pair) for pair in pairs) + bytes([DATA_LOCATION << 3 | VARINT, EXTERNAL])


def _fields(data: mmap.mmap | bytes, at: int, end: int) -> Iterator[tuple[int, int, int, int]]:
    """The number of each, and where it starts, its content starts, and it ends."""
    while at < end:
        tag, content = _varint(data, at)
        if tag & 7 == BYTES:
            size, content = _varint(data, content)
        else:
            size = _varint(data, content)[1] - content if tag & 7 == VARINT else FIXED_SIZES[tag & 7]
        if content + size > end:
            raise ValueError("the model is cut short")
        yield tag >> 3, at, content, content + size
        at = content + size


def _varint(data: mmap.mmap | bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while (byte := data[at]) & 0x80:
        value, shift, at = value | (byte & 0x7F) << shift, shift + 7, at + 1
    return value | byte << shift, at + 1


def _field(number: int, content: bytes) -> bytes:
    head, size = [number << 3 | BYTES], len(content)
    while size > 0x7F:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*head, size]) + content
