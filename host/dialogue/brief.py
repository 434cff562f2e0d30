"""One utterance, with all that it is judged by. To judge it changes nothing, so any thread may."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from host.evidence import Heard
from host.game import moves
from host.networks import GaveWay, giving_way
from host.tuning import Lengths
from host.understand.belief import Belief
from host.understand.considering import consider, settle
from host.understand.decide import Choice, Decision, Way
from host.understand.reading import Look, Said
from host.understand.situation import Situation
from host.understand.speech import afterthoughts, patience

Affordable = Callable[[], Look]


class Verdict(NamedTuple):
    brief: "Brief"
    said: Said  # which may have begun with the utterance before
    decision: Decision
    alone: Belief  # about this utterance by itself


@dataclass(frozen=True)
class Brief:
    heard: Heard
    ended: float  # on the game's clock
    said: Said
    whole: Said | None  # with the words before it, if it may be the rest of their sentence
    now: Situation
    asked: bool  # those words have already raised a question
    acted_on: bool = False  # or have come to a move, which the rest can only correct

    def closing_s(self, affordable: Affordable) -> float:
        """Someone has fallen silent. How long to wait for more."""
        closing_s = patience.closing_s(self.said, self.heard, self.now, affordable)
        # A sentence is written down while the silence runs. At a chatty table that would be done at every breath.
        said = self.said if self.acted_on else self.whole or self.said
        if closing_s and not self.heard.chatty and said.heard and said.heard.seconds > Lengths.WORD_S:
            consider(said, self.now, affordable)
        return closing_s

    def verdict(self, affordable: Affordable = lambda: Look.ANY) -> Verdict:
        own = consider(self.said, self.now, affordable)
        if self.whole and self.whole.heard and self.acted_on:
            if own.chosen.act != moves.Draw() and Look.DRAFTS in affordable():
                with suppress(GaveWay), giving_way(lambda: Look.DRAFTS not in affordable()):
                    again = settle(afterthoughts.readings(self.whole.heard, self.now), self.now)
                    if again.chosen.way is Way.ACT:
                        return Verdict(self, self.whole, again, own.belief)
        elif self.whole and own.chosen.way is not Way.ACT:
            again = consider(self.whole, self.now, affordable)
            if self._says_more(again.chosen, own.chosen):
                return Verdict(self, self.whole, again, own.belief)
        return Verdict(self, self.said, own, own.belief)

    def at_a_glimpse(self, affordable: Affordable) -> Verdict | None:
        """None unless there is no need to hear how it ends."""
        decision = consider(self.said, self.now, lambda: affordable() & Look.VOICE)
        if decision.chosen.way is Way.ACT and Look.OPINION in decision.wanted:
            decision = consider(self.said, self.now, lambda: affordable() & (Look.OPINION | Look.VOICE))
        return Verdict(self, self.said, decision, decision.belief) if patience.is_plain(decision) else None

    def _says_more(self, whole: Choice, part: Choice) -> bool:
        if self.asked and self.now.state.question:  # the words that raised a question must not answer it too
            return whole.way is Way.ACT and not isinstance(whole.act, moves.Reply)
        return whole.way is Way.ACT or (whole.way is Way.ASK and part.way is Way.LET_GO)
