"""All the facts of a game at one moment. Nothing here is ever changed in place."""

from enum import StrEnum

import msgspec

from host.game.book import Book, OwnRule
from host.game.moves import Ask, Invite, Player, Question
from host.lang.en.text import signs_in_words

MIN_PLAYERS, MAX_PLAYERS = 3, 20
MAX_NAME = 40  # characters


class Phase(StrEnum):
    """What the game waits for. docs/script-mode.md explains each."""

    NAME = "name"
    DRAW = "draw"
    PLAYER = "player"
    WORD = "word"
    CATEGORY = "category"
    ANSWER = "answer"
    RULE = "rule"
    STATEMENT = "statement"
    YES_NO = "yes-no"
    NOTHING = "nothing"


ROUND = (Phase.WORD, Phase.CATEGORY, Phase.ANSWER)


class Setup(msgspec.Struct, frozen=True):
    """A game is this and its moves. Without players, it begins by seating them."""

    book: Book
    deck: tuple[str, ...]
    players: tuple[Player, ...] = ()
    real_cards: bool = False
    draw_word: str = "draw"


class Said(msgspec.Struct, frozen=True):
    player: str
    text: str
    heard: tuple[tuple[str, float], ...] = ()
    in_turn_of: str = ""  # whoever was up, once the answer has been given to another player
    unsure: bool = False  # as in Open
    typed: str = ""  # as in Answer

    @property
    def shown(self) -> str:
        return self.typed or self.text

    @property
    def quoted(self) -> str:
        """For a sentence, which has its own full stop, and a voice, which would read F# as F hash."""
        return signs_in_words(self.shown).rstrip(".?!") or self.shown

    @property
    def may_be(self) -> tuple[tuple[str, float], ...]:
        """Each word that it may have been, and how likely. Typed text is certain."""
        return self.heard or ((self.text, 1.0),)


class Task(msgspec.Struct, frozen=True):
    """Something that the current card still asks of a player."""

    rule: str
    expects: Phase
    player: str
    rhyming: bool = False
    opening: Said | None = None  # a round's first word or category
    answers: tuple[Said, ...] = ()
    done: tuple[str, ...] = ()  # who has made their statement

    @property
    def used(self) -> tuple[Said, ...]:
        """What may not be said again: the answers, and a Rhyme's opening word."""
        return (self.opening, *self.answers) if self.opening and self.rhyming else self.answers

    @property
    def is_round(self) -> bool:
        return self.expects in ROUND


class HouseRule(msgspec.Struct, frozen=True):
    player: str
    text: str
    clip: str = ""
    overlooked: bool = False  # the host does not listen for its words


class Pour(msgspec.Struct, frozen=True):
    player: str
    amount: str = ""


class Ruling(msgspec.Struct, frozen=True):
    """The last decision, with what an objection needs to take it back."""

    player: str
    count: int = 0  # of drinks; none for a new Jack rule
    drinkers: tuple[str, ...] = ()  # the player and their mates
    reopens: Task | None = None
    report: str = ""  # the report that it settled


class State(msgspec.Struct, frozen=True):
    book: Book
    deck: tuple[str, ...]  # the cards still to come
    real_cards: bool
    players: tuple[Player, ...] = ()
    nicknames: tuple[tuple[str, str], ...] = ()  # each with its player
    started: bool = False
    drawn: tuple[str, ...] = ()
    card_rules: tuple[str | OwnRule, ...] = ()  # of the last one, as the book had them when it was drawn
    first: str = ""  # to draw, if that is not whoever has the first seat
    turn: str = ""
    drawer: str = ""
    direction: int = 1
    tasks: tuple[Task, ...] = ()
    reports: tuple[str, ...] = ()  # the current card's rules that still wait for a report
    overdue: tuple[str, ...] = ()  # the same for the card before, since "draw" waits for no report
    confessed: tuple[str, ...] = ()  # who has drunk for the latest Never Have I Ever
    roles: dict[str, str] = {}
    mates: tuple[tuple[str, str], ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    drinks: dict[str, int] = {}
    kings: tuple[Pour, ...] = ()
    ruling: Ruling | None = None
    overturned: tuple[str, ...] = ()  # whose rulings have been overturned
    question: Ask | None = None
    invited: Invite | None = None
    by_ear: bool = True
    paused: bool = False
    ending: bool = False  # the game ends once the current card is done
    over: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players if not player.away)

    @property
    def short_handed(self) -> bool:
        return [player.away for player in self.players].count(False) < MIN_PLAYERS

    @property
    def task(self) -> Task | None:
        return self.tasks[0] if self.tasks else None

    @property
    def table_referees(self) -> bool:
        """A round is on, but the room is too loud for the host to judge it."""
        return not self.by_ear and self.task is not None and self.task.is_round

    @property
    def phase(self) -> Phase:
        if self.paused or (self.over and not self.question):
            return Phase.NOTHING
        if self.question:
            return Phase.YES_NO
        if not self.started or self.invited:
            return Phase.NAME
        if self.table_referees:
            return Phase.PLAYER
        return self.task.expects if self.task else Phase.DRAW

    @property
    def answer_seconds(self) -> float:
        options = self.book.options
        return options.rhyme_seconds if self.task and self.task.rhyming else options.category_seconds

    def asks(self, *kinds: Question) -> bool:
        return self.question is not None and self.question.kind in kinds

    def after(self, name: str, direction: int | None = None) -> str:
        """The next player who is at the table, or the same one if there is no other."""
        names, step = self.names, direction or self.direction
        seat = names.index(name)
        around = (self.players[(seat + step * n) % len(names)] for n in range(1, len(names)))
        return next((player.name for player in around if not player.away), name)
