"""What each label means while the host has a question open. A refusal is never a yes."""

from collections.abc import Mapping

from host.game import moves
from host.game.moves import Question
from host.lang.en.phrasing import SCOFFING
from host.lang.en.replies import leaning
from host.understand.plain.labels import MEANINGS as OTHERWISE
from host.understand.plain.meaning import BORNE_OUT, Meaning
from host.understand.plain.sentence import Sentence
from host.understand.reading import Readings, taken
from host.understand.situation import Situation

# The reply that spares a player, to each question that is about one.
LENIENT = {
    Question.FITS: True, Question.RHYMES: True, Question.OVERTURN: True, Question.ANSWERED: True,
    Question.REPEAT: False,
}  # fmt: skip
HARSH = {kind: not yes for kind, yes in LENIENT.items()}
PLAYING_ON = {
    Question.END_GAME: False, Question.NEW_GAME: False, Question.TOO_FEW: False, Question.RESUME: True,
    Question.SAME_PLAYERS: True,
}  # fmt: skip


def _said(yes: bool) -> Meaning:
    """The words themselves outrank the classifier, which is weak on "not"."""

    def meaning(sentence: Sentence, core: slice, now: Situation) -> Readings:
        leans = leaning(sentence.said())
        plainly = leans == yes and (yes or not sentence.clauses()[2:])  # a "no" may lead up to anything
        return taken(moves.Reply(yes) if leans in (yes, None) else None, BORNE_OUT * plainly)

    return meaning


def _implies(replies: Mapping[Question, bool]) -> Meaning:
    def meaning(sentence: Sentence, core: slice, now: Situation) -> Readings:
        question = now.state.question
        implied = question and question.kind in replies and not SCOFFING.search(sentence.said())
        return taken(moves.Reply(replies[question.kind]) if question and implied else None)

    return meaning


def _agrees(label: str) -> Meaning:
    """An "end it" is a yes to "End the game?", and "no, don't end it" is none."""

    def meaning(sentence: Sentence, core: slice, now: Situation) -> Readings:
        denied = leaning(sentence.said()) is False
        return [
            each for each in OTHERWISE[label](sentence, core, now) if not (denied and each.act == moves.Reply(True))
        ]

    return meaning


MEANINGS: dict[str, Meaning] = {
    "yes": _said(True),
    "no": _said(False),
    "cancel": _implies({kind: False for kind in Question if kind not in LENIENT} | LENIENT),
    "allow": _implies(LENIENT),
    "challenge": _implies({Question.FITS: False, Question.RHYMES: False, Question.OVERTURN: False}),
    "that-repeats": _implies({Question.REPEAT: True, Question.FITS: False}),
    "punish": _implies(HARSH),
    "drink": _implies(HARSH),
    "resume": _implies(PLAYING_ON | {Question.FITS: True, Question.RHYMES: True, Question.REPEAT: False}),
    "end-game": _agrees("end-game"),
    "new-game": _agrees("new-game"),
}
