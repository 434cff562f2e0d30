"""How long a silence must last before what was said is taken to be all."""

from host.evidence import Heard
from host.game import moves
from host.game.state import Phase
from host.lang.en.phrasing import unfinished
from host.lang.en.replies import TURNING
from host.tuning import Segments
from host.understand.considering import consider, worth_hearing
from host.understand.reading import COMMAND, Look, Reading, Said
from host.understand.situation import Situation
from host.understand.speech.openings import LISTED_CATEGORY
from host.understand.stakes import costly

EXPECTED = {COMMAND, LISTED_CATEGORY, "rhyme", "listed answer", "repeat"}  # anything else may be the start of a remark


def closing_s(said: Said, heard: Heard, now: Situation) -> float:
    """Whatever this has the ear work out is kept, so the reply is ready when the silence has run."""
    if not worth_hearing(said, heard, now):
        return Segments.CLOSING_WORD_S
    if now.sentence_owed:
        thinking = now.owed is not Phase.NAME and unfinished(heard.sound.transcribe())
        return Segments.CLOSING_THOUGHT_S if thinking else Segments.CLOSING_SENTENCE_S
    if heard.seconds > Segments.LONGEST_WORD_S:
        return Segments.CLOSING_DOUBT_S
    decision = consider(said, now, Look.OPINION if now.owed is Phase.DRAW else Look.NONE)
    if decision.chosen.act == moves.Draw():
        return 0
    meant = decision.belief.for_the_host
    if meant and _may_be_turned(meant[0].likeliest, now):
        return Segments.CLOSING_SENTENCE_S
    reading = decision.chosen.reading
    if now.owed is Phase.NAME or (reading and EXPECTED & reading.features.keys()):
        return Segments.CLOSING_WORD_S
    return Segments.CLOSING_DOUBT_S + heard.chatty * Segments.CHATTY_DOUBT_S


def _may_be_turned(reading: Reading, now: Situation) -> bool:
    """A reply with something at stake may go on after a breath: "yeah, ... nah"."""
    act, question = reading.act, now.state.question
    if not isinstance(act, moves.Reply) or question is None or not (costly(question.yes) or costly(question.no)):
        return False
    return costly(question.yes if act.yes else question.no) or reading.words in TURNING
