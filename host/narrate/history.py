"""A game's log as the host remembers it: its cards, rounds, choices and reigns, each as the table left it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from host.game.cards import rank_of
from host.game.moves import UNHEARD
from host.game.play import Event
from host.game.rules import RULES
from host.game.state import Phase, Said

LOSSES = tuple(f"lost-{how}" for how in ("repeat", "no-rhyme", "pass", "time", "challenged", "repeated", "by-table"))
# The events that cost one player a drink, which the table may overturn or hand to someone else.
RULINGS = (*LOSSES, "was-last", "broke-rule", "broke-ring", "answered-question", "chosen", "given-both", "table-rules")


class Observation(NamedTuple):
    """Something true that may be worth saying. Its kind names a list in remarks.toml, and its facts fill a line."""

    kind: str
    facts: dict[str, object]


def noticed(kind: str, /, **facts: object) -> Observation:
    """An empty fact is left out, and with it every remark that needs it."""
    return Observation(kind, {name: fact for name, fact in facts.items() if fact})


@dataclass
class Card:
    number: int  # from one
    rank: str
    drawer: str
    events: list[Event] = field(default_factory=list)  # until the next card

    @property
    def rules(self) -> list[str]:
        return [str(event.facts["rule"]) for event in self.events if event.kind == "rule"]


@dataclass
class Round:
    rhyming: bool
    topic: str = ""
    opener: str = ""
    answers: list[Said] = field(default_factory=list)  # those that stood. One that was not made out has no text
    loser: str = ""  # nobody, if it was skipped
    count: int = 0  # of fair answers


class Choice(NamedTuple):
    card: int
    player: str
    other: str


@dataclass
class Reign:
    role: str
    player: str
    began: int  # these three are numbers of cards
    ended: int = 0
    used: int = 0  # when somebody was last reported as caught


class History:
    def __init__(self, story: list[Event]) -> None:
        self.events = standing(story)
        self.cards: list[Card] = []
        for event in self.events:
            if event.kind == "drew":
                self.cards.append(Card(len(self.cards) + 1, rank_of(str(event.facts["card"])), who(event)))
            elif self.cards:
                self.cards[-1].events.append(event)

    def happened(self, *kinds: str) -> list[Event]:
        return [event for event in self.events if event.kind in kinds]

    def dated(self, *kinds: str) -> Iterator[tuple[Card, Event]]:
        return ((card, event) for card in self.cards for event in card.events if event.kind in kinds)

    @cached_property
    def rounds(self) -> list[Round]:
        rounds: list[Round] = []
        playing = None
        for event in self.events:
            facts = event.facts
            if event.kind in ("rhyme-opened", "categories-opened"):
                rounds.append(playing := Round(event.kind == "rhyme-opened", str(facts["text"]), who(event)))
            elif event.kind in LOSSES:
                if playing is None:  # the drawer gave up, or the table judged it
                    rounds.append(playing := Round(facts["round"] == "rhyme"))
                if event.kind in ("lost-challenged", "lost-repeated"):
                    del playing.answers[-1:]
                playing.topic, playing.loser, playing.count = str(facts["topic"]), who(event), int(str(facts["count"]))
                playing = None
            elif event.kind in ("drew", "skipped"):
                playing = None
            elif playing and event.kind == "answered":
                playing.answers.append(Said(who(event), "" if facts["text"] == UNHEARD else str(facts["text"])))
            elif playing and playing.answers and event.kind == "answer-reassigned":
                playing.answers[-1] = Said(who(event), playing.answers[-1].text)
        return rounds

    @cached_property
    def choices(self) -> list[Choice]:
        """Whom each drawer named to drink. Not on a card with several rules, where the log is unclear."""
        return [
            Choice(card.number, card.drawer, who(event))
            for card, event in self.dated("chosen", "given-both")
            if [RULES[rule].asks for rule in card.rules] == [Phase.PLAYER]
            and not any(each.kind == "own-rule" for each in card.events)
        ]

    @cached_property
    def mates(self) -> list[Choice]:
        made = self.dated("mates", "mutual-mates")
        return [Choice(card.number, who(event), str(event.facts["mate"])) for card, event in made]

    @cached_property
    def reigns(self) -> list[Reign]:
        """Each spell as a master."""
        reigns: list[Reign] = []
        for card, event in self.dated("rule", "left", "was-last", "answered-question"):
            rule, caught_by = str(event.facts.get("rule")), event.facts.get("roles")
            for reign in (each for each in reigns if not each.ended):
                if reign.role == rule or (event.kind == "left" and reign.player == who(event)):
                    reign.ended = card.number
                elif isinstance(caught_by, tuple) and reign.role in caught_by:
                    reign.used = card.number
            if event.kind == "rule" and RULES[rule].role not in (None, "toilet"):
                reigns.append(Reign(rule, card.drawer, card.number))
        return reigns


def who(event: Event) -> str:
    return str(event.facts["player"])


def standing(story: list[Event]) -> list[Event]:
    """The story with each ruling as the table left it."""
    events: list[Event] = []
    latest = None  # the ruling that an appeal would be against
    for event in story:
        if event.kind in RULINGS:
            latest = len(events)
        elif event.kind in ("confessed", "several-broke-rule"):  # no earlier ruling can be appealed after these
            latest = None
        elif event.kind == "drink-reassigned" and latest is not None:
            events[latest] = Event(events[latest].kind, events[latest].facts | {"player": event.facts["player"]})
        elif event.kind == "overturned" and latest is not None:
            del events[latest]
            latest = None
        events.append(event)
    return events
