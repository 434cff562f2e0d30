"""Everything that can happen to a game. Saved games hold these, so a tag or field is never renamed."""

from enum import StrEnum
from typing import Literal

import msgspec

from host.game.book import Book

Foul = Literal["repeat", "no-rhyme"]
Loss = Literal["pass", "time", "challenged", "repeated"]
Sighting = Literal[
    "last", "thumb", "floor", "heaven", "answered", "rule", "ring", "can", "has", "lost", "toilet", "ruled"
]  # "ruled" is a drink that the table gives for reasons of its own
UNHEARD = "(unheard)"  # the text of an answer that the host could not make out


class Question(StrEnum):
    """The kinds of yes-or-no question. docs/script-mode.md explains each."""

    SAID = "said"
    RHYMES_WITH = "rhymes-with"
    ANSWERED = "answered"
    RHYMES = "rhymes"
    REPEAT = "repeat"
    FITS = "fits"
    OVERTURN = "overturn"
    ACCEPT = "accept"
    CARD_GONE = "card-gone"
    RANK_GONE = "rank-gone"
    TOO_FEW = "too-few"
    NEW_GAME = "new-game"
    END_GAME = "end-game"
    CARDS = "cards"
    SAME_PLAYERS = "same-players"
    ALIKE = "alike"
    RESUME = "resume"
    BROKE_RULE = "broke-rule"
    AGAIN = "again"
    CALL_YOU = "call-you"
    SWITCH_OFF = "switch-off"


class Player(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    sound: bytes = b""  # the name's phones, as the table said it
    spoken: str = ""  # a spelling that the voice reads better than the name's own
    group: str = ""
    away: bool = False
    water: bool = False


class _Move(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="move", tag=str.lower):
    pass


class Draw(_Move, frozen=True):
    card: str | None = None  # a real card, with or without its suit
    insist: bool = False  # the table says that it is there, whatever the host counted


class Choose(_Move, frozen=True):
    """Answers "who?". No names at all means nobody."""

    players: tuple[str, ...]


class Open(_Move, frozen=True):
    """A Rhyme's first word, or a category."""

    topic: str
    heard: tuple[tuple[str, float], ...] = ()  # as in Answer
    unsure: bool = False  # of a Rhyme's word, which is then not read back. The answers settle its rime


class Answer(_Move, frozen=True):
    """An answer together with the ruling on it, so that a replay needs no dictionary."""

    text: str
    heard: tuple[tuple[str, float], ...] = ()  # what it may have been, and how likely; empty if certain
    sure: bool = False  # of what was heard, enough to read it back
    foul: Foul | None = None
    first: str = ""  # for a repeat: who said it first
    topic: str = ""  # the opening word, if this answer showed that it was misheard
    earlier: str = ""  # for a repeat: the words that it was first said in
    typed: str = ""  # the text as a player wrote it, where that differs. It is for showing, and never compared


class Lose(_Move, frozen=True):
    reason: Loss


class Statement(_Move, frozen=True):
    """One turn of Never Have I Ever."""


class MakeRule(_Move, frozen=True):
    text: str
    clip: str = ""  # the name of the player's own recording


class CancelRule(_Move, frozen=True):
    number: int


class AmendRule(_Move, frozen=True):
    number: int
    text: str


class Overlook(_Move, frozen=True):
    """The host stops listening for the words that this Jack rule forbids. The rule stands."""

    number: int


class Report(_Move, frozen=True):
    what: Sighting
    players: tuple[str, ...]
    number: int = 0  # of the Jack rule that was broken, if the table has said which


class Poured(_Move, frozen=True):
    amount: str
    player: str = ""  # or else whoever drew the last King


class Split(_Move, frozen=True):
    partner: str | None


class Challenge(_Move, frozen=True):
    repeat: bool = False


class Objection(_Move, frozen=True):
    agreed: bool = False  # by the table
    disputed: bool = False  # it is one player's word against another's, so the table is asked


class Reassign(_Move, frozen=True):
    player: str
    turn_back: bool = False  # to whoever was up. Without it, as in formats 1 and 2, play goes on from this player


class Skip(_Move, frozen=True):
    pass


class Undo(_Move, frozen=True):
    pass


class Pause(_Move, frozen=True):
    pass


class Resume(_Move, frozen=True):
    pass


class Join(_Move, frozen=True):
    player: Player
    after: str | None = None


class Invite(_Move, frozen=True):
    """Someone is joining, and their name is still to come."""

    after: str | None = None


class Leave(_Move, frozen=True):
    player: str


class Away(_Move, frozen=True):
    player: str


class Back(_Move, frozen=True):
    player: str


class Water(_Move, frozen=True):
    player: str


class Nickname(_Move, frozen=True):
    player: str
    name: str


class Group(_Move, frozen=True):
    players: tuple[str, ...]
    group: Literal["guys", "girls"]


class Seat(_Move, frozen=True):
    """All the seats at once, in order."""

    players: tuple[Player, ...]


class First(_Move, frozen=True):
    """Who draws the first card."""

    player: str


class Several(_Move, frozen=True):
    """Said in one breath, and undone together."""

    moves: "tuple[Move, ...]"


class UseBook(_Move, frozen=True):
    book: Book


class UseCards(_Move, frozen=True):
    real: bool


class Referee(_Move, frozen=True):
    """Hands the rounds to the table when the room is too loud, or takes them back."""

    by_ear: bool


class Start(_Move, frozen=True):
    pass


class End(_Move, frozen=True):
    pass


class NewGame(_Move, frozen=True):
    pass


class Ask(_Move, frozen=True):
    """A yes-or-no question, with the move that each reply makes."""

    kind: Question
    text: str = ""
    yes: "Move | None" = None
    no: "Move | None" = None
    default: bool = False  # the reply that favours the player, for when nobody gives one
    about: str = ""  # the forbidden word that was heard


class Reply(_Move, frozen=True):
    yes: bool


Move = (
    Draw | Choose | Open | Answer | Lose | Statement | MakeRule | CancelRule | AmendRule | Report | Poured | Split
    | Challenge | Objection | Reassign | Skip | Undo | Pause | Resume | Join | Leave | Away | Back | Water | Group
    | Invite | Seat | UseBook | UseCards | Referee | Start | End | NewGame | Ask | Reply | Overlook | Nickname
    | First | Several
)  # fmt: skip
PENALTIES = (Choose, Report, Lose, Reassign, Leave, UseBook, Undo)  # these cost a drink, or are as hard to put right
