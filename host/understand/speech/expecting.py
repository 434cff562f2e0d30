"""What could be said now. The ear listens for just that."""

from functools import lru_cache

from host.evidence import Expectation
from host.game.state import ROUND, Phase
from host.lang.en.names import spoken_names
from host.lang.en.phrasing import PHRASES, fillers
from host.understand import rhyming
from host.understand.commands import allowed
from host.understand.situation import Situation

REMARKS: tuple[str, ...] = tuple(PHRASES["words"]["remarks"])


@lru_cache(maxsize=1)
def expectation(now: Situation) -> Expectation:
    book, owed, task = now.phrasebook, now.owed, now.state.task
    answers: tuple[str, ...] = ()
    sounds, leads = book.sounds, fillers("leads")
    if owed is Phase.NAME:
        answers, leads = tuple(spoken_names()), _with_leads("name_leads")
    elif owed in ROUND:
        leads = _with_leads("answer_leads")
        answers = (*REMARKS, *(lead for lead, _ in leads if " " in lead), *likely_answers(now))
        if task and task.opening and task.rhyming:
            sounds += tuple(rhyming.inventions(task.opening.text).items())
    return Expectation(
        phrases=book.phrases(frozenset(allowed(now))),
        answers=answers,
        said=rhyming.unlisted(task, answers) if task and owed is Phase.ANSWER else (),
        open=owed in ROUND,
        leads=leads,
        tails=fillers("tails"),
        sounds=sounds,
        repertoire=book.repertoire,
    )


def likely_answers(now: Situation) -> tuple[str, ...]:
    """The categories that have lists, a rhyme's family, or a list's members."""
    task = now.state.task
    if now.owed is Phase.CATEGORY:
        return now.categories.names
    if now.owed not in ROUND or not task or not task.opening:
        return ()
    if task.rhyming:
        return rhyming.candidates(task.opening.text)
    return tuple(now.category.members) if now.category else ()


@lru_cache
def _with_leads(kind: str) -> tuple[tuple[str, float], ...]:
    return tuple((dict(fillers("leads")) | dict(fillers(kind))).items())
