"""Keeps watch for the words that Jack rules forbid, and picks the moment to ask about one."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from host.dialogue.timekeeper import Timekeeper
from host.dialogue.voices import Voices
from host.evidence import Spot
from host.game import moves
from host.game.state import State
from host.understand import questions
from host.understand.forbidden import Forbidden, forbidden, is_quoted, out_of_place, used_in

BETWEEN_ASKS_S = 30
SETTLING_S = 2.0  # amid talk, for the sentence to turn out a command
UNDERSTOOD_WITHIN_S = 1.2  # of an utterance's end
STALE_S = 120  # after a longer round nobody remembers


class Slip(NamedTuple):
    form: str
    at: float
    speaker: str


class Watch:
    def __init__(self, voices: Voices, time: Timekeeper) -> None:
        self._voices, self._time = voices, time
        self._slips: list[Slip] = []
        self._excused = -inf, -inf
        self._quiet_until = -inf
        self._asked_about = ""
        self._words: tuple[State | None, Mapping[str, Forbidden]] = None, {}

    def words(self, state: State) -> Mapping[str, Forbidden]:
        """Those that are worth listening for at this moment."""
        if not state.house_rules or self._time.unattended or self._time.now < self._quiet_until:
            return {}
        if self._words[0] is not state:
            self._words = state, out_of_place(state)
        return self._words[1]

    def read(self, text: str, speaker: str, state: State) -> None:
        """Typed talk."""
        if (form := used_in(text, self.words(state))) and not is_quoted(text, forbidden(state)):
            self._slips.append(Slip(form, self._time.now, speaker))

    def hear(self, spot: Spot, ended: float, state: State) -> None:
        """It was found in talk that ended at this time."""
        at, voices = ended - spot.ago_s, self._voices
        if at < self._quiet_until or self._excused[0] <= at <= self._excused[1]:
            return
        if not is_quoted(spot.sentence, forbidden(state)):
            speaker = voices.guess(spot.voice(), state.present) if voices.prints.speakers.told_apart else ""
            self._slips.append(Slip(spot.word, at, speaker))

    def excuse(self, seconds: float, ended: float) -> None:
        """The utterance of this length was said to the host."""
        self._excused = start, _ = ended - seconds - UNDERSTOOD_WITHIN_S, ended
        self._slips = [slip for slip in self._slips if slip.at < start]

    def stand_down(self) -> None:
        """A breach is being dealt with, and the table will be saying the word."""
        self._slips, self._quiet_until = [], self._time.now + BETWEEN_ASKS_S

    def question(self, state: State, speech: bool) -> moves.Ask | None:
        """Never while a card still asks for anything."""
        if not self._slips or state.task or state.question or state.paused or state.invited:
            return None
        words, now = {} if state.over else forbidden(state), self._time.now
        self._slips = [slip for slip in self._slips if slip.form in words and now - slip.at < STALE_S]
        if not self._slips or (speech and now - self._slips[0].at < SETTLING_S):
            return None
        self._asked_about, _, speaker = self._slips[0]
        self.stand_down()
        return questions.who_said(words[self._asked_about].word, speaker if speaker in state.present else "")

    def rule_meant(self, state: State) -> int:
        """By "that": the rule just asked about, or else the newest that is listened for. 0 for none."""
        words = forbidden(state)
        if self._asked_about in words and self._time.now < self._quiet_until:
            return words[self._asked_about].rule
        return max((each.rule for each in words.values()), default=0)
