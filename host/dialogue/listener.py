"""What was said into the host's act. It remembers, for understanding, what the room and earlier tries have shown."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec.structs import replace as amended

from host.dialogue.brief import Brief, Verdict
from host.dialogue.evening import Evening
from host.dialogue.room import Room
from host.evidence import CloserLook, Draft, Evidence, Expectation, Heard, Leaning, Print
from host.game import moves
from host.game.state import Phase
from host.lang.en.phrasing import CORRECTION, CORRECTION_LEADS
from host.tuning import Looks, Priors
from host.understand import outright, written
from host.understand.belief import weigh
from host.understand.considering import consider, evidence_of, settle
from host.understand.context import in_context
from host.understand.decide import Choice, Decision, Way
from host.understand.explaining import explain
from host.understand.heckles import HECKLE
from host.understand.odds import normalised
from host.understand.phrasebook import typed_answer
from host.understand.reading import Act, Intent, Look, Reading, Readings, Said, each_with, nats
from host.understand.situation import PassedOver, Situation
from host.understand.speech import afterthoughts, drafts, names, openings, talk


class Taken(NamedTuple):
    choice: Choice
    said: Said
    corrections: list[tuple[Reading, float]]  # among its readings, with their chances


class Listener:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self.room = Room(evening.chatter)
        self._asked = False  # whether the sentence that may yet go on has already raised a question

    def read(self, text: str, speaker: str, now: Situation) -> Taken:
        said = Said(text, speaker if self._evening.voices.on else "")
        return self._taken(consider(said, now), said, now)

    def entered(self, text: str, now: Situation) -> Act:
        """On the board."""
        return self._settled(outright.entered(text, now), Said(text), now)

    def brief(self, heard: Heard, ended: float, now: Situation) -> Brief:
        def said(heard: Heard) -> Said:
            return Said("", "", heard, self.room.cues(heard, ended), self._evening.voices.prints.speakers)

        whole = self.room.whole(heard := self.room.placed(heard))
        whole = None if whole and self.room.acted_on and not afterthoughts.may_follow(whole, now) else whole
        return Brief(heard, ended, said(heard), said(whole) if whole else None, now, self._asked, self.room.acted_on)

    def hear(self, verdict: Verdict) -> Taken:
        brief = verdict.brief
        taken = self._taken(verdict.decision, verdict.said, brief.now)
        self._asked = isinstance(taken.choice.act, moves.Ask) or (self._asked and brief.whole is not None)
        self.room.note(brief.heard, taken.choice.way is Way.ACT, talk.speech_s(verdict.alone, brief.heard), brief.ended)
        return taken

    def corrected(self, taken: Taken, now: Situation) -> Act:
        """What followed "no, I said", once the last move has been taken back. It is no surer than the correction."""
        found, left, said = [], 1.0, taken.said
        for correction, chance in taken.corrections:
            assert isinstance(correction.act, Intent)
            if correction.act.values or not said.heard:
                instead = written.corrected(correction.act, now)
                belief = weigh(drafts.by_ear(instead, said.heard, now) if said.heard else instead, now)
            else:
                rest = replace(said.heard, sound=_AfterCorrection(said.heard.sound))
                belief = consider(replace(said, heard=rest), now).belief
            shares = [pair for each in belief.for_the_host for pair in each.readings]
            found += [replace(each, fit=nats(chance * share), features={}) for each, share in shares]
            left -= chance * sum(share for _, share in shares)
        return self._settled([*found, Reading(None, nats(left))], said, now)

    def second_guess(self, now: Situation) -> Act:
        """At a Rhyme's first word, once the table has turned the first down."""
        guesses = openings.first_words(openings.weighted(now.tries.fits), now)
        return self._settled(each_with(guesses, doubt="it is a second guess"), Said(), now)

    def _settled(self, readings: Readings, said: Said, now: Situation) -> Act:
        return self._chosen(settle(in_context(readings, now), now), said, now).act

    def _chosen(self, decision: Decision, said: Said, now: Situation) -> Choice:
        if self._evening.explain:
            self._evening.explain(explain(decision, said, now))
        return replace(decision.chosen, act=_as_given(decision.chosen.act, said))

    def _taken(self, decision: Decision, said: Said, now: Situation) -> Taken:
        choice, heard, tries = self._chosen(decision, said, now), said.heard, now.tries
        correction = decision.belief.of("correct")
        corrections = [each for each in correction.readings if each[1] > Looks.HOPELESS] if correction else []
        self._evening.voices.note(choice, said, now, Look.VOICE in decision.looks)
        if self._evening.voices.on:
            self._evening.voices.words.note(decision, said, now)
        passed_over = decision.belief.of(None)
        if heard and passed_over and passed_over.likeliest.doubt == HECKLE and choice.way is not Way.ACT:
            tries.heckles |= {passed_over.likeliest.words}
        if heard and not choice.reading and (meant := decision.belief.for_the_host) and meant[0].likeliest.words:
            recent = (each for each in tries.passed_over if 0 <= now.idle_s - each.idle_s < Priors.AGAIN_S[1])
            tries.passed_over = (*recent, PassedOver(meant[0].likeliest.words, meant[0].chance, now.idle_s))
        replies = isinstance(choice.meant, moves.Reply)
        tried = now.owed in (Phase.WORD, Phase.PLAYER, Phase.NAME) and not (
            replies or (tries.spelling and not names.is_said(choice.reading))
        )
        if heard and tried and choice.way is not Way.LET_GO and (choice.reading or not now.state.question):
            evidence = evidence_of(heard, now, decision.looks)
            tries.fits, tries.sound = normalised(tries.lent_to({**evidence.phrases, **evidence.words})), evidence.sound
        return Taken(choice, said, corrections)


def _as_given(act: Act, said: Said) -> Act:
    """With a rule's recording, and an answer's own spelling."""
    match act:
        case moves.MakeRule(clip=drafts.AS_SPOKEN) if said.heard:
            return amended(act, clip=said.heard.sound.keep())
        case moves.Answer(text=text) if said.text and (typed := typed_answer(text, said.text)) != text:
            return amended(act, typed=typed)
        case moves.Ask(yes=yes, no=no):
            return amended(act, yes=_as_given(yes, said), no=_as_given(no, said))
    return act


@dataclass(frozen=True)
class _AfterCorrection:
    whole: CloserLook

    def weigh(self, expected: Expectation) -> Evidence:
        return self.whole.weigh(replace(expected, leads=CORRECTION_LEADS))

    def transcribe(self) -> str:
        return CORRECTION.sub("", self.whole.transcribe())

    def drafts(self, leaning: Leaning) -> tuple[Draft, ...]:
        return tuple(Draft(CORRECTION.sub("", text), chance) for text, chance in self.whole.drafts(leaning))

    def then(self, rest: CloserLook) -> CloserLook:
        return _AfterCorrection(self.whole.then(rest))

    def voice(self) -> Print:
        return self.whole.voice()

    def keep(self) -> str:
        return self.whole.keep()
