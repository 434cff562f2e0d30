"""Reads a sentence whose speaker changed their mind, by what they came to."""

from collections.abc import Callable

from msgspec.structs import replace

from host.game import moves
from host.game.state import ROUND, Phase
from host.lang.en.answers import is_aside
from host.lang.en.grammar import possessive
from host.lang.en.second_thoughts import WITHDRAWN, another_name, broke_off, fresh_start, turned_to
from host.lang.en.text import normalise
from host.understand.belief import weigh
from host.understand.plain.sentence import Sentence, sentence_in
from host.understand.reading import Intent, Reading, Readings, each_with, taken
from host.understand.situation import Situation
from host.understand.transcript import in_words

ABOUT_A_SEAT = moves.Away | moves.Back | moves.Leave | moves.Water | moves.First


def readings(text: str, now: Situation, read: Callable[[str, Situation], Readings]) -> Readings:
    """None, if they did not."""
    sentence = sentence_in(text, now)
    if turned := another_name(sentence.words):
        before, name = Sentence(text, sentence.parts[: turned[0]]), sentence.parts[turned[1]].player
        if len(before.players) == 1:
            return read(_with(name, before), now)
        if not before.parts and isinstance(now.last, ABOUT_A_SEAT) and name != now.last.player:
            return taken(Intent("correct", (in_words(replace(now.last, player=name), ""),)))
    if len(sentence.players) > 1 and (place := turned_to(sentence.words)) and not turned:
        first = next(n for n, part in enumerate(sentence.parts) if part.player)
        opening = next(span for span in (*sentence.clause_spans(), slice(0, place)) if span.stop > first)
        if len((before := Sentence(text, sentence.parts[: opening.stop])).players) == 1 and opening.stop <= place:
            return each_with(read(_with(sentence.parts[place].player, before), now), doubt="they may have turned")
    if broke_off(sentence.words) and now.owed not in (*ROUND, Phase.RULE, Phase.NAME):
        return [Reading(None)]
    abandoned, instead = fresh_start(text)
    if not normalise(instead) or is_aside(abandoned) or now.state.question:
        return []
    if WITHDRAWN.fullmatch(normalise(instead)):
        return [Reading(None)]
    found = read(instead, now)
    return found if weigh(found, now).meanings[0].act is not None else []


def _with(name: str, sentence: Sentence) -> str:
    named = {False: name, True: possessive(name)}
    return " ".join(named[part.word.endswith("'s")] if part.player else part.said for part in sentence.parts)
