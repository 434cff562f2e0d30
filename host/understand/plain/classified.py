"""Reads a sentence that the phrasebook lacks: one reading for each label that the classifier finds likely."""

from collections.abc import Mapping

from host.game import moves
from host.game.moves import Question
from host.game.state import Phase
from host.lang.en.gist import TALK, Moment, core_of, gist
from host.lang.en.phrasing import ENQUIRY, HEDGED, PUT_TO_OTHERS
from host.tuning import Plain
from host.understand.plain import given, replies
from host.understand.plain.labels import MEANINGS
from host.understand.plain.sentence import Sentence, sentence_in
from host.understand.reading import Act, Intent, Reading, Readings, each_with, nats
from host.understand.situation import Situation
from host.understand.stakes import costly

PLAIN, CLASSIFIER = "plain words", "classifier"
IN_ANOTHER_CLAUSE = "the player is named in another clause"
_OWNING_UP = tuple(map(Intent, ("i-was-last", "i-broke-rule", "i-answered")))


def moment_of(now: Situation) -> Moment:
    """Apart from a pause, and from a question that what is owed may answer."""
    if now.state.table_referees or now.awaited in (Phase.DRAW, Phase.NOTHING) or now.state.asks(Question.BROKE_RULE):
        return Moment.CARD
    if now.awaited is Phase.YES_NO:
        return Moment.QUESTION
    return Moment.TITLE if now.awaited is Phase.ANSWER and given.takes_titles(now) else Moment(now.awaited)


def classified(text: str, moment: Moment, now: Situation) -> tuple[Readings, float]:
    """Also the chance that is left over: of talk, and of labels that mean nothing now."""
    if len(text) > Plain.MOST_LETTERS:
        return [], 1
    sentence = sentence_in(text, now)
    if not 0 < len(sentence.parts) <= Plain.MOST_WORDS:
        return [], 1
    chances, clauses = gist(sentence.words, moment), _by_clause(sentence, moment)
    meanings = MEANINGS | (replies.MEANINGS if moment is Moment.QUESTION else given.MEANINGS)
    readings, left = [], 0.0
    for label, chance in chances.items():
        found: Readings = []
        if label != TALK and (chance > Plain.NEGLIGIBLE or label in given.MEANINGS):
            core = sentence.widened(core_of(sentence.words, label))
            found = _reported(meanings[label](sentence, core, now), sentence)
            if label in clauses and len(clauses[label].players) == 1 and _blames_one_of_several(found, sentence):
                found = _reported(meanings[label](clauses[label], slice(None), now), sentence)
            elif _may_blame_a_stranger(sentence):
                found = [each.but(doubt=IN_ANOTHER_CLAUSE * costly(each.act)) for each in found]
        by_label = [each for each in found if not _is_shaped(each)]
        by_itself = gist(clauses[label].words, moment)[label] if label in clauses else 0
        features = {CLASSIFIER: nats(chance), f"label: {label}": 1, "one clause says it": by_itself}
        readings += each_with(by_label, PLAIN, fit=nats(chance), features=features)
        readings += each_with(filter(_is_shaped, found), PLAIN)
        left += 0 if by_label else chance
    return readings, left


def talk(chance: float) -> Reading:
    return Reading(None, nats(chance), {CLASSIFIER: nats(chance)})


def _by_clause(sentence: Sentence, moment: Moment) -> Mapping[str, Sentence]:
    """The clause that most plainly says each label. The rest may be a reason, a joke, or who is being spoken to."""
    clauses = (each for each in sentence.clauses() if not all(part.player for part in each.parts))
    tops = [(*max(gist(clause.words, moment).items(), key=lambda pair: pair[1]), clause) for clause in clauses]
    return {label: clause for label, _, clause in sorted(tops, key=lambda top: top[1])}


def _blames_one_of_several(readings: Readings, sentence: Sentence) -> bool:
    """As may "Ann beat Ben by a mile, so Ben drinks"."""
    blames = any(isinstance(each.act, moves.Report) and len(each.act.players) == 1 for each in readings)
    return blames and len(sentence.meant()) > 1


def _may_blame_a_stranger(sentence: Sentence) -> bool:
    """As "Ben's excused, so Dad was last" does."""
    later = (each.as_given(slice(None)).split()[1:] for each in sentence.clauses()[1:] if not each.players)
    return any(word.istitle() and word.isalpha() and word != "I" for words in later for word in words)


def _reported(readings: Readings, sentence: Sentence) -> Readings:
    """What nearly happened is no report, and a question convicts nobody and answers nothing."""
    said = sentence.said()
    asked, to_others = bool(ENQUIRY.match(said)), PUT_TO_OTHERS.match(said) and sentence.text.endswith("?")
    return [
        each.but(doubt="it was put as a question" * (asked and _blames(each.act)))
        for each in readings
        if each.act is not None
        and not (_blames(each.act) and HEDGED.search(said))
        and not (to_others and isinstance(each.act, moves.Reply | moves.UseCards))
    ]


def _blames(act: Act) -> bool:
    return isinstance(act, moves.Report) or act in _OWNING_UP


def _is_shaped(reading: Reading) -> bool:
    return any(name.startswith(given.SHAPED) for name in reading.features)
