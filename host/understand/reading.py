"""What readers are given, and what they propose."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from math import log
from typing import NamedTuple

from host.evidence import Heard
from host.game.moves import Move
from host.understand.speakers import Speakers

Values = tuple[str, ...]
Features = Mapping[str, float]


class Intent(NamedTuple):
    command: str  # its key in commands.toml
    values: Values = ()  # of its slots, and last the free text of a *


class Remark(NamedTuple):
    """A line to say, which changes nothing."""

    line: str


# A move, a request that is no move ("rules", "louder"), a remark, or nothing for talk that is not meant for the host.
Act = Move | Intent | Remark | None

# A remark and no command, so that speech mistaken for "hold on" still gets "Did Cy answer?" before a time-out.
MAY_PAUSE = Remark("may-pause")
UNCLEAR = Remark("unclear")  # meant for the host, and none of the other readings
PUZZLED = Remark("puzzled")  # a sound, and no words
COMMAND, TRANSCRIPT = "command", "transcript"  # the features of a reading from the phones of a phrase, and from a draft
AMID_TALK = "cue: amid talk"
CORRECTIONS = ("no", "correct", "amend", "correct-card")  # the requests that take the last move back


class Look(Flag):
    """What the ear can be asked for, beyond a first hearing. Each costs time."""

    NONE = 0
    OPINION = auto()  # the decoder's, on one word
    GLANCE = auto()  # a quick transcript, which is enough to tell most of a chatty table's talk
    DRAFTS = auto()  # a search for the likeliest transcripts
    VOICE = auto()  # its print
    WITNESS = auto()  # a quick transcript, to check a costly command
    ANY = OPINION | GLANCE | DRAFTS | VOICE | WITNESS


@dataclass(frozen=True, eq=False)
class Said:
    """An utterance, or a typed line: that is one with no doubt about its words."""

    text: str = ""
    speaker: str = ""  # if it is certain who
    heard: Heard | None = None
    cues: Features = field(default_factory=dict)  # from the room, to whether it was meant for the host
    speakers: Speakers | None = None  # the voices known so far


@dataclass(frozen=True)
class Reading:
    """One way to take what was said."""

    act: Act
    fit: float = 0.0  # in nats: how well the sound or the words fit it
    features: Features = field(default_factory=dict)  # what else speaks for it or against it. Each has a fitted weight
    doubt: str = ""  # why only the table can confirm it, however likely it is
    words: str = ""  # that it takes to have been said

    def but(self, *names: str, fit: float = 0.0, doubt: str = "", features: Features | None = None) -> "Reading":
        """With these added. Each of `names` is a feature with the value 1."""
        more = {**self.features, **dict.fromkeys(filter(None, names), 1.0), **(features or {})}
        return replace(self, fit=self.fit + fit, features=more, doubt=self.doubt or doubt)


Readings = list[Reading]


def taken(act: Act, *features: str, doubt: str = "") -> Readings:
    """The one reading of this act, or none of no act."""
    return [] if act is None else [Reading(act, doubt=doubt).but(*features)]


def each_with(
    readings: Iterable[Reading], *names: str, fit: float = 0.0, doubt: str = "", features: Features | None = None
) -> Readings:
    return [each.but(*names, fit=fit, doubt=doubt, features=features) for each in readings]


def either(arguable: Act, otherwise: Act, doubt: str) -> Readings:
    """Two acts between which the words cannot choose."""
    return each_with([Reading(arguable, doubt=doubt), Reading(otherwise)], fit=-log(2))


def nats(odds: float) -> float:
    return log(max(odds, 1e-300))


def ramp(value: float, low: float, high: float) -> float:
    """From 0 at `low` to 1 at `high`: a feature with no step in it."""
    return min(max((value - low) / (high - low), 0), 1)
