"""What could be said now. The ear listens for just that."""

from functools import lru_cache

from host.evidence import Expectation
from host.game.state import ROUND, Phase
from host.lang.en.names import spoken_names
from host.lang.en.phrasing import PHRASES, fillers
from host.understand import rhyming
from host.understand.situation import Situation

REMARKS: tuple[str, ...] = tuple(PHRASES["words"]["remarks"])


def expectation(now: Situation) -> Expectation:
    book, owed, task = now.phrasebook, now.owed, now.state.task
    answers: tuple[str, ...] = ()
    sounds, leads = book.sounds, fillers("leads")
    if owed is Phase.NAME:
        answers, leads = tuple(spoken_names()), _with_leads("name_leads")
    elif owed in ROUND:
        leads = _with_leads("answer_leads")
        answers = (*REMARKS, *(lead for lead, _ in leads if " " in lead))
        if owed is Phase.CATEGORY:
            answers += now.categories.names
        elif task and task.opening and task.rhyming:
            answers += rhyming.candidates(task.opening.text)
            sounds += tuple(rhyming.inventions(task.opening.text).items())
        elif task and task.opening and (category := now.categories.find(task.opening.text)):
            answers += tuple(category.members)
    return Expectation(
        phrases=book.phrases(frozenset(now.allowed)),
        answers=answers,
        said=rhyming.unlisted(task, answers) if task and owed is Phase.ANSWER else (),
        open=owed in ROUND,
        leads=leads,
        tails=fillers("tails"),
        sounds=sounds,
        repertoire=book.repertoire,
    )


@lru_cache
def _with_leads(kind: str) -> tuple[tuple[str, float], ...]:
    return tuple((dict(fillers("leads")) | dict(fillers(kind))).items())
