"""How long a silence must last before what was said is taken to be all."""

from host.evidence import Heard
from host.game import moves
from host.game.state import ROUND, Phase
from host.lang.en.phrasing import unfinished
from host.lang.en.replies import TURNING
from host.tuning import Hearing, Segments, Sentences, Weighing
from host.understand.acts import costs
from host.understand.commands import act_on
from host.understand.odds import best
from host.understand.situation import Situation
from host.understand.speech.expecting import REMARKS, expectation
from host.understand.speech.listening import listen, worth_weighing
from host.understand.speech.transcribed import drafts
from host.understand.speech.weighing import weigh


def closing_s(heard: Heard, now: Situation, near: float) -> float:
    """Whatever this has the ear work out is kept, so the reply is ready when the silence has run."""
    if not worth_weighing(heard, now, near):
        return Segments.CLOSING_WORD_S
    if now.sentence_owed:
        thinking = now.owed is not Phase.NAME and unfinished(heard.sound.transcribe())
        return Segments.CLOSING_THOUGHT_S if thinking else Segments.CLOSING_SENTENCE_S
    if heard.seconds > Segments.LONGEST_WORD_S:
        return Segments.CLOSING_DOUBT_S
    if now.owed is Phase.DRAW and listen(heard, now, near).act == moves.Draw():
        return 0
    if _may_be_turned(heard, now, near):
        return Segments.CLOSING_SENTENCE_S
    expected = expectation(now)
    evidence = heard.sound.weigh(expected)
    fits = [fit for text, fit in evidence.phrases.items() if text in expected.phrases and not now.round_takes(text)]
    if now.owed in ROUND:
        likely = {*expected.answers, *expected.said} - set(REMARKS)
        fits += [fit for word, fit in evidence.words.items() if word in likely]
    least = max(
        Segments.PROMPT_FIT, heard.chatty * Segments.PROMPT_FIT_CHATTY * max(evidence.words.values(), default=0)
    )
    prompt = now.owed is Phase.NAME or max(fits, default=0) > least
    return Segments.CLOSING_WORD_S if prompt else Segments.CLOSING_DOUBT_S + heard.chatty * Segments.CHATTY_DOUBT_S


def _may_be_turned(heard: Heard, now: Situation, near: float) -> bool:
    """A reply with something at stake may go on after a breath: "yeah, ... nah"."""
    question = now.state.question
    if question is None or not (costs(question.yes) or costs(question.no)):
        return False
    weights = weigh(heard, now, near)
    if not weights.commands or not isinstance(act := act_on(intent := best(weights.commands), now), moves.Reply):
        return False
    return costs(question.yes if act.yes else question.no) or weights.wordings[intent] in TURNING


def read_ahead(heard: Heard, now: Situation, near: float) -> None:
    """Has a sentence written down while the silence runs. At a chatty table that would be done at every breath."""
    if heard.seconds > Weighing.WORD_S and near > Hearing.WORTH_A_WORD and worth_weighing(heard, now, near):
        weights = weigh(heard, now, near)
        if weights.talk > Hearing.WORTH_ASKING / 2 * weights.total and heard.seconds < Sentences.LONGEST_AT_QUIET_S:
            drafts(heard, now)
