"""A sentence as what the game is owed: a word, a category, an answer, a rule, a statement or a name."""

from host.game import moves
from host.game.moves import Question
from host.game.state import Phase
from host.lang.en import phrasing
from host.lang.en.answers import bare, is_aside, names_a_thing, sounds_like_talk
from host.lang.en.crude import is_crude
from host.lang.en.gist import core_of
from host.lang.en.lexicon import lexicon
from host.lang.en.meaning import likeness
from host.lang.en.names import spoken_names
from host.lang.en.rhyme import rhymes
from host.lang.en.text import normalise
from host.lang.en.titles import in_title_case, is_of_titles
from host.tuning import Plain, Words
from host.understand import naming
from host.understand.phrasebook import as_typed
from host.understand.plain.labels import Meaning, Meant, correction
from host.understand.plain.sentence import Sentence
from host.understand.referee import Referee
from host.understand.situation import Situation

LONGEST_RHYME, LONGEST_MISS, LONGEST_PLAIN = 4, 2, 4  # words
HECKLES = frozenset(word for kind in ("remarks", "reactions", "heckles") for word in phrasing.PHRASES["words"][kind])


def takes_titles(now: Situation) -> bool:
    task = now.state.task
    return bool(task and task.opening and not task.rhyming and is_of_titles(task.opening.text))


def may_be_an_answer(sentence: Sentence, now: Situation) -> bool:
    """However much it reads like talk: any line may be a title, and a word or two may rhyme, or name a shop."""
    task, said = now.state.task, sentence.said()
    if now.owed is not Phase.ANSWER or now.state.question or not task or sentence.players:
        return False
    if task.rhyming:
        return len(sentence.parts) <= LONGEST_MISS and Referee(now).rhymes(said) and not is_crude(said)
    return takes_titles(now) or (len(sentence.parts) == 1 and said not in HECKLES)


def _in_one_clause(sentence: Sentence, core: slice) -> slice:
    """Of a core that runs over a comma, the last part that names a thing."""
    parts = [slice(max(core.start, span.start), min(core.stop, span.stop)) for span in sentence.clause_spans()]
    things = [part for part in parts if part.start < part.stop and sentence.said(part) not in HECKLES]
    return next((part for part in reversed(things) if names_a_thing(sentence.said(part))), core)


def _ruled_out(sentence: Sentence, core: slice) -> bool:
    return phrasing.RULED_OUT.search(sentence.said(slice(0, core.start))) is not None


def _word(sentence: Sentence, core: slice, now: Situation) -> Meant:
    if _ruled_out(sentence, core):
        return Meant()
    word = bare(sentence.said(_in_one_clause(sentence, core))).split()
    word = word if names_a_thing(" ".join(word)) else word[-1:]
    if len(word) > LONGEST_MISS or is_aside(" ".join(word)) or word[-1] in phrasing.PHRASES["words"]["heckles"]:
        return Meant()
    return Meant(moves.Open(" ".join(dict.fromkeys(word))), 1 if len(set(word)) == 1 else Plain.AMBIGUOUS)


def _whole(sentence: Sentence, core: slice) -> slice:
    """A core that ends in mid-air, as "ways to" does, runs on to the end."""
    return slice(core.start, None) if phrasing.unfinished(sentence.said(core)) else core


def _category(sentence: Sentence, core: slice, now: Situation) -> Meant:
    plainly = phrasing.PLAINLY_A_CATEGORY.match(sentence.said()) and sentence.parts[0].said not in HECKLES
    core = slice(0, None) if plainly and len(sentence.parts) <= LONGEST_PLAIN else _whole(sentence, core)
    if is_aside(sentence.said(core)) or sentence.said(core) in HECKLES or _ruled_out(sentence, core):
        return Meant()
    topic = as_typed(bare(sentence.said(core)), sentence.text).lower()
    known = now.categories.find(topic) or phrasing.PLAINLY_A_CATEGORY.match(normalise(topic))
    return Meant(moves.Open(topic), Plain.KNOWN if known else 1, Plain.CATEGORY_LIKE * bool(plainly))


def _rule(sentence: Sentence, core: slice, now: Situation) -> Meant:
    if is_aside(sentence.said(core)) or all(part.player for part in sentence.parts[core]):
        return Meant()
    core = _whole(sentence, core)
    cut_short = phrasing.PREDICATE.match(sentence.said(core))  # "okay is banned"
    whole, part = phrasing.rule_in(sentence.text), phrasing.rule_in(sentence.as_given(core))
    rule = moves.MakeRule((whole if cut_short or part.endswith(whole) else part).removesuffix("?"))
    return Meant(rule, Plain.TIMELY, Plain.RULE_LIKE * bool(phrasing.RULE_LIKE.search(sentence.said(core))))


def _answer(sentence: Sentence, core: slice, now: Situation) -> Meant:
    task = now.state.task
    assert task and task.opening
    referee = Referee(now)
    if task.rhyming:
        instead = core_of(sentence.words, "correct") if sentence.denies_a_word else None
        if instead and not referee.rhymes(sentence.said(instead)):  # "not bears, beers"
            return correction(sentence, instead, now)
        return _rhyme(sentence, core, referee, task.opening.text)
    count = len(sentence.parts)
    spans = [slice(start, start + length) for length in range(count, 0, -1) for start in range(count - length + 1)]
    overlapping = (span for span in spans if span.start <= core.start and span.stop >= core.stop)
    if member := next(filter(referee.knows, [*map(sentence.said, overlapping), bare(sentence.said(core))]), None):
        return Meant(_judged(member, sentence, referee), Plain.KNOWN)
    said = bare(sentence.said(core if takes_titles(now) else _in_one_clause(sentence, core)))
    hurried = task.player in sentence.players and all(part.player for part in sentence.parts[core])
    if hurried or (said in HECKLES and not takes_titles(now)):
        return Meant()
    if in_title_case(sentence.text) and not sentence.players:
        return Meant(referee.judge(sentence.said()), Plain.KNOWN, Plain.WORTH_ASKING)
    if sounds_like_talk(said):
        weight = 1 if takes_titles(now) else Plain.UNLIKELY
    elif names_a_thing(said) and said == bare(sentence.said()):
        weight = Plain.KNOWN if likeness(said, task.opening.text) > Plain.ON_TOPIC else Plain.TIMELY
    else:
        weight = 1
    return Meant(_judged(said, sentence, referee), weight)


def _judged(said: str, sentence: Sentence, referee: Referee) -> moves.Answer | moves.Ask:
    """Nobody drinks for a part of what they said, if the whole may be another answer."""
    ruling, whole = referee.judge(said), bare(sentence.said())
    if isinstance(ruling, moves.Answer) and ruling.foul and whole != said and names_a_thing(whole):
        return moves.Ask(Question.REPEAT, yes=ruling, no=referee.rule_on(whole))
    return ruling


def _rhyme(sentence: Sentence, core: slice, referee: Referee, topic: str) -> Meant:
    """Of several tries the last counts. A remark may end in "that" or "you" by chance."""
    said = bare(sentence.said(_in_one_clause(sentence, core)))
    words = [part.said for part in sentence.parts if lexicon().zipf(part.said) < Words.FUNCTION_WORD]
    rhyming = [word for word in words if referee.rhymes(word)]
    fresh = [word for word in rhyming if not referee.rule_on(word).foul]
    if fresh and bare(" ".join(p.said for p in sentence.parts if not is_crude(p.said))) == fresh[-1]:  # and an oath
        return Meant(referee.judge(fresh[-1]), Plain.KNOWN, Plain.WORTH_ASKING)
    if len(sentence.parts) <= LONGEST_MISS and not fresh and referee.rhymes(sentence.said()):  # poet, "know it"
        return Meant(referee.judge(sentence.said()), 1, 2 * Plain.TITLE_LIKE)
    if referee.rhymes(said) and len(said.split()) <= LONGEST_RHYME and not sounds_like_talk(said):
        whole = names_a_thing(said) and len(rhyming) < 2
        return Meant(referee.judge(said if whole or not fresh else fresh[-1]), Plain.KNOWN if fresh else 1)
    if fresh:
        return Meant(referee.judge(fresh[-1]), 1, 2 * Plain.TITLE_LIKE)
    if len(said.split()) > LONGEST_MISS or said in HECKLES or sentence.players or sounds_like_talk(said):
        return Meant()
    ruling = referee.judge(said)
    if said == sentence.said() and (said[-3:] == topic[-3:] or rhymes(said, topic, False)):  # no heckle is so like one
        return Meant(ruling, Plain.KNOWN, Plain.WORTH_ASKING)
    if isinstance(ruling, moves.Ask):  # it comes near to rhyming, which few heckles do
        return Meant(ruling, Plain.KNOWN if sentence.said() == said else 1)
    return Meant(ruling, Plain.TIMELY if len(sentence.parts) == 1 else 1 if " " not in said else Plain.UNLIKELY)


def _seat(sentence: Sentence, core: slice, now: Situation) -> Meant:
    known, rest = sentence.said(core).split()[0] in spoken_names(), slice(core.start, None)
    core = rest if set(sentence.said(rest).split()) - {"and"} <= spoken_names().keys() else core
    return Meant(naming.typed(sentence.as_given(core), now), Plain.KNOWN if known else 1)


MEANINGS: dict[str, Meaning] = {
    "word": _word,
    "category": _category,
    "rule": _rule,
    "answer": _answer,
    "title": _answer,
    "statement": lambda sentence, core, now: Meant(moves.Statement()),
    "seat": _seat,
}
