"""A sentence as what the game is owed: a word, a category, an answer, a rule, a statement or a name."""

from dataclasses import replace

from host.game import moves
from host.lang.en import phrasing
from host.lang.en.answers import bare, is_an_outburst, is_aside, is_small_talk, names_a_thing, sounds_like_talk
from host.lang.en.crude import is_crude
from host.lang.en.gist import core_of
from host.lang.en.lexicon import lexicon
from host.lang.en.meaning import likeness
from host.lang.en.names import spoken_names
from host.lang.en.text import normalise
from host.lang.en.titles import in_title_case, is_capitalised, is_of_titles
from host.tuning import Voices, Words
from host.understand import naming
from host.understand.phrasebook import as_typed
from host.understand.plain.labels import correction
from host.understand.plain.meaning import AMBIGUOUS, BORNE_OUT, UNLIKELY, Meaning
from host.understand.plain.sentence import Sentence
from host.understand.reading import Readings, each_with, either, nats, taken
from host.understand.referee import Referee
from host.understand.situation import Situation

LONGEST_RHYME, LONGEST_MISS, LONGEST_PLAIN = 4, 2, 4  # words
HECKLES = frozenset(word for kind in ("remarks", "reactions", "heckles") for word in phrasing.PHRASES["words"][kind])
_REMARKS = phrasing.PHRASES["words"]["remarks"]
# A reading with such a feature goes by the sentence's shape alone, whatever the classifier says.
SHAPED = "shaped as "
A_LINE = SHAPED + "a first line"
IN_PASSING = "it may have been said in passing"


def takes_titles(now: Situation) -> bool:
    task = now.state.task
    return bool(task and task.opening and not task.rhyming and is_of_titles(task.opening.text))


def _also_shaped(readings: Readings, shape: str, plainly: object, doubt: str = "") -> Readings:
    return readings + [replace(each, features={SHAPED + shape: 1}).but(doubt=doubt) for each in readings if plainly]


def _in_one_clause(sentence: Sentence, core: slice) -> slice:
    """Of a core that runs over a comma, the last part that names a thing."""
    parts = [slice(max(core.start, span.start), min(core.stop, span.stop)) for span in sentence.clause_spans()]
    things = [part for part in parts if part.start < part.stop and sentence.said(part) not in HECKLES]
    return next((part for part in reversed(things) if names_a_thing(sentence.said(part))), core)


def _ruled_out(sentence: Sentence, core: slice) -> bool:
    return phrasing.RULED_OUT.search(sentence.said(slice(0, core.start))) is not None


def _word(sentence: Sentence, core: slice, now: Situation) -> Readings:
    return _named_word(sentence, core) + _first_line(sentence)


def _first_line(sentence: Sentence) -> Readings:
    """Some tables rhyme whole lines. Far more lines are only talk, unless they are in the drawer's voice."""
    last = sentence.parts[-1]
    if (
        len(sentence.parts) <= LONGEST_PLAIN
        or last.player
        or is_small_talk(last.said)
        or sounds_like_talk(sentence.text)
    ):
        return []
    return each_with(taken(moves.Open(last.said), A_LINE), fit=-nats(Voices.OWN), doubt=IN_PASSING)


def _named_word(sentence: Sentence, core: slice) -> Readings:
    if _ruled_out(sentence, core) or is_aside(sentence.text):
        return []
    word = bare(sentence.said(_in_one_clause(sentence, core))).split()
    word = word if names_a_thing(" ".join(word)) else word[-1:]
    if len(word) > LONGEST_MISS or is_aside(" ".join(word)) or word[-1] in phrasing.PHRASES["words"]["heckles"]:
        return []
    return taken(moves.Open(" ".join(dict.fromkeys(word))), AMBIGUOUS * (len(set(word)) > 1))


def _whole(sentence: Sentence, core: slice) -> slice:
    """A core that ends in mid-air, as "ways to" does, runs on to the end."""
    return slice(core.start, None) if phrasing.unfinished(sentence.said(core)) else core


def _category(sentence: Sentence, core: slice, now: Situation) -> Readings:
    plainly = phrasing.PLAINLY_A_CATEGORY.match(sentence.said()) and sentence.parts[0].said not in HECKLES
    core = slice(0, None) if plainly and len(sentence.parts) <= LONGEST_PLAIN else _whole(sentence, core)
    aside = is_aside(sentence.text) or is_aside(sentence.said(core))
    if aside or sentence.said(core) in HECKLES or _ruled_out(sentence, core):
        return []
    topic = as_typed(bare(sentence.said(core)), sentence.text).lower()
    known = now.categories.find(topic) or phrasing.PLAINLY_A_CATEGORY.match(normalise(topic))
    return _also_shaped(taken(moves.Open(topic), BORNE_OUT * bool(known)), "a category", plainly)


def _rule(sentence: Sentence, core: slice, now: Situation) -> Readings:
    if is_aside(sentence.said(core)) or all(part.player for part in sentence.parts[core]):
        return []
    core = _whole(sentence, core)
    cut_short = phrasing.PREDICATE.match(sentence.said(core))  # "okay is banned"
    whole, part = phrasing.rule_in(sentence.text), phrasing.rule_in(sentence.as_given(core))
    rule = moves.MakeRule((whole if cut_short or part.endswith(whole) else part).removesuffix("?"))
    return _also_shaped(taken(rule, "a rule is owed"), "a rule", phrasing.RULE_LIKE.search(sentence.said(core)))


def _answer(sentence: Sentence, core: slice, now: Situation) -> Readings:
    task = now.state.task
    assert task and task.opening
    referee = Referee(now)
    if phrasing.MENTIONING.search(sentence.said()) or (is_an_outburst(sentence.text) and not takes_titles(now)):
        return []
    if task.rhyming:
        instead = core_of(sentence.words, "correct") if sentence.denies_a_word else None
        if instead and not referee.rhymes(sentence.said(instead)):  # "not bears, beers"
            return correction(sentence, instead, now)
        return _rhyme(sentence, core, referee) + _verse(sentence, referee)
    return _in_a_category(sentence, core, now) + _mention(sentence, referee)


def _mention(sentence: Sentence, referee: Referee) -> Readings:
    """A line that holds one fresh member of the list: "my mum's got a Nissan". It is talk, but from whoever is up."""
    members = [said for said in map(sentence.said, _spans(sentence)) if referee.knows(said)]
    fresh = [said for said in members if not referee.rule_on(said).foul and not is_small_talk(said)]
    if len(sentence.parts) <= LONGEST_MISS or not fresh or any(said not in fresh[0] for said in members):
        return []
    return each_with(referee.judge(fresh[0]), A_LINE, fit=-nats(Voices.OWN), doubt=IN_PASSING)


def _spans(sentence: Sentence) -> list[slice]:
    """The longest first."""
    count = len(sentence.parts)
    return [slice(start, start + length) for length in range(count, 0, -1) for start in range(count - length + 1)]


def _in_a_category(sentence: Sentence, core: slice, now: Situation) -> Readings:
    task, referee = now.state.task, Referee(now)
    assert task and task.opening
    around = (sentence.said(span) for span in _spans(sentence) if span.start <= core.start and span.stop >= core.stop)
    clauses = (bare(each.said()) for each in sentence.clauses()[::-1])
    if member := next(filter(referee.knows, [*around, bare(sentence.said(core)), *clauses]), None):
        return each_with(_judged(member, sentence, referee), BORNE_OUT)
    if not takes_titles(now) and phrasing.WONDERING.search(sentence.said()):
        return []
    said = bare(sentence.said(core if takes_titles(now) else _in_one_clause(sentence, core)))
    said = said if takes_titles(now) else phrasing.LINK.sub("", said)
    denied = phrasing.NEGATOR.search(sentence.said(slice(0, core.start))) and not sentence.clauses()
    if said != bare(sentence.said()) and (denied or f" {said} " in f" {normalise(task.opening.text)} "):
        return []  # it is about the category, and not in it
    hurried = task.player in sentence.players and all(part.player for part in sentence.parts[core])
    if hurried or (said in HECKLES and not takes_titles(now)):
        return []
    if in_title_case(sentence.text) and not sentence.players:
        return _also_shaped(each_with(referee.judge(sentence.said()), BORNE_OUT), "an answer", True)
    readings = _judged(said, sentence, referee)
    if sounds_like_talk(said):
        readings = each_with(readings, "a title worded as talk" if takes_titles(now) else UNLIKELY)
    elif names_a_thing(said) and said == bare(sentence.said()):
        readings = each_with(readings, "names a thing", features={"on topic": likeness(said, task.opening.text)})
    if said != bare(sentence.said()):
        readings = each_with(readings, "a title inside a sentence" * takes_titles(now))
    if takes_titles(now) and not sentence.players:  # any line may be one, however much it reads like talk
        remark = "it may be a remark" * (is_capitalised(sentence.text) and said in _REMARKS)
        shape = "a name" if is_capitalised(sentence.text) else "a title"
        return each_with(_also_shaped(readings, shape, True, "it may be a remark"), doubt=remark)
    return _also_shaped(readings, "a lone word", len(sentence.parts) == 1 and not sentence.players)


def _judged(said: str, sentence: Sentence, referee: Referee) -> Readings:
    """Nobody drinks for a part of what they said, if the whole may be another answer."""
    ruling, whole = referee.rule_on(said), bare(sentence.said())
    if ruling.foul and whole != said and names_a_thing(whole):
        return either(ruling, referee.rule_on(whole), "only a part of it is a repeat")
    return each_with(referee.judge(said), doubt=IN_PASSING * bool(ruling.foul and whole != said))


def _rhyme(sentence: Sentence, core: slice, referee: Referee) -> Readings:
    """Of several tries the last counts. A remark may end in "that" or "you" by chance."""
    said, short = bare(sentence.said(_in_one_clause(sentence, core))), len(sentence.parts) <= LONGEST_MISS
    words = [part.said for part in sentence.parts if lexicon().zipf(part.said) < Words.FUNCTION_WORD]
    rhyming = [word for word in words if referee.rhymes(word)]
    fresh = [word for word in rhyming if not referee.rule_on(word).foul]
    if short and not fresh and referee.rhymes(sentence.said()):  # poet, "know it"
        return _also_shaped(referee.judge(sentence.said()), "a rhyme", not is_crude(sentence.said()))
    if referee.rhymes(said) and len(said.split()) <= LONGEST_RHYME and not sounds_like_talk(said):
        whole = names_a_thing(said) and len(rhyming) < 2
        return each_with(referee.judge(said if whole or not fresh else fresh[-1]), BORNE_OUT * bool(fresh))
    if fresh:
        return _also_shaped(referee.judge(fresh[-1]), "a rhyme", short and referee.rhymes(sentence.said()))
    if len(said.split()) > LONGEST_MISS or said in HECKLES or sentence.players or sounds_like_talk(said):
        return []
    readings = referee.judge(said)
    if len(readings) > 1:  # it comes near to rhyming, which few heckles do
        return each_with(readings, BORNE_OUT * (said == sentence.said()))
    return each_with(readings, "a lone miss" if len(sentence.parts) == 1 else UNLIKELY * (" " in said))


def _verse(sentence: Sentence, referee: Referee) -> Readings:
    """A whole line that ends on the rhyme. Talk does that by chance too, but mostly with its smallest words."""
    last = sentence.parts[-1]
    if len(sentence.parts) <= LONGEST_MISS or last.player or is_small_talk(last.said) or is_aside(sentence.text):
        return []
    if not referee.rhymes(last.said):
        return []
    foul, exact = referee.rule_on(last.said).foul, referee.rhymes(last.said, exactly=True)
    found = each_with(referee.judge(last.said), SHAPED + "a rhyme", BORNE_OUT * (exact and not foul))
    return each_with(found, doubt=IN_PASSING * bool(foul))


def _seat(sentence: Sentence, core: slice, now: Situation) -> Readings:
    known, rest = sentence.said(core).split()[0] in spoken_names(), slice(core.start, None)
    core = rest if set(sentence.said(rest).split()) - {"and"} <= spoken_names().keys() else core
    return taken(naming.typed(sentence.as_given(core), now), BORNE_OUT * known)


MEANINGS: dict[str, Meaning] = {
    "word": _word,
    "category": _category,
    "rule": _rule,
    "answer": _answer,
    "title": _answer,
    "statement": lambda sentence, core, now: taken(moves.Statement()),
    "seat": _seat,
}
