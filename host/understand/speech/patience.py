"""How long a silence must last before what was said is taken to be all."""

from collections.abc import Callable

from host.evidence import Heard
from host.game import moves
from host.game.state import Phase
from host.lang.en.phrasing import unfinished
from host.lang.en.replies import TURNING
from host.tuning import Looks, Segments
from host.understand.considering import consider, worth_hearing
from host.understand.decide import Decision, Way
from host.understand.reading import COMMAND, Look, Reading, Said
from host.understand.rethought import ABOUT_A_SEAT
from host.understand.situation import Situation
from host.understand.speech.openings import LISTED_CATEGORY
from host.understand.stakes import costly

EXPECTED = {COMMAND, LISTED_CATEGORY, "rhyme", "listed answer", "repeat"}  # anything else may be the start of a remark


def limits_s(seconds: float, sentence_owed: bool) -> tuple[float, float]:
    """The silence at which `closing_s` is worth asking, since a sentence has breaths; and the most that it can give."""
    if sentence_owed:
        return Segments.CLOSING_SENTENCE_S - Segments.HEAD_START_S, Segments.CLOSING_THOUGHT_S
    is_sentence = seconds > Segments.LONGEST_WORD_S
    return is_sentence * (Segments.CLOSING_DOUBT_S - Segments.HEAD_START_S), Segments.CLOSING_SENTENCE_S


def closing_s(said: Said, heard: Heard, now: Situation, affordable: Callable[[], Look]) -> float:
    """Whatever this has the ear work out is kept, so the reply is ready when the silence has run."""
    if not worth_hearing(said, heard, now):
        return Segments.CLOSING_WORD_S
    if now.sentence_owed:
        thinking = now.owed is not Phase.NAME and unfinished(heard.sound.transcribe())
        return Segments.CLOSING_THOUGHT_S if thinking else Segments.CLOSING_SENTENCE_S
    if heard.seconds > Segments.LONGEST_WORD_S:
        return Segments.CLOSING_DOUBT_S
    decision = consider(said, now, lambda: affordable() & Look.OPINION if now.owed is Phase.DRAW else Look.NONE)
    if decision.chosen.act == moves.Draw():
        return 0
    meant = decision.belief.for_the_host
    if meant and _may_be_turned(meant[0].likeliest, now):
        return Segments.CLOSING_SENTENCE_S
    reading = decision.chosen.reading
    if now.owed is Phase.NAME or (reading and EXPECTED & reading.features.keys()):
        return Segments.CLOSING_WORD_S
    return Segments.CLOSING_DOUBT_S + heard.chatty * Segments.CHATTY_DOUBT_S


def is_plain(decision: Decision) -> bool:
    """Whether a call may be taken before it has surely ended: it is expected, sure, and cheap to put right."""
    chosen = decision.chosen
    if chosen.way is not Way.ACT or not chosen.reading or chosen.cost > Looks.SETTLED or decision.wanted:
        return False
    cheap = isinstance(chosen.act, moves.Draw | moves.Answer) and not costly(chosen.act)
    return cheap and bool(EXPECTED & chosen.reading.features.keys())


def _may_be_turned(reading: Reading, now: Situation) -> bool:
    """What has something at stake may go on after a breath: "yeah, ... nah", "Ben was last, ... sorry, Cy"."""
    act, question = reading.act, now.state.question
    if isinstance(act, moves.Report | ABOUT_A_SEAT) and COMMAND in reading.features:
        return " " in reading.words
    if not isinstance(act, moves.Reply) or question is None or not (costly(question.yes) or costly(question.no)):
        return False
    return costly(question.yes if act.yes else question.no) or reading.words in TURNING
