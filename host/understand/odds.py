"""Weights into chances, and how likely each word is in talk, as an answer and as a name."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

import numpy as np

from host.lang.en.crude import crude_words
from host.lang.en.lexicon import lexicon
from host.lang.en.names import spoken_names
from host.tuning import Names, Words

Key = TypeVar("Key")


@cache
def in_talk() -> dict[str, float]:
    return _shares(10.0 ** _zipfs())


@cache
def as_answer() -> dict[str, float]:
    zipfs = _zipfs()
    return _shares(
        10.0 ** (Words.ANSWER_EXPONENT * zipfs.clip(0, Words.ANSWER_CEILING))
        * np.where(zipfs > Words.FUNCTION_WORD, Words.FUNCTION_SHARE, 1)
    )


def any_word(fits: Mapping[str, float]) -> float:
    shares = as_answer()
    return sum(fit * shares.get(word, 0) for word, fit in fits.items())


@cache
def name_shares() -> dict[str, float]:
    return normalised({name: 1 / (rank + Names.FLATNESS) for rank, name in enumerate(spoken_names())})


def normalised(weights: Mapping[Key, float]) -> dict[Key, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()} if total > 0 else {}


def best(weights: Mapping[Key, float]) -> Key:
    return max(weights, key=weights.__getitem__)


def best_to_say(weights: Mapping[str, float]) -> str:
    """The host never says a crude word on a guess, so this is "" if they all are."""
    return max((word for word in weights if word not in crude_words()), key=weights.__getitem__, default="")


def likeliest(weights: Mapping[str, float], most: int = 8) -> tuple[tuple[str, float], ...]:
    """A short record of what a word may have been."""
    chances = normalised(weights)
    top = sorted(chances, key=chances.__getitem__, reverse=True)[:most]
    return tuple((word, round(chances[word], 4)) for word in top if chances[word] >= 0.001)


def _zipfs() -> np.ndarray:
    return lexicon().centizipfs / 100


def _shares(weights: np.ndarray) -> dict[str, float]:
    return dict(zip(lexicon().words, (weights / weights.sum()).tolist(), strict=True))
