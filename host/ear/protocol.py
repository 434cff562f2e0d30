"""What every speech engine offers."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from host.evidence import Draft, Evidence, Expectation, Leaning

__all__ = ["RATE", "Draft", "Engine", "Evidence", "Expectation", "Find", "Leaning", "Samples"]

RATE = 16000
Samples = NDArray[np.float32]  # mono, at RATE, within -1 and 1


class Find(NamedTuple):
    word: str
    start: int  # samples
    end: int
    sentence: str  # all the talk, as far as it was made out


class Engine(Protocol):
    name: str

    def prepare(self, expected: Expectation) -> None:
        """Does now whatever `weigh` would do only the first time."""

    def weigh(self, samples: Samples, expected: Expectation) -> Evidence:
        """Scores one utterance against what could have been said."""

    def transcribe(self, samples: Samples) -> str:
        """Writes down a free sentence, or gives "" for none."""

    def drafts(self, samples: Samples, leaning: Leaning) -> tuple[Draft, ...]:
        """The same with more care. See `CloserLook`."""

    def spot(self, samples: Samples, words: tuple[str, ...]) -> list[Find]:
        """Those of the words that were said in a few seconds of talk."""

    def unknown(self, words: Iterable[str]) -> list[str]:
        """Those of the words that this engine cannot hear."""
