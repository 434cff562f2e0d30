"""What a sentence is getting at, at one moment of the game. See models/README.md.

A sentence comes as normalised words, with PLAYER for a player's name and SAID for words that the round has had.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from host.lang.en.crude import crude_words
from host.lang.en.dictionary import DATA
from host.lang.en.grammar import RANKS, SUITS
from host.lang.en.meaning import Meaning, Vector, meanings
from host.lang.en.names import spoken_names

# Written by models/plain. The name carries the format's version.
GIST_FILE = DATA / "gist-1.npz"
PLAYER, SAID = "P", "W"
TALK = "talk"  # the label of all that is not for the host
BUCKETS = 2**14  # that the features are hashed into
BENEFIT = 0.5  # nats in favour of a word being in the core: one too many does less harm than one too few

_STAND_INS = {PLAYER: "john", f"{PLAYER}'s": "john's", SAID: "mango"}
_KINDS = dict.fromkeys(RANKS.values(), "C") | dict.fromkeys(SUITS.values(), "S")


class Moment(StrEnum):
    """What the host waits for, as far as that changes what words mean."""

    NAME = auto()
    CARD = auto()
    PLAYER = auto()
    WORD = auto()
    CATEGORY = auto()
    ANSWER = auto()
    TITLE = auto()  # an answer that may read like any sentence
    RULE = auto()
    STATEMENT = auto()
    QUESTION = auto()
    PAUSED = auto()


@lru_cache(maxsize=64)
def gist(words: tuple[str, ...], moment: Moment) -> Mapping[str, float]:
    """The chance of each label that can be meant at that moment."""
    model = _model()
    hidden = np.maximum(summary(_meaning(words)) @ model["hidden"] + model["hidden_bias"], 0)
    scores = hidden @ model["out"] + model["bias"] + model["features"][features(words)].sum(axis=0) * model["step"]
    possible = model["possible"][list(Moment).index(moment)]
    weights = np.exp(scores[possible] - scores[possible].max())
    return dict(zip(model["labels"][possible].tolist(), (weights / weights.sum()).tolist(), strict=True))


def core_of(words: tuple[str, ...], label: str) -> slice:
    """The words that it carries, such as the "cat" of "let's go with cat then". For most labels, all of them."""
    model = _model()
    if f"core {label}" not in model:
        return slice(0, len(words))
    by_words = model["core_features"][word_features(words, label)].sum(axis=1)
    sums = np.cumsum([0, *_meaning(words).words @ model[f"core {label}"] + by_words + BENEFIT])
    runs = ((start, end) for end in range(1, len(sums)) for start in range(end))
    return slice(*max(runs, key=lambda run: sums[run[1]] - sums[run[0]]))


def readable(words: Sequence[str]) -> list[str]:
    return [_STAND_INS.get(word, word) for word in words]


def summary(meaning: Meaning) -> Vector:
    """The sentence in one row, with each part at about the same scale."""
    words = meaning.words
    return np.concatenate([meaning.whole * 12, words.mean(axis=0), (words[0] - words[-1]) / 3])


def features(words: Sequence[str]) -> list[int]:
    """Its words, their pairs and their letters. These catch the "not" and the "was" that a meaning passes over."""
    kinds = ["^", *map(_kind, words), "$"]
    found = {
        *words,
        *kinds,
        *map(" ".join, pairwise(kinds)),
        *map(" ".join, pairwise(["^", *words, "$"])),
        *(f"{a} _ {b}" for a, b in zip(kinds, kinds[2:], strict=False)),
        *(letters for word in words for letters in _letters(word)),
        f"{min(len(words), 9)} words",
    }
    return sorted(set(map(_bucket, found)))


def word_features(words: Sequence[str], label: str) -> list[list[int]]:
    """For each word, those that tell whether it is part of the core."""
    padded = ["^", "^", *words, "$", "$"]
    spans = ((0, 1), (-1, 0), (1, 2), (-1, 1), (0, 2), (-2, 0), (1, 3))
    return [
        [_bucket(f"{label} {start} {' '.join(padded[n + start : n + end])}") for start, end in spans]
        for n in range(2, len(words) + 2)
    ]


@lru_cache(maxsize=16)
def _meaning(words: tuple[str, ...]) -> Meaning:
    return meanings([readable(words)])[0]


def _kind(word: str) -> str:
    if word in _KINDS:
        return _KINDS[word]
    name = word.removesuffix("'s")
    return "X" if word in crude_words() else "N" + word[len(name) :] if name in spoken_names() else word


def _letters(word: str) -> Iterator[str]:
    marked = f"<{word}>"
    return (f"#{marked[n : n + 4]}" for n in range(len(marked) - 3))


def _bucket(feature: str) -> int:
    return crc32(feature.encode()) % BUCKETS


@cache
def _model() -> dict[str, NDArray[Any]]:
    with np.load(GIST_FILE) as arrays:
        return {name: each.astype(np.float32) if each.dtype == np.float16 else each for name, each in arrays.items()}
