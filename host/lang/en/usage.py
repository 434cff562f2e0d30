"""How much likelier words are at this game than in English at large, by the pairs of words in the training lines."""

from functools import cache, lru_cache
from itertools import pairwise
from math import log

import numpy as np
from numpy.typing import NDArray

from host.lang.en.dictionary import DATA
from host.lang.en.gist import PLAYER
from host.lang.en.lexicon import lexicon

# Written by models/plain. The name carries the format's version.
USAGE_FILE = DATA / "usage-1.npz"
START, ANY = "^", "*"  # what comes before a first word, and before whatever word
OF_THE_GAME = 0.7  # share of the table's words that follow the training lines
TRUSTED = 10  # uses of a word, from which what followed it there counts for half
MOST_NATS = 5.0  # for one word, or the decoder would go round and round a rare pair
RAREST = 1e-6  # the least chance of a word in English


class Counts:
    """Of texts that end in a space, and so of all that begin in some way."""

    def __init__(self, texts: NDArray[np.bytes_], counts: NDArray[np.floating]) -> None:
        order = texts.argsort()
        self.of = lru_cache(maxsize=4096)(self._of)
        self._texts, self._sums = texts[order], np.concatenate([[0], counts[order].cumsum(dtype=np.float64)])

    def _of(self, beginning: str) -> float:
        low, high = self._texts.searchsorted(np.array([(beginning + last).encode() for last in ("", "~")]))
        return float(self._sums[high] - self._sums[low])


def nats(said: str, names: tuple[str, ...]) -> float:
    """The log of those odds, for normalised words. Unless a space ends them, the last word may go on."""
    *words, last = START, *said.split(" ")
    return _finished(tuple(words), names) + (_nats(words[-1], last, "", names) if last else 0)


@lru_cache(maxsize=256)
def _finished(words: tuple[str, ...], names: tuple[str, ...]) -> float:
    return sum(_nats(*pair, " ", names) for pair in pairwise(words) if pair[1])


@lru_cache(maxsize=4096)
def _nats(before: str, word: str, end: str, names: tuple[str, ...]) -> float:
    if before.startswith(word):  # or a word that is worth saying would be said for ever
        return min(_nats(START, word, end, names), 0)
    stem = before.removesuffix("'s")
    before = PLAYER + before[len(stem) :] if stem in names else before
    uses = _pairs().of(f"{before} ")
    trust = min(uses / (uses + TRUSTED), OF_THE_GAME)
    here = trust * _chance(before, word + end, names) + (1 - trust) * _chance(ANY, word + end, names)
    return min(log(1 - OF_THE_GAME + OF_THE_GAME * here / max(_english().of(word + end), RAREST)), MOST_NATS)


def _chance(before: str, beginning: str, names: tuple[str, ...]) -> float:
    pairs = _pairs()
    named = sum(
        pairs.of(f"{before} {PLAYER}{ending}") / len(names)
        for name in names
        for ending in (" ", "'s ")
        if (name + ending).startswith(beginning)
    )
    return (pairs.of(f"{before} {beginning}") + named) / max(pairs.of(f"{before} "), 1)


@cache
def _pairs() -> Counts:
    with np.load(USAGE_FILE) as arrays:
        return Counts(arrays["pairs"], arrays["counts"])


@cache
def _english() -> Counts:
    return Counts(np.array([f"{word} ".encode() for word in lexicon().words]), 10 ** (lexicon().centizipfs / 100 - 9))
