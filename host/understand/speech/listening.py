"""An utterance into an act. Act when sure, ask when not, and ignore what was not meant for the host."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from host.evidence import ANYTHING, CloserLook, Evidence, Expectation, Heard, Print
from host.game import moves
from host.game.cards import card_name
from host.game.moves import PENALTIES, Question
from host.game.state import Phase
from host.lang.en.names import spoken_names
from host.lang.en.phrasing import CORRECTION, CORRECTION_LEADS, fillers
from host.lang.en.rhyme import ends_in_rhyme
from host.lang.en.script import piece
from host.tuning import Calls, Hearing, Levels, Priors, Weighing
from host.understand import naming
from host.understand.acts import PUZZLED, Remark, costs
from host.understand.commands import FIRST_PERSON, Act, Command, Intent, act_on
from host.understand.odds import best, in_talk, normalised
from host.understand.phrasebook import usually
from host.understand.referee import unheard_answer
from host.understand.situation import Situation
from host.understand.speech import sentences
from host.understand.speech.expecting import REMARKS
from host.understand.speech.room import standing_out
from host.understand.speech.weighing import Weights, fits_nothing, weigh


class Understanding(NamedTuple):
    act: Act
    was_speech: bool = False  # and not a filler or a noise
    weights: Weights | None = None


def worth_weighing(heard: Heard, now: Situation, near: float) -> bool:
    if heard.level_db - heard.noise_db < Levels.FAINTEST_DB or heard.call == 0:
        return False
    if near < Hearing.WORTH_A_SENTENCE and heard.seconds > Weighing.WORD_S and not now.sentence_owed:
        return False
    return (
        heard.seconds <= Hearing.LONGEST_COMMAND_S
        or now.owed in (Phase.RULE, Phase.STATEMENT)
        or isinstance(now.last, moves.MakeRule)
    )


def listen(heard: Heard, now: Situation, near: float) -> Understanding:
    if not worth_weighing(heard, now, near):
        return Understanding(None, was_speech=True)
    weights = weigh(heard, now, near)
    owed, total = weights.owed, weights.total
    if owed.weight > Hearing.GIVEN * total:
        act = owed.act(total - owed.weight)
    else:
        act = _likeliest_command(weights, heard, now, near)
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
            act = _likeliest_player(weights.commands, total, now) or act
        if now.owed is Phase.NAME and act is None and not now.state.question and heard.seconds > Weighing.WORD_S / 4:
            act = owed.act(total) if owed.weight > Weighing.HOPELESS * total else Remark("name-again")
        # "Acrobat" and "top hat" are in no lexicon. Ignoring one would credit the next answer to the wrong player.
        if act is None and _unknown_rhyme(weights, now):
            act = moves.Ask(Question.ANSWERED, yes=unheard_answer())
    act = sentences.reconsidered(act, weights, heard, now, near)
    if act is None and _lost_in_talk(weights, heard, now, near):
        act = moves.Ask(Question.ANSWERED, yes=unheard_answer())
    if act is None and _nearly_a_command(weights, heard, near):
        act = PUZZLED
    was_speech = weights.talk + owed.weight > weights.noise and heard.seconds > Weighing.WORD_S / 2
    return Understanding(act, was_speech, weights)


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

    def transcribe(self, names: tuple[str, ...] = ()) -> str:
        return CORRECTION.sub("", self.whole.transcribe(names))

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


def _nearly_a_command(weights: Weights, heard: Heard, near: float) -> bool:
    """Only at a quiet table: one that is chatting is left alone."""
    alone = heard.call is None and not heard.chatty and near > Hearing.WORTH_A_WORD
    return alone and sum(weights.commands.values()) > Hearing.WORTH_A_SIGN * weights.total


def _unknown_rhyme(weights: Weights, now: Situation) -> bool:
    task, evidence = now.state.task, weights.evidence
    if now.owed is not Phase.ANSWER or now.state.question or not task or not task.rhyming or not task.opening:
        return False
    return fits_nothing(evidence) and ends_in_rhyme(evidence.sound, task.opening.text)


def _likeliest_command(weights: Weights, heard: Heard, now: Situation, near: float) -> Act:
    if not weights.commands:
        return None
    intent, evidence = best(weights.commands), weights.evidence
    wording, chance = weights.wordings[intent], weights.commands[intent] / weights.total
    rival = max([*evidence.words.values(), 0 if " " in wording else Hearing.LEAST_RIVAL])
    # Amid talk, or from far off, it must fit better still.
    if (
        evidence.phrases[wording]
        < min(_least_fit(act_on(intent, now), now) / max(near, 1e-9), Hearing.BEST_FIT) * rival
    ):
        chance = min(chance, Hearing.SURE_REQUEST)
    # At a table that chats, what the host has not called for must be the very word.
    unbidden = now.allowed[intent.command] < Priors.DUE and " " not in wording and intent.command is not Command.DRAW
    if unbidden and evidence.phrases[wording] < heard.chatty * Hearing.UNBIDDEN_FIT * rival:
        return None
    if intent.command is Command.DRAW and _clearly_another_word(wording, heard, evidence):
        chance = min(chance, Hearing.SURE_REQUEST)
    sentence = " " in wording and ANYTHING not in wording and near > Levels.NEAR
    if sentence and Weighing.HOPELESS**2 < chance < Hearing.SURE_PENALTY and _written_the_same(intent, heard, now):
        chance = chance * Hearing.AGREEMENT / (chance * Hearing.AGREEMENT + 1 - chance)
    act = _command(intent, wording, chance, heard, now)
    asks = isinstance(act, Remark) or (isinstance(act, moves.Ask) and act.kind is Question.SAID)
    return None if asks and near < Hearing.WORTH_A_WORD else act


def _clearly_another_word(wording: str, heard: Heard, evidence: Evidence) -> bool:
    """A draw is so much expected that "jaw" would pass for it. In a quiet room no noise excuses that."""
    clear = heard.call is None and heard.level_db - heard.noise_db > Hearing.CLEAR_DB
    rival = max(evidence.words.values(), default=0)
    return clear and rival > Hearing.CLEAR_WORD and evidence.phrases[wording] < Hearing.POOR_FIT_CLEAR * rival


def _least_fit(act: Act, now: Situation) -> float:
    if isinstance(act, moves.Reply):
        return 0
    if not isinstance(act, PENALTIES):
        return Hearing.POOR_FIT
    return Hearing.BEST_FIT if now.owed is Phase.ANSWER and not now.state.question else Hearing.POOR_FIT_PENALTY


def _written_the_same(intent: Intent, heard: Heard, now: Situation) -> bool:
    """The decoder is at its best on a sentence, and was not told what to expect."""
    return any(
        act_on(each, now) == act_on(intent, now) for each in now.phrasebook.read(heard.sound.transcribe(), now.allowed)
    )


def _command(intent: Intent, wording: str, chance: float, heard: Heard, now: Situation) -> Act:
    act, question = act_on(intent, now), now.state.question
    if isinstance(act, moves.Reply) and question:
        favours = act.yes == question.default or not costs(question.yes if act.yes else question.no)
        if not favours and standing_out(heard) < Calls.SURE_AGAINST:  # talk is full of "yeah" and "no"
            return None
        if chance > (Hearing.SURE_REPLY if favours else Hearing.SURE_REPLY_AGAINST):
            return act
        return Remark("once-more") if chance > Hearing.WORTH_ASKING else None
    if act is None or isinstance(act, Intent | Remark | moves.Ask):
        if chance <= (Hearing.SURE_PENALTY if intent.command in FIRST_PERSON else Hearing.SURE_REQUEST):
            return None
        return _newcomer(intent, wording, heard, now) if intent.command in (Command.JOIN, Command.JOIN_AFTER) else act
    text = _read_back(intent, wording)
    said_twice = (
        question is not None and question.kind is Question.SAID and question.yes == act and chance > Hearing.SURE_REPLY
    )
    if said_twice or chance > (Hearing.SURE_PENALTY if isinstance(act, PENALTIES) else Hearing.SURE_MOVE):
        return act
    free_to_ask = question is None or question.kind is Question.SAID
    if chance > Hearing.WORTH_ASKING and free_to_ask and text not in now.tries.rejected and ANYTHING not in text:
        return moves.Ask(Question.SAID, text, yes=act)
    return None


def _likeliest_player(commands: dict[Intent, float], total: float, now: Situation) -> Act:
    """Each try adds to the last."""
    named = {intent.values[0]: weight for intent, weight in commands.items() if intent.command is Command.PICK}
    if now.state.question or sum(named.values()) < max([Weighing.HOPELESS * total, *commands.values()]) / 2:
        return None
    chances = normalised(
        {name: chance for name, chance in now.tries.add(named).items() if name not in now.tries.rejected}
    )
    if chances and chances[name := best(chances)] > Hearing.WORTH_ASKING:
        return moves.Ask(Question.SAID, name, yes=moves.Choose((name,)))
    return Remark("try-again")


def _read_back(intent: Intent, wording: str) -> str:
    if intent.command is Command.PICK:
        return intent.values[0]
    if intent.command is Command.REAL_CARD:
        return card_name(intent.values[0]).lower()
    word = usually("draw")
    return word if intent.command is Command.DRAW and word in wording.split() else wording


def _newcomer(intent: Intent, wording: str, heard: Heard, now: Situation) -> Act:
    """The name before "joins" is listened to again, among first names. It is always read back."""
    after = intent.values[0] if intent.values else None
    tail = wording.removeprefix(ANYTHING).strip()
    names = Expectation((), tuple(spoken_names()), leads=fillers("leads"), tails=((tail, 1.0),))
    player, _ = naming.guess(replace(heard.sound.weigh(names), talk=0, sound=b""), set(now.state.names))
    invite = moves.Invite(after) if now.state.started else None
    if player is None:
        return moves.Ask(Question.SAID, piece("someone-joins"), yes=invite) if invite and not heard.chatty else None
    return moves.Ask(Question.SAID, player.name, yes=naming.join(player, now.state, after), no=invite)
