"""Which remark to make, and whether there is room for one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random
from zlib import crc32

from host.game.game import Game
from host.game.play import Event
from host.game.rules import KINGS
from host.game.state import HouseRule, Phase, State
from host.lang.en.script import fields_of, remarks
from host.narrate import observations, tension
from host.narrate.awards import awards
from host.narrate.dial import Banter
from host.narrate.history import History, Observation, Round, noticed
from host.narrate.lines import Say, Speech, in_sentences
from host.narrate.narrator import recite

GAMES_APART = 3  # a remark is heard once in this many games
# These would fit most cards, so they wait longer and leave room for something that the table has earned.
SMALL_TALK = frozenset({
    "chose", "mate", "last", "answered", "rule-made", "everyone", "last-of-rank", "rank-twice", "halfway", "odds-long",
    "out-of-time", "gave-up", "forgotten-question", "unbroken",
})  # fmt: skip
SMALL_SHARE = 0.65  # of the talking time that is allowed
RECURRING = {"odds-long": 5, "odds-short": 3, "reminder": 12}  # the cards until each may come again
MOST_RECURRING = 3  # in a game, which leaves enough lines for the next two


@dataclass(frozen=True)
class Ration:
    gap: int  # in cards, from one remark to the next
    small_talk_gap: int
    of_a_kind: int  # in a game
    share: float  # of all else that was said, in characters, past which only the Kings get a remark
    closing_share: float  # the same for the awards
    awards: int


RATIONS = {Banter.SOME: Ration(3, 5, 1, 0.19, 0.25, 3), Banter.LOTS: Ration(1, 2, 2, 0.6, 1, 4)}


class Remarker:
    """For one game."""

    def __init__(self, game: Game, heard: dict[str, int], earlier: Iterable[Round] = ()) -> None:
        """`heard` gives the game in which each remark was last made, and is kept up to date."""
        self._game, self._heard, self._earlier = game, heard, list(earlier)
        resumed = bool(game.state.drawn)
        self._number = max(heard.values(), default=0) + (not resumed)
        self._last = len(game.state.drawn) if resumed else -1  # the card of the last remark
        self._spoke = resumed
        self._kinds: Counter[str] = Counter()
        self._cards: dict[str, int] = {}  # on which each kind was last remarked on
        self._plain = self._spent = 0  # characters

    def for_next(self, game: Game) -> "Remarker":
        return Remarker(game, self._heard, self._earlier + History(self._game.story).rounds)

    def count(self, speech: Speech) -> None:
        """Takes note of whatever the host says."""
        self._plain += _length(part for part in speech if isinstance(part, Say) and not part.remark)

    def after(self, events: list[Event], before: State, banter: Banter) -> Speech:
        """What follows the announcement of a move, and its call."""
        state, ration = self._game.state, RATIONS.get(banter)
        if not ration or not state.drawn or state.phase is not Phase.DRAW or state.reports or state.short_handed:
            return []
        now = observations.Moment(state, History(self._game.story), self._earlier)
        news = list(observations.news(events, now))
        drew = any(event.kind == "drew" for event in events)
        card, king = len(state.drawn), tension.king(state) if drew else None
        # Room is kept for a King that is on its way. Not for the fourth, or odds would be given only when it is safe.
        if len(state.kings) < KINGS - 1 and tension.kings_ahead(state, ration.gap - 1):
            return []
        gap = card - self._last
        if king:  # if no room could be kept for it, the next remark waits the longer
            return self._make([king], max(card, self._last + ration.gap * self._spoke))
        if drew or (before.task and news):
            news += [*tension.between_kings(state), *observations.background(now)]
        due = [each for each in news if self._is_due(each.kind, gap, ration)]
        due.sort(key=lambda each: (each.kind in SMALL_TALK, self._kinds[each.kind] > 0))
        return self._make(due, card, ration.share)

    def wake(self, banter: Banter) -> Speech:
        """For a table that has drifted off between cards, once."""
        state = self._game.state
        waiting = state.drawn and state.phase is Phase.DRAW and not state.short_handed
        if banter is Banter.OFF or not waiting or self._kinds["wake"]:
            return []
        return self._make([noticed("wake", left=len(state.deck), next=state.turn)], len(state.drawn))

    def send_off(self, banter: Banter) -> Speech:
        """For the King that ends the game."""
        state = self._game.state
        king = tension.king(state) if banter is not Banter.OFF and state.ending and state.drawn else None
        return self._make([king], self._last) if king and king.kind == "king-4" and not self._kinds[king.kind] else []

    def awards(self, banter: Banter) -> dict[str, Speech]:
        given: dict[str, Speech] = {}
        winners: list[object] = []
        if ration := RATIONS.get(banter):
            for award in awards(History(self._game.story), self._game.state):
                due = len(given) < ration.awards and award.facts.get("player") not in winners
                if due and (speech := self._make([award], self._last, ration.closing_share)):
                    given[award.kind] = speech
                    winners += [award.facts["player"]] if "player" in award.facts else []
        return given

    def _is_due(self, kind: str, gap: int, ration: Ration) -> bool:
        if gap < (ration.small_talk_gap if kind in SMALL_TALK else ration.gap) and (self._spoke or kind in SMALL_TALK):
            return False
        if kind not in self._cards:
            return True
        since = len(self._game.state.drawn) - self._cards[kind]
        return self._kinds[kind] < (MOST_RECURRING if kind in RECURRING else ration.of_a_kind) and (
            since >= RECURRING.get(kind, observations.UNBROKEN)
        )

    def _make(self, choices: list[Observation], card: int, share: float | None = None) -> Speech:
        """The first of these for which there is a fresh line, and room."""
        state = self._game.state
        for kind, facts in choices:
            named = {facts[name] for name in ("player", "other", "former", "first", "loser") if name in facts}
            if not named <= set(state.present) or not (wording := self._freshest(kind, facts)):
                continue
            rule = facts.get("recite")
            speech = in_sentences(wording, **facts)
            speech += recite(rule.text, rule.clip) if isinstance(rule, HouseRule) else []
            said = [replace(part, remark=True) for part in speech if isinstance(part, Say)]
            if share is None or self._spent + _length(said) <= share * self._plain * (
                SMALL_SHARE if kind in SMALL_TALK else 1
            ):
                self._heard[_key(wording)] = self._number
                self._kinds[kind] += 1
                self._cards[kind], self._last, self._spoke = len(state.drawn), max(card, self._last), True
                self._spent += _length(said)
                return [*said]
        return []

    def _freshest(self, kind: str, facts: dict[str, object]) -> str:
        """The line that has rested longest. The shuffle settles ties, so a seed repeats them."""
        usable = [wording for wording in remarks()[kind] if fields_of(wording) <= facts.keys()]
        Random(kind + "".join(self._game.setup.deck)).shuffle(usable)
        rest = {wording: self._number - self._heard.get(_key(wording), -GAMES_APART) for wording in usable}
        return max((wording for wording in usable if rest[wording] >= GAMES_APART), key=rest.__getitem__, default="")


def _key(wording: str) -> str:
    return f"{crc32(wording.encode()):08x}"


def _length(sentences: Iterable[Say]) -> int:
    return sum(len(sentence.text) for sentence in sentences)
