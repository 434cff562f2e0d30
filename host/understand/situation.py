"""What the conversation knows when someone speaks."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from host.evidence import Shape
from host.game.moves import Answer, Move, Question, Sighting
from host.game.state import Phase, State
from host.lang.en.categories import Categories, Category
from host.tuning import Names, Words
from host.understand.odds import normalised
from host.understand.phrasebook import Phrasebook
from host.understand.reading import Intent

# Questions that what is owed may answer in place of a yes or no.
HOST_DOUBTS = (
    Question.SAID, Question.RHYMES_WITH, Question.ANSWERED, Question.RHYMES, Question.CARDS, Question.SAME_PLAYERS,
    Question.ALIKE, Question.CALL_YOU,
)  # fmt: skip


class PassedOver(NamedTuple):
    """Words that may have been for the host, and came to nothing."""

    words: str
    chance: float
    idle_s: float  # as in a Situation


class Penalty(NamedTuple):
    player: str
    what: Sighting
    number: int  # as in a Report
    ago_s: float = 0


@dataclass
class Tries:
    """What earlier tries at the same word or name have shown. Readers never change it, and may be reading it."""

    at: Hashable = None  # what is being asked for
    fits: dict[str, float] = field(default_factory=dict)
    rejected: frozenset[str] = frozenset()  # guesses that the table said no to
    heckles: frozenset[str] = frozenset()  # words that were not taken, for the voice that they came in
    sound: bytes = b""
    failures: int = 0  # at a new player's name
    passed_over: tuple[PassedOver, ...] = ()

    def carried_to(self, state: State) -> "Tries":
        at = (len(state.drawn), state.task, state.names, state.invited)
        return self if at == self.at else Tries(at)

    @property
    def spelling(self) -> bool:
        return self.failures >= Names.GUESSES

    def lent_to(self, weights: Mapping[str, float]) -> dict[str, float]:
        """This try's weights, with their sum shared out again in the light of those before."""
        lent = {key: (self.fits.get(key, 0) + Words.EARLIER_FLOOR) ** Words.EARLIER_WEIGHT for key in weights}
        total = sum(weights.values())
        return {
            key: total * share for key, share in normalised({key: weights[key] * lent[key] for key in lent}).items()
        }


def sentence_owed(state: State, tries: Tries) -> bool:
    """A Jack rule, a statement or a name's spelling: words with pauses between them."""
    spelling = tries.spelling and bool(state.invited or not state.started)
    free = state.task is not None and state.task.expects in (Phase.RULE, Phase.STATEMENT)
    return (spelling or free) and not state.question and not state.paused


@dataclass(frozen=True, eq=False)
class Situation:
    state: State
    before: State  # the last move: where a correction goes back to
    phrasebook: Phrasebook
    categories: Categories
    tries: Tries
    last: Move | None = None  # the move that "no" would correct
    idle_s: float = 0  # since the host last spoke
    talking: bool = False  # the host is in mid-sentence
    unnamed: Intent | None = None  # what someone has said of themselves, while the host waits for their name
    hearing_s: float = 0  # that this machine takes to hear a word, if the table has to wait for that
    familiar: Mapping[str, tuple[Shape, ...]] = field(default_factory=dict)  # how this table has said its usual words
    penalties: tuple[Penalty, ...] = ()  # of the last few exchanges

    @cached_property
    def owed(self) -> Phase:
        """What the game waits for, apart from any open question."""
        state = self.state
        if state.paused or not state.question:
            return state.phase
        if not state.started or state.invited:
            return Phase.NAME
        if state.table_referees or state.asks(Question.ACCEPT, Question.RESUME) or state.over:
            return Phase.YES_NO
        return state.task.expects if state.task else Phase.DRAW

    @cached_property
    def awaited(self) -> Phase:
        """What words would be taken for. They may settle a doubt of the host's own, but no other question."""
        state = self.state
        question, task = state.question, state.task
        if question and not (question.kind in HOST_DOUBTS or isinstance(question.yes, Answer)):
            return Phase.YES_NO
        return task.expects if task and state.table_referees and not state.paused else self.owed

    @property
    def category(self) -> Category | None:
        """The list of the round that is on, if it has one."""
        task = self.state.task
        return self.categories.find(task.opening.text) if task and task.opening and not task.rhyming else None

    @property
    def sentence_owed(self) -> bool:
        return sentence_owed(self.state, self.tries)
