"""What an engine is told to listen for, and what it reports."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

RATE = 16000
Samples = NDArray[np.float32]  # mono, at RATE, within -1 and 1


@dataclass(frozen=True)
class Expectation:
    """What could be said now. All text is normalised: lower case, single spaces, no punctuation but apostrophes."""

    # Whole sentences: commands and names. Thousands, but they seldom change, so engines cache by this tuple.
    phrases: tuple[str, ...]
    # Likely answers, of one word or several: a rhyme's family, a category's members, what was said before.
    answers: tuple[str, ...] = ()
    # Whether any English word at all could be an answer.
    open: bool = False
    # What may come before and after a phrase or an answer ("um", "please"), and how often it does.
    leads: tuple[tuple[str, float], ...] = ()
    tails: tuple[tuple[str, float], ...] = ()
    # How this table says a word, as phone numbers: a player's name, kept from when it was given.
    sounds: tuple[tuple[str, bytes], ...] = ()


@dataclass(frozen=True)
class Evidence:
    """Likelihoods of one utterance, on a scale where 1 is the best fit that anything could have.

    They hold no prior: the conversation weighs them by what it expects. Whatever is not listed is negligible.
    """

    phrases: Mapping[str, float] = field(default_factory=dict)
    # The expected answers, and any other English word that fits.
    words: Mapping[str, float] = field(default_factory=dict)
    # Averaged over everything else that people say, so small even for clear speech: near 1e-4 for a short word.
    talk: float = 0.0
    # That nobody at the table spoke.
    noise: float = 0.0
    # The likeliest phones, from an engine that knows them.
    sound: bytes = b""


class Engine(Protocol):
    name: str

    def weigh(self, samples: Samples, expected: Expectation) -> Evidence:
        """Scores one utterance against what could have been said."""

    def transcribe(self, samples: Samples) -> str:
        """Writes down a free sentence, or gives "" for none."""

    def unknown(self, words: Iterable[str]) -> list[str]:
        """Those of the words that this engine cannot hear."""
