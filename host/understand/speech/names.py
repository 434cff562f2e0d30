"""Reads a sound as a new player's name: one that a list holds, one that none does, or one that is spelled out."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace
from math import exp

from host.evidence import Evidence, Heard
from host.game.moves import Player
from host.game.state import MAX_NAME
from host.lang.en.crude import is_crude
from host.lang.en.names import spoken_names
from host.lang.en.sounds import pronounce, respell
from host.lang.en.text import normalise
from host.tuning import Looks, Words
from host.understand.naming import as_it_sounded, join
from host.understand.odds import any_word, best, best_to_say, name_shares
from host.understand.reading import UNCLEAR, Reading, Readings, nats
from host.understand.situation import Situation
from host.understand.speech import talk
from host.understand.speech.spelling import hear_spelling

LISTED, UNLISTED = "name", "unlisted name"
NEW = "a new name is read back"


def readings(heard: Heard, evidence: Evidence, now: Situation) -> Readings:
    state, tries, sound = now.state, now.tries, evidence.sound
    fits = tries.lent_to(evidence.words) if tries.failures else evidence.words
    names = listed(fits, tries.rejected)
    if tries.spelling:  # a spelling was asked for, so a sentence is one
        name, weight = hear_spelling(heard, tries)
        if weight >= max((each for _, each in names), default=0):
            act = join(as_it_sounded(name, tries.sound), state) if name and name not in tries.rejected else UNCLEAR
            return [replace(talk.sentence(heard, evidence, now).but(fit=-nats(Looks.HOPELESS)), act=act, doubt=NEW)]
    # What sounds like a guess that was turned down is still their name.
    spared = nats(_total(listed(fits, frozenset()))) - nats(_total(names)) if names and tries.rejected else 0
    found = [
        Reading(
            join(as_it_sounded(name, sound, listed=True), state),
            nats(weight) + spared,
            {LISTED: 1, **talk.closeness(LISTED, evidence.words[normalise(name)] * exp(spared), heard, evidence)},
        )
        for name, weight in names
    ]
    if player := _unlisted(fits, evidence, tries.rejected):
        features = {UNLISTED: 1, **talk.unlisted(UNLISTED, heard, evidence, now)}
        fit = nats(evidence.talk + any_word(evidence.words))  # a nickname can be any word
        found.append(Reading(join(player, state), fit, features, NEW))
    return found


def _total(names: list[tuple[str, float]]) -> float:
    return sum(weight for _, weight in names)


def is_said(reading: Reading | None) -> bool:
    """Whether it takes the sound for a name, and not for a spelling."""
    return reading is not None and not reading.features.keys().isdisjoint((LISTED, UNLISTED))


def _unlisted(fits: Mapping[str, float], evidence: Evidence, rejected: Set[str]) -> Player | None:
    """Written as a word that sounds so, if there is one, and otherwise by its sound alone."""
    sound, words = evidence.sound, {word: fit for word, fit in fits.items() if word.title() not in rejected}
    word = best_to_say({word: fit for word, fit in words.items() if word.isalpha() and word not in spoken_names()})
    if word and evidence.words[word] > Words.CLEAR_FIT:
        return as_it_sounded(word.title(), sound, listed=True)
    spelling = respell(sound).replace("-", "").title() if len(sound) > 1 else ""
    usable = spelling and spelling not in rejected and not is_crude(spelling) and len(spelling) <= MAX_NAME
    return Player(spelling, sound, respell(sound)) if usable else None


def listed(fits: Mapping[str, float], rejected: Set[str]) -> list[tuple[str, float]]:
    """The likeliest names that the table has not turned down, each with the weight of all that sound the same."""
    refused, shares = {sound for name in rejected for sound in pronounce(normalise(name))}, name_shares()
    alike: dict[bytes, dict[str, float]] = defaultdict(dict)
    for name, fit in fits.items():
        if name in shares and refused.isdisjoint(pronounce(name)):
            alike[pronounce(name)[0]][name] = fit * shares[name]
    names = [(spoken_names()[best(each)], sum(each.values())) for each in alike.values()]
    return heapq.nlargest(Looks.MOST_READINGS, names, key=lambda pair: pair[1])
