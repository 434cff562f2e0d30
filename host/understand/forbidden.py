"""The words that the Jack rules forbid, and whether a sentence uses one."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from host.game.state import HouseRule, Phase, State
from host.lang.en.bans import SWEAR_WORDS, ban_in
from host.lang.en.grammar import possessive
from host.lang.en.inflections import forms
from host.lang.en.name_words import is_a_name
from host.lang.en.phrasing import OWNING_UP, QUOTING
from host.lang.en.rhyme import rhymes
from host.lang.en.text import normalise
from host.understand.outright import LONGEST_RULE


class Forbidden(NamedTuple):
    word: str  # as the host would say it
    rule: int  # its number
    is_name: bool = False


@lru_cache(maxsize=4)
def _forbidden(rules: tuple[HouseRule, ...], names: tuple[str, ...]) -> dict[str, Forbidden]:
    called = {way: name for name in names for said in normalise(name).split()[:1] for way in (said, possessive(said))}
    found: dict[str, Forbidden] = {}
    for number, rule in enumerate(rules, 1):
        if rule.overlooked or not (ban := ban_in(rule.text, rule.player)):
            continue
        found |= {form: Forbidden(form, number) for word in ban.words if word not in called for form in forms(word)}
        found |= {word: Forbidden(word, number) for word in SWEAR_WORDS if ban.swearing}
        named = {called.get(word) for word in ban.words}
        found |= {way: Forbidden(name, number, True) for way, name in called.items() if ban.names or name in named}
    return found


def forbidden(state: State) -> Mapping[str, Forbidden]:
    """By each normalised form."""
    return _forbidden(state.house_rules, state.names)


def out_of_place(state: State) -> Mapping[str, Forbidden]:
    """Those that would count now. What the game itself asks for never does."""
    task = state.task
    if state.paused or state.over or state.question or state.invited or (task and task.expects is Phase.RULE):
        return {}
    wants_a_name = state.phase is Phase.PLAYER or state.reports
    rhyme = task.opening.text if task and task.opening and task.rhyming else ""
    return {
        form: each
        for form, each in forbidden(state).items()
        if not (each.is_name and wants_a_name) and not (rhyme and (form == rhyme or rhymes(form, rhyme, False)))
    }


def used_in(text: str, words: Mapping[str, Forbidden]) -> str:
    """The first of the words that the text holds, or ""."""
    given, names = text.split(), {form for form, each in words.items() if each.is_name}
    meant = (word for n, word in enumerate(given) if normalise(word) not in names or is_a_name(given, n, names))
    said = f" {normalise(' '.join(meant))} "
    said += said.replace("'s ", " ")
    return min((form for form in words if f" {form} " in said), key=lambda form: said.index(f" {form} "), default="")


def owns_up(text: str, state: State) -> bool:
    """As "oops, I said drink" does, which corrects nothing. With a name, it may correct a pick."""
    found = OWNING_UP.match(normalise(text))
    each = found and out_of_place(state).get(found[1])
    return bool(each and not each.is_name)


def is_quoted(text: str, words: Mapping[str, Forbidden]) -> bool:
    """Whether this is talk about a word, such as "you said drink" or the rule itself."""
    quoted = re.search(rf"\b{QUOTING} (?:{'|'.join(map(re.escape, words))})\b", normalise(text))
    return bool(quoted or (len(text) <= LONGEST_RULE and ban_in(text)))
