"""What was said into the host's act. It remembers, for understanding, what the room and earlier tries have shown."""

from dataclasses import dataclass, replace

from msgspec.structs import replace as amended

from host.dialogue.evening import Evening
from host.dialogue.room import Room
from host.dialogue.timekeeper import Timekeeper
from host.evidence import CloserLook, Draft, Evidence, Expectation, Heard, Leaning, Print
from host.game import moves
from host.game.state import Phase
from host.lang.en.phrasing import CORRECTION, CORRECTION_LEADS
from host.tuning import Lengths, Looks
from host.understand import outright, written
from host.understand.belief import weigh
from host.understand.considering import consider, evidence_of, settle
from host.understand.context import in_context
from host.understand.decide import Choice, Decision, Way
from host.understand.explaining import explain
from host.understand.heckles import HECKLE
from host.understand.odds import normalised
from host.understand.reading import Act, Intent, Reading, Readings, Said, each_with, nats
from host.understand.situation import Situation
from host.understand.speech import drafts, openings, patience, talk


class Listener:
    def __init__(self, evening: Evening, time: Timekeeper) -> None:
        self._evening, self._time = evening, time
        self.room = Room(evening.chatter)
        self._asked = False  # whether the sentence that may yet go on has already raised a question
        self._corrections: list[tuple[Reading, float]] = []  # among the last readings, with their chances

    def read(self, text: str, speaker: str, now: Situation) -> tuple[Choice, Said]:
        said = Said(text, speaker if self._evening.voices.on else "")
        return self._taken(consider(said, now), said, now), said

    def entered(self, text: str, now: Situation) -> Act:
        """On the board."""
        return self._settled(outright.entered(text, now), Said(text), now)

    def closing_s(self, heard: Heard, now: Situation) -> float:
        heard = self.room.placed(heard)
        closing_s = patience.closing_s(self.said(heard), heard, now)
        # A sentence is written down while the silence runs. At a chatty table that would be done at every breath.
        if closing_s and not heard.chatty and (whole := self.room.whole(heard) or heard).seconds > Lengths.WORD_S:
            consider(self.said(whole), now)
        return closing_s

    def hear(self, heard: Heard, now: Situation) -> tuple[Choice, Said]:
        """Also what it was heard in, which may have begun with the utterance before."""
        heard = self.room.placed(heard)
        said, whole = self.said(heard), self.room.whole(heard)
        decision = own = consider(said, now)
        if whole and own.chosen.way is not Way.ACT:
            again = consider(longer := self.said(whole), now)
            if self._says_more(again.chosen, own.chosen, now):
                decision, said = again, longer
        choice = self._taken(decision, said, now)
        self._asked = isinstance(choice.act, moves.Ask) or (self._asked and whole is not None)
        self.room.note(heard, choice.way is Way.ACT, talk.speech_s(own.belief, heard), self._time.now)
        return choice, said

    def said(self, heard: Heard) -> Said:
        return Said("", "", heard, self.room.cues(heard, self._time.now), self._evening.voices.prints.speakers)

    def corrected(self, said: Said, now: Situation) -> Act:
        """What followed "no, I said", once the last move has been taken back. It is no surer than the correction."""
        found, left = [], 1.0
        for correction, chance in self._corrections:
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
        return replace(decision.chosen, act=_with_its_recording(decision.chosen.act, said))

    def _says_more(self, whole: Choice, part: Choice, now: Situation) -> bool:
        question = now.state.question
        if self._asked and question:  # the words that raised a question must not answer it too
            return whole.way is Way.ACT and not isinstance(whole.act, moves.Reply)
        return whole.way is Way.ACT or (whole.way is Way.ASK and part.way is Way.LET_GO)

    def _taken(self, decision: Decision, said: Said, now: Situation) -> Choice:
        choice, heard, tries = self._chosen(decision, said, now), said.heard, now.tries
        correction = decision.belief.of("correct")
        self._corrections = [each for each in correction.readings if each[1] > Looks.HOPELESS] if correction else []
        self._evening.voices.note(choice, said, now)
        passed_over = decision.belief.of(None)
        if heard and passed_over and passed_over.likeliest.doubt == HECKLE and choice.way is not Way.ACT:
            tries.heckles.add(passed_over.likeliest.words)
        replies = isinstance(choice.meant, moves.Reply)
        tried = now.owed in (Phase.WORD, Phase.PLAYER, Phase.NAME) and not (replies or tries.spelling)
        if heard and tried and choice.way is not Way.LET_GO and (choice.reading or not now.state.question):
            evidence = evidence_of(heard, now, decision.looks)
            tries.fits, tries.sound = normalised(tries.lent_to({**evidence.phrases, **evidence.words})), evidence.sound
        return choice


def _with_its_recording(act: Act, said: Said) -> Act:
    match act:
        case moves.MakeRule(clip=drafts.AS_SPOKEN) if said.heard:
            return amended(act, clip=said.heard.sound.keep())
        case moves.Ask(yes=moves.MakeRule() as rule):
            return amended(act, yes=_with_its_recording(rule, said))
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
