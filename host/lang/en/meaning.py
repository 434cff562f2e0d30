"""What words mean, as numbers: all-MiniLM-L6-v2, frozen. See models/README.md."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.lang.en.dictionary import DATA
from host.lang.en.text import normalise
from host.networks import load

FOLDER = DATA / "meaning"
MOST_PIECES = 64  # of words, in one text. The rest are not read
LONGEST_PIECE = 18  # letters
UNKNOWN, START, END = range(3)

Vector = NDArray[np.float32]


class Meaning(NamedTuple):
    whole: Vector  # of length 1. Texts that mean much the same have much the same
    words: Vector  # a row for each, from half-way up the network, where grammar has not yet given way to topic


def meanings(texts: Sequence[Sequence[str]]) -> list[Meaning]:
    """Of texts given as lower-case words. Those of one length in pieces are quickest together."""
    split = [[pieces(word) for word in words] for words in texts]
    rows = [[START, *[piece for word in words for piece in word][: MOST_PIECES - 2], END] for words in split]
    ids = np.zeros((len(rows), max(map(len, rows))), np.int64)
    mask = np.zeros_like(ids)
    for n, row in enumerate(rows):
        ids[n, : len(row)], mask[n, : len(row)] = row, 1
    feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
    found = []
    for words, row, top, middle in zip(split, rows, *_network().run(None, feed), strict=True):
        whole = top[: len(row)].mean(axis=0)
        firsts = np.cumsum([1, *map(len, words)])[:-1].clip(max=len(row) - 1)
        found.append(Meaning(whole / np.linalg.norm(whole), middle[firsts]))
    return found


def likeness(a: str, b: str) -> float:
    """From about 0 for unrelated texts to 1 for equal ones."""
    return float(_whole(a) @ _whole(b))


@lru_cache(maxsize=4096)
def pieces(word: str) -> tuple[int, ...]:
    """WordPiece: the longest known beginning, again and again. An apostrophe is a word of its own."""
    found = []
    for part in word.replace("'", " ' ").split():
        start = 0
        while start < len(part):
            mark = "##" if start else ""
            ends = range(min(len(part), start + LONGEST_PIECE), start, -1)
            end = next((end for end in ends if _number(mark + part[start:end])), 0)
            if not end:
                return (UNKNOWN,)
            found.append(_number(mark + part[start:end]))
            start = end
    return tuple(found)


def _number(piece: str) -> int:
    known, wanted = _pieces(), piece.encode()
    place = int(known.searchsorted(wanted))
    return END + 1 + place if place < len(known) and known[place] == wanted else UNKNOWN


@lru_cache(maxsize=256)
def _whole(text: str) -> Vector:
    return meanings([normalise(text).split()])[0].whole


@cache
def _pieces() -> NDArray[np.bytes_]:
    """Sorted. As a dictionary they would take six times the memory."""
    return np.array((FOLDER / "pieces.txt").read_bytes().split())


@cache
def _network() -> Any:
    return load(FOLDER / "encoder.onnx", mapped=True)
