"""A sound read as whatever the game is owed: a first word, a category, an answer, a name, a rule, a statement."""

from collections.abc import Callable
from typing import NamedTuple

from host.evidence import Evidence, Expectation, Heard
from host.game import moves
from host.game.moves import Question
from host.game.state import Phase
from host.lang.en.answers import names_a_thing, sounds_like_talk
from host.lang.en.phrasing import STATEMENT, rule_in
from host.lang.en.script import piece
from host.lang.en.text import normalise
from host.tuning import Hearing, Heckles, Levels, Names, Openings, Weighing
from host.understand import naming, outright
from host.understand.commands import Act
from host.understand.referee import Referee, unheard_answer
from host.understand.situation import Situation
from host.understand.speech import openings
from host.understand.speech.expecting import REMARKS
from host.understand.speech.room import standing_out


class Owed(NamedTuple):
    """The weight of this reading, and the act given the weight of all else."""

    weight: float
    act: Callable[[float], Act]
    likeliest: float = 0  # the weight of its single best word


def read_as_owed(heard: Heard, evidence: Evidence, expected: Expectation, now: Situation, near: float) -> Owed:
    question, words = now.state.question, evidence.words
    if question and question.kind not in (Question.SAID, Question.RHYMES_WITH, Question.ANSWERED):
        return Owed(0, lambda _: None)
    share = Hearing.SAID_AGAIN if question else 1  # saying it again, in place of yes or no
    if question and question.kind is Question.ANSWERED and question.yes != unheard_answer():
        share = Heckles.ANSWER_INSTEAD

    def again(_: float) -> Act:
        now.tries.add(words)
        act = openings.first_word(now.tries)
        addressed = isinstance(act, moves.Open) and act.topic in now.phrasebook.names
        return moves.Ask(Question.SAID, act.topic, yes=act) if addressed and isinstance(act, moves.Open) else act

    match now.owed:
        case Phase.WORD:
            return Owed(share * openings.word_weight(words), again)
        case Phase.ANSWER:
            return _answer(heard, evidence, expected, now, near, share)
        case Phase.CATEGORY:
            names = now.categories.names
            known = Openings.KNOWN_CATEGORY * sum(words.get(name, 0) for name in names) / len(names)
            weight = known + openings.word_weight(words) + _sentence(evidence)
            return Owed(share * weight, lambda _: openings.category(heard, evidence, expected, now))
        case Phase.NAME:
            spelling = len(now.tries.rejected) >= Names.GUESSES
            weight = sum(naming.name_weights(evidence).values()) + spelling * _sentence(evidence)
            return Owed(share * weight, lambda _: naming.by_ear(heard, evidence, now))
        case Phase.RULE if heard.seconds >= Hearing.SHORTEST_RULE_S:
            return Owed(share * _sentence(evidence), lambda _: _rule(heard))
        case Phase.STATEMENT if heard.seconds >= Hearing.SHORTEST_STATEMENT_S:
            return Owed(share * _sentence(evidence), lambda _: _statement(heard, now))
    return Owed(0, lambda _: None)


def _sentence(evidence: Evidence) -> float:
    return Hearing.FREE_SPEECH * evidence.talk * (evidence.talk > evidence.noise)


def _answer(heard: Heard, evidence: Evidence, expected: Expectation, now: Situation, near: float, share: float) -> Owed:
    referee, task = Referee(now), now.state.task
    assert task
    fits = {word: fit for word, fit in evidence.words.items() if word not in REMARKS or referee.accepts(word)}
    split = referee.weigh(fits)
    amid_talk = heard.call is not None
    unexplained = split.weight < Hearing.UNEXPLAINED * evidence.talk and evidence.noise < evidence.talk
    if not task.rhyming and unexplained and heard.seconds > Hearing.SHORTEST_PHRASE_S and near > Levels.NEAR:

        def written_down(doubt: float) -> Act:
            written = openings.free_text(heard, expected)
            if written is None or written[1] < evidence.talk or not names_a_thing(written[0]):
                return None
            if heard.chatty and len(written[0].split()) > Hearing.LONGEST_AT_CHATTY:
                return None
            return referee.decide(
                referee.weigh(fits | dict([written]), free=written[0]), Hearing.UNEXPLAINED * evidence.talk
            )

        return Owed(share * referee.unlisted_share * _sentence(evidence), written_down)

    def decide(doubt: float) -> Act:
        """Amid talk it may have been anybody's word, so a foul is never sure."""
        return referee.decide(split, split.weight if amid_talk else doubt / share)

    weight = split.weight
    if heard.chatty:  # some expected word is a little like any scrap of talk, so it must be much like this one
        best = max([*evidence.words.values(), Hearing.LEAST_RIVAL])
        distrust = heard.chatty * Weighing.DISTRUST_CHATTY / max(standing_out(heard), 1) ** 0.5
        weight = referee.weigh({word: fit * (fit / best) ** distrust for word, fit in fits.items()}).weight
    return Owed(share * weight, decide, share * split.likeliest)


def _rule(heard: Heard) -> Act:
    text = heard.sound.transcribe().strip(" .,")
    if text and sounds_like_talk(text) and len(normalise(text).split()) < 4:
        return None
    return moves.MakeRule(rule_in(text) or piece("unheard-rule"), heard.sound.keep())


def _statement(heard: Heard, now: Situation) -> Act:
    text = heard.sound.transcribe()
    return outright.given(text, now) if STATEMENT.search(normalise(text)) else None
