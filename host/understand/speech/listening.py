"""An utterance into an act. Act when sure, ask when not, and ignore what was not meant for the host."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from host.evidence import CloserLook, Draft, Evidence, Expectation, Heard, Leaning, Print
from host.game import moves
from host.game.moves import Question
from host.game.state import Phase
from host.lang.en.phrasing import CORRECTION, CORRECTION_LEADS
from host.lang.en.rhyme import ends_in_rhyme
from host.tuning import Calls, Hearing, Heckles, Levels, Sentences, Weighing
from host.understand.acts import PUZZLED, Remark
from host.understand.commands import Act, Intent
from host.understand.odds import in_talk
from host.understand.referee import unheard_answer
from host.understand.situation import Situation
from host.understand.speech import sentences
from host.understand.speech.commanding import likeliest_command, likeliest_player
from host.understand.speech.expecting import REMARKS
from host.understand.speech.weighing import Weights, fits_nothing, length_s, own_voice, weigh


class Understanding(NamedTuple):
    act: Act
    speech_s: float = 0  # how much of it was speech, and not a filler, a noise or the voices behind it
    weights: Weights | None = None


def worth_weighing(heard: Heard, now: Situation, near: float) -> bool:
    if heard.level_db - heard.noise_db < Levels.FAINTEST_DB or heard.call == 0:
        return False
    if heard.call and near < Hearing.WORTH_A_SENTENCE and heard.seconds > Weighing.WORD_S and not now.sentence_owed:
        return False
    return (
        heard.seconds <= (Hearing.LONGEST_COMMAND_S if heard.chatty else Sentences.LONGEST_AT_QUIET_S)
        or now.owed in (Phase.RULE, Phase.STATEMENT)
        or isinstance(now.last, moves.MakeRule)
    )


def listen(heard: Heard, now: Situation, near: float) -> Understanding:
    if not worth_weighing(heard, now, near):
        return Understanding(None, heard.seconds)
    weights = weigh(heard, now, near)
    owed, total = weights.owed, weights.total
    if owed.weight > Hearing.GIVEN * total:
        act = owed.act(total - owed.weight)
    else:
        act = likeliest_command(weights, heard, now, near)
        # A word that sounds like a command, but too little to act on, is still an answer.
        rest = total - sum(weights.commands.values())
        if (
            act is None
            and now.owed in (Phase.WORD, Phase.ANSWER)
            and not now.state.question
            and owed.weight > Hearing.GIVEN * rest
        ):
            act = owed.act(total - owed.weight) if owed.weight > Hearing.WORTH_ASKING / 2 * total else None
    if weights.one_word and weights.talk > weights.noise:
        # The whole table is waiting for a name, so a poor guess is better than silence.
        if now.owed is Phase.PLAYER and not now.state.table_referees and (act is None or isinstance(act, moves.Ask)):
            act = likeliest_player(weights, heard, now) or act
        if now.owed is Phase.NAME and act is None and not now.state.question and heard.seconds > Weighing.WORD_S / 4:
            act = owed.act(total) if owed.weight > Weighing.HOPELESS * total else Remark("name-again")
        # "Acrobat" and "top hat" are in no lexicon. Ignoring one would credit the next answer to the wrong player.
        if act is None and _unknown_rhyme(weights, now):
            act = moves.Ask(Question.ANSWERED, yes=unheard_answer())
    act = sentences.reconsidered(act, weights, heard, now, near)
    if act is None and (_lost_in_talk(weights, heard, now, near) or _in_their_voice(weights, heard, now)):
        ruled = owed.act(total) if owed.weight > Hearing.WORTH_ASKING / 2 * total else None
        act = ruled if isinstance(ruled, moves.Ask) else moves.Ask(Question.ANSWERED, yes=unheard_answer())
    if act is None and _nearly_a_command(weights, heard, near):
        act = PUZZLED
    was_speech = weights.talk + owed.weight > weights.noise and heard.seconds > Weighing.WORD_S / 2
    return Understanding(act, length_s(heard, weights.evidence) if was_speech else 0, weights)


def corrected(heard: Heard, intent: Intent, now: Situation) -> Act:
    """The same utterance, heard as what follows "no, I said"."""
    if intent.values:
        return sentences.corrected(intent, heard, now)
    seconds = max(heard.seconds - Hearing.CORRECTION_S, Hearing.SHORTEST_RULE_S)
    return listen(replace(heard, sound=_AfterCorrection(heard.sound), seconds=seconds), now, 1).act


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


def _lost_in_talk(weights: Weights, heard: Heard, now: Situation, near: float) -> bool:
    """A word was plainly called out while an answer was awaited, and the talk under it left nothing to make out."""
    plain = (heard.call or 0) > Calls.PLAIN and near > Hearing.WORTH_A_WORD and heard.seconds < Weighing.WORD_S
    common = (
        fit for word, fit in weights.evidence.words.items() if word in REMARKS or in_talk().get(word, 0) > Calls.COMMON
    )
    return plain and now.owed is Phase.ANSWER and not now.state.question and max(common, default=0) < Calls.A_REMARK


def _in_their_voice(weights: Weights, heard: Heard, now: Situation) -> bool:
    """The player who is up has said one word, all by itself, and it may well have been an answer."""
    theirs = heard.call is None and own_voice(heard, weights.evidence) > Heckles.LOST and not now.state.question
    return theirs and weights.owed.weight > Hearing.WORTH_ASKING / 2 * weights.total


def _nearly_a_command(weights: Weights, heard: Heard, near: float) -> bool:
    """Only at a quiet table: one that is chatting is left alone."""
    alone = heard.call is None and not heard.chatty and near > Hearing.WORTH_A_WORD
    return alone and sum(weights.commands.values()) > Hearing.WORTH_A_SIGN * weights.total


def _unknown_rhyme(weights: Weights, now: Situation) -> bool:
    task, evidence = now.state.task, weights.evidence
    if now.owed is not Phase.ANSWER or now.state.question or not task or not task.rhyming or not task.opening:
        return False
    return fits_nothing(evidence) and ends_in_rhyme(evidence.sound, task.opening.text)
