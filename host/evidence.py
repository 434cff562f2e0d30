"""What understanding and the ear tell each other. Neither imports the other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

ANYTHING = "*"
Print = NDArray[np.float32]  # of a voice. It has length 1, and one person's prints point the same way
Shape = NDArray[np.float32]  # of a word: a row of length 1 for each frame. One word's rows are alike in any voice


@dataclass(frozen=True)
class Expectation:
    """What could be said now. All text is normalised: lower case, single spaces, no punctuation but apostrophes."""

    # Whole sentences: commands and names. Thousands, but they seldom change, so engines cache by this tuple.
    # The word ANYTHING stands for any stretch of speech.
    phrases: tuple[str, ...]
    # Likely answers, of one word or several: a rhyme's family or a category's members.
    answers: tuple[str, ...] = ()
    # More, that this round has had. They are apart so that a long list need not be prepared again for each.
    said: tuple[str, ...] = ()
    # Whether any English word at all could be an answer.
    open: bool = False
    # What may come before and after a phrase or an answer ("um", "please"), and how often it does.
    leads: tuple[tuple[str, float], ...] = ()
    tails: tuple[tuple[str, float], ...] = ()
    # How this table says a word, as phone numbers: a player's name, kept from when it was given.
    sounds: tuple[tuple[str, bytes], ...] = ()
    # The phrases of every state of this game, for an engine that would rather prepare them once.
    repertoire: tuple[str, ...] = ()
    # The first hearing left doubt, and a second opinion is worth its time.
    careful: bool = False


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
    # What it can be compared with other utterances by, from an engine that has that.
    shape: Shape | None = field(default=None, compare=False)


class Leaning(NamedTuple):
    """What a transcript should favour. Normalised."""

    names: tuple[str, ...] = ()
    answers: frozenset[str] = frozenset()


class Draft(NamedTuple):
    """One way to write down a sentence."""

    text: str
    chance: float


class CloserLook(Protocol):
    """What understanding may ask the ear about one utterance. Recognition costs time, so none is done unasked."""

    def weigh(self, expected: Expectation) -> Evidence: ...

    def transcribe(self) -> str:
        """Quickly, and with no leaning."""

    def drafts(self, leaning: Leaning, /) -> tuple[Draft, ...]:
        """The likeliest first. They may also lean to what is said at this game."""

    def then(self, rest: Self, /) -> "CloserLook":
        """This utterance and the next, as one."""

    def voice(self) -> Print: ...

    def keep(self) -> str:
        """Holds the recording in memory, and gives its name. It is stored only if a rule is made with it."""


@dataclass(frozen=True)
class Heard:
    """One utterance."""

    sound: CloserLook
    seconds: float
    level_db: float  # of full scale
    noise_db: float  # the room just before it
    pause_s: float  # since the speech before it
    # None if silence sets it apart. Amid running talk, the chance that it stands out as a call to the host.
    call: float | None = None
    talk_s: float = 0  # for which that talk had been running
    raised_db: float = 0  # over the talk just before it
    chatty: float = 0  # from 0 to 1: how much the table has lately been talking among itself
    early: float = 0  # from 0 to 1: how likely a call is to be the start of a sentence at a quiet table

    @property
    def talking(self) -> float:
        """From 0 to 1: how far the table is talking, now or lately."""
        return max(self.chatty, self.call is not None)


@dataclass(frozen=True)
class Spot:
    """A word that was listened for, found in running talk."""

    word: str
    ago_s: float
    sentence: str  # the talk around it, as far as it was made out
    voice: Callable[[], Print]
