"""A sound read as whatever the game is owed: a first word, a category, an answer, a name, a rule, a statement."""

from collections.abc import Callable
from typing import NamedTuple

from host.game import moves
from host.talk import naming, openings, reading
from host.talk.expecting import REMARKS
from host.talk.referee import Referee
from host.talk.situation import Act, Situation
from host.talk.tries import Tries
from host.words.answers import names_a_thing, sounds_like_talk
from host.words.evidence import Evidence, Expectation, Heard
from host.words.text import normalise

SAID_AGAIN = 0.02  # how often a question gets the word again, in place of yes or no
# Free speech sounds just like talk. When it is owed it is this much likelier, and then its words will tell.
FREE_SPEECH = 4
# An answer that no word explains, and that is long enough to be several, is written down by the decoder.
UNEXPLAINED, SHORTEST_PHRASE_S = 0.01, 0.6
SHORTEST_RULE_S, SHORTEST_STATEMENT_S = 0.5, 1.2


class Owed(NamedTuple):
    """The weight of this reading, and the act given the weight of all else."""

    weight: float
    act: Callable[[float], Act]
    likeliest: float = 0  # the weight of its single best word


def read_as_owed(
    heard: Heard, evidence: Evidence, expected: Expectation, now: Situation, near: float, tries: Tries
) -> Owed:
    question, words = now.state.question, evidence.words
    if question and question.kind not in ("said", "rhymes-with", "answered"):
        return Owed(0, lambda _: None)
    share = SAID_AGAIN if question else 1  # saying it again, in place of yes or no

    def again(_: float) -> Act:
        tries.add(words)
        return openings.first_word(tries)

    match now.owed:
        case "word":
            return Owed(share * openings.word_weight(words), again)
        case "answer":
            return _answer(heard, evidence, expected, now, near, share)
        case "category":
            names = now.categories.names
            known = openings.KNOWN_CATEGORY * sum(words.get(name, 0) for name in names) / len(names)
            weight = known + openings.word_weight(words) + _sentence(evidence)
            return Owed(share * weight, lambda _: openings.category(heard, evidence, expected, now))
        case "name":
            spelling = len(tries.rejected) >= naming.GUESSES
            weight = sum(naming.name_weights(evidence).values()) + spelling * _sentence(evidence)
            return Owed(share * weight, lambda _: naming.by_ear(heard, evidence, now.state, tries))
        case "rule" if heard.seconds >= SHORTEST_RULE_S:
            return Owed(share * _sentence(evidence), lambda _: _rule(heard))
        case "statement" if heard.seconds >= SHORTEST_STATEMENT_S:
            return Owed(share * _sentence(evidence), lambda _: _statement(heard, now, tries))
    return Owed(0, lambda _: None)


def _sentence(evidence: Evidence) -> float:
    return FREE_SPEECH * evidence.talk * (evidence.talk > evidence.noise)


def _answer(heard: Heard, evidence: Evidence, expected: Expectation, now: Situation, near: float, share: float) -> Owed:
    referee, task = Referee(now), now.state.task
    assert task
    fits = {word: fit for word, fit in evidence.words.items() if word not in REMARKS or referee.accepts(word)}
    hearing = referee.weigh(fits)
    unexplained = hearing.weight < UNEXPLAINED * evidence.talk and evidence.noise < evidence.talk
    if task.rule == "categories" and unexplained and heard.seconds > SHORTEST_PHRASE_S and near > 0.5:

        def written_down(doubt: float) -> Act:
            written = openings.free_text(heard, expected)
            if written is None or written[1] < evidence.talk or not names_a_thing(written[0]):
                return None
            return referee.decide(referee.weigh(fits | dict([written]), free=written[0]), UNEXPLAINED * evidence.talk)

        return Owed(share * referee.unlisted_share * _sentence(evidence), written_down)
    return Owed(share * hearing.weight, lambda doubt: referee.decide(hearing, doubt / share), share * hearing.likeliest)


def _rule(heard: Heard) -> Act:
    text = heard.transcribe().strip(" .,")
    if text and sounds_like_talk(text) and len(normalise(text).split()) < 4:
        return None
    return moves.MakeRule(reading.rule_in(text) or "a rule that I could not write down", heard.keep())


def _statement(heard: Heard, now: Situation, tries: Tries) -> Act:
    text = heard.transcribe()
    return reading.given(text, now, tries) if "ever" in text.lower() else None
