"""How this table says its usual words: "draw", its names, yes and no. Held in memory, and never written."""

from collections.abc import Mapping

from host.evidence import Shape
from host.game import moves
from host.lang.en.sounds import pronounce
from host.lang.en.text import normalise
from host.tuning import Familiar
from host.understand.considering import evidence_of
from host.understand.decide import Decision, Way
from host.understand.reading import COMMAND, CORRECTIONS, Intent, Reading, Said
from host.understand.situation import Situation
from host.understand.stakes import SURE

Kept = Mapping[str, tuple[Shape, ...]]


class UsualWords:
    def __init__(self) -> None:
        self.kept: Kept = {}  # never changed in place, since the ear's thread reads it
        self._before: Kept = {}  # the last thing that the host took up
        self._asked_about: tuple[moves.Ask, str, Shape] | None = None

    def note(self, decision: Decision, said: Said, now: Situation) -> None:
        """It learns from a word that was sure, or that the table confirmed, and forgets one that is taken back."""
        chosen, asked_about = decision.chosen, self._asked_about
        if not chosen.reading:
            return
        act = chosen.act
        if act == moves.Undo() or (isinstance(act, Intent) and act.command in CORRECTIONS):
            self.kept = self._before
            return
        self._before, self._asked_about = self.kept, None
        if asked_about and asked_about[0] == now.state.question and act == moves.Reply(True):
            self._keep(*asked_about[1:])
        if not said.heard or not (word := _word_in(chosen.reading)):
            return
        evidence = evidence_of(said.heard, now)
        if evidence.shape is None or len(evidence.sound) > 2 + max(map(len, pronounce(word)), default=0):
            return  # more was said than the word
        if chosen.way is Way.ASK and isinstance(act, moves.Ask):
            self._asked_about = act, word, evidence.shape
        elif decision.belief.chance(lambda each: each.act == chosen.meant) > SURE:
            self._keep(word, evidence.shape)

    def _keep(self, word: str, shape: Shape) -> None:
        self.kept = {**self.kept, word: (*self.kept.get(word, ()), shape)[-Familiar.KEPT :]}


def _word_in(reading: Reading) -> str:
    if isinstance(reading.act, moves.Join):
        return normalise(reading.act.player.name)
    usual = isinstance(reading.act, moves.Draw | moves.Choose | moves.Reply) and COMMAND in reading.features
    return reading.words if usual and " " not in reading.words else ""
