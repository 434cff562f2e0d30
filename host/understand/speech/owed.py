"""Reads a sound as whatever the game is owed, and as something for the host that cannot be made out."""

from dataclasses import replace

from msgspec.structs import replace as amended

from host.evidence import Evidence, Heard
from host.game import moves
from host.game.moves import Question
from host.game.state import Phase
from host.lang.en.rhyme import ends_in_rhyme, rime
from host.understand.plain.given import HECKLES
from host.understand.reading import UNCLEAR, Reading, Readings, nats
from host.understand.referee import Referee, unheard_answer
from host.understand.situation import Situation
from host.understand.speech import names, openings, talk
from host.understand.speech.expecting import REMARKS

NOT_MADE_OUT = "not made out"


def readings(heard: Heard, evidence: Evidence, now: Situation) -> Readings:
    question = now.state.question
    lost = Reading(UNCLEAR, nats(evidence.talk), {NOT_MADE_OUT: 1, **talk.unlisted(NOT_MADE_OUT, heard, evidence, now)})
    if question and question.kind not in (Question.SAID, Question.RHYMES_WITH, Question.ANSWERED, Question.CALL_YOU):
        return [lost]
    found = [lost]
    match now.owed:
        case Phase.WORD:
            found += _first_words(heard, evidence, now)
        case Phase.CATEGORY:
            found += openings.categories(heard, evidence, now)
        case Phase.NAME:
            found += names.readings(heard, evidence, now)
        case Phase.ANSWER:
            found = [*_answers(heard, evidence, now), lost if question else _lost_answer(lost, evidence, now)]
    return [each.but("in place of a reply" * bool(question and each is not lost)) for each in found]


def _first_words(heard: Heard, evidence: Evidence, now: Situation) -> Readings:
    found = openings.first_words(now.tries.lent_to(openings.weighted(evidence.words)), now)
    left = {word: fit for word, fit in evidence.words.items() if rime(word) not in set(map(rime, now.tries.rejected))}
    rivals = replace(evidence, words=left)
    return [
        each.but(features=talk.closeness("opening", left[each.words], heard, rivals)) if each.words else each
        for each in found
    ]


def _answers(heard: Heard, evidence: Evidence, now: Situation) -> Readings:
    referee = Referee(now)
    fits = {word: fit for word, fit in evidence.words.items() if word not in REMARKS or referee.accepts(word)}
    found = []
    for each in referee.hear(fits):
        answer = each.act
        assert isinstance(answer, moves.Answer)
        fit = max(evidence.words.get(word, 0) for word, _ in (*answer.heard, (each.words, 1)))
        if answer.sure and fit < max(evidence.words.values()) / 2:  # the list has chosen it, and not the sound
            each = replace(each, act=amended(answer, sure=False))
        if answer.foul == "no-rhyme" and each.words in HECKLES:  # a "dude" is no miss
            each = replace(each, act=None)
        elif answer.foul:
            each = each.but(doubt="amid talk it may be anybody's word" * (heard.call is not None))
        quiet = {"answer: the table is quiet": 1 - heard.talking}
        found += [each.but(features={**talk.closeness("answer", fit, heard, evidence), **quiet})]
    return found


def _lost_answer(lost: Reading, evidence: Evidence, now: Situation) -> Reading:
    """No lexicon has "top hat". To ignore it would credit the next answer to the wrong player."""
    task = now.state.task
    assert task and task.opening
    rhymes = task.rhyming and ends_in_rhyme(evidence.sound, task.opening.text)
    return replace(lost, act=unheard_answer()).but("lost answer", "lost answer: rhymes" * rhymes, doubt=NOT_MADE_OUT)
