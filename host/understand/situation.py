"""What the conversation knows when someone speaks."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from host.game.moves import Answer, Move, Question
from host.game.state import ROUND, Phase, State
from host.lang.en.categories import Categories
from host.lang.en.rhyme import rhymes, rhymes_in_an_accent
from host.tuning import Hearing, Names
from host.understand.acts import Maker
from host.understand.commands import Command
from host.understand.odds import normalised
from host.understand.phrasebook import Phrasebook

# Questions that what is owed may answer in place of a yes or no.
HOST_DOUBTS = (
    Question.SAID, Question.RHYMES_WITH, Question.ANSWERED, Question.RHYMES, Question.CARDS, Question.SAME_PLAYERS,
    Question.ALIKE,
)  # fmt: skip


@dataclass
class Tries:
    """What earlier tries at the same word or name have shown."""

    at: Hashable = None  # what is being asked for
    fits: dict[str, float] = field(default_factory=dict)
    rejected: set[str] = field(default_factory=set)  # guesses that the table said no to
    sound: bytes = b""

    def carried_to(self, state: State) -> "Tries":
        at = (len(state.drawn), state.task, state.names, state.invited)
        return self if at == self.at else Tries(at)

    def add(self, fits: Mapping[str, float]) -> dict[str, float]:
        """This try's fits, combined with those before."""
        floor, weight = Hearing.EARLIER_FLOOR, Hearing.EARLIER_WEIGHT
        self.fits = normalised({key: fit * (self.fits.get(key, 0) + floor) ** weight for key, fit in fits.items()})
        return self.fits


def sentence_owed(state: State, tries: Tries) -> bool:
    """A Jack rule, a statement or a name's spelling: words with pauses between them."""
    spelling = len(tries.rejected) >= Names.GUESSES and bool(state.invited or not state.started)
    free = state.task is not None and state.task.expects in (Phase.RULE, Phase.STATEMENT)
    return (spelling or free) and not state.question and not state.paused


@dataclass(frozen=True)
class Situation:
    state: State
    before: State  # the last move: where a correction goes back to
    phrasebook: Phrasebook
    categories: Categories
    tries: Tries
    last: Move | None = None  # the move that "no" would correct
    idle_s: float = 0  # since the host last spoke
    talking: bool = False  # the host is in mid-sentence
    unnamed: Maker | None = None  # what someone has said of themselves, while the host waits for their name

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

    @cached_property
    def allowed(self) -> dict[Command, float]:
        """The commands that may be said now, and how likely each is."""
        return {command: chance for command in Command if (chance := command.chance(self))}

    @property
    def sentence_owed(self) -> bool:
        return sentence_owed(self.state, self.tries)

    def round_takes(self, said: str) -> bool:
        """Whether a command's words are rather the word that a round waits for."""
        task, book = self.state.task, self.phrasebook
        if self.owed not in ROUND or self.state.question or not task:
            return False
        if self.unnamed and any(way.intent.command is Command.PICK for way in book.spoken.get(said, ())):
            return False
        if task.opening and task.rhyming:  # a near rhyme is too weak a reason to doubt "pause" or "pass"
            accents = self.state.book.options.rhymes != "exact" and rhymes_in_an_accent(said, task.opening.text)
            return " " not in said and (accents or rhymes(said, task.opening.text, True))
        command = book.own_words.get(said)
        kept = "always" if command is Command.STOP and self.talking else command and command.value.keeps_word
        if kept == "always" or (kept and not task.opening):
            return False
        category = self.categories.find(task.opening.text) if task.opening else None
        return said in category.members if category else " " not in said
