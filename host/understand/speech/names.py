"""Reads a sound as a new player's name: one that a list holds, one that none does, or one that is spelled out."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace

from host.evidence import Evidence, Heard
from host.game.moves import Player
from host.game.state import MAX_NAME
from host.lang.en.crude import is_crude
from host.lang.en.names import spoken_names
from host.lang.en.sounds import pronounce, respell
from host.lang.en.text import normalise
from host.tuning import Looks
from host.understand.naming import as_it_sounded, join
from host.understand.odds import any_word, best, name_shares
from host.understand.reading import UNCLEAR, Reading, Readings, nats
from host.understand.situation import Situation
from host.understand.speech import talk
from host.understand.speech.spelling import hear_spelling

NEW = "a new name is read back"


def readings(heard: Heard, evidence: Evidence, now: Situation) -> Readings:
    state, tries, sound = now.state, now.tries, evidence.sound
    names = listed(evidence.words, tries.rejected)
    if tries.spelling:  # a spelling was asked for, so a sentence is one
        name = hear_spelling(heard, tries)
        act = join(as_it_sounded(name, tries.sound), state) if name and name not in tries.rejected else UNCLEAR
        spoken = talk.sentence(heard, evidence, now).but(fit=-nats(Looks.HOPELESS))
        return [replace(spoken, act=act, doubt=NEW), *(Reading(act, nats(weight), doubt=NEW) for _, weight in names)]
    found = [
        Reading(
            join(as_it_sounded(name, sound, listed=True), state),
            nats(weight),
            {"name": 1, **talk.closeness("name", evidence.words[normalise(name)], heard, evidence)},
        )
        for name, weight in names
    ]
    spelling = respell(sound).replace("-", "").title() if len(sound) > 1 else ""
    if spelling and spelling not in tries.rejected and not is_crude(spelling) and len(spelling) <= MAX_NAME:
        features = {"unlisted name": 1, **talk.unlisted("unlisted name", heard, evidence, now)}
        fit = nats(evidence.talk + any_word(evidence.words))  # a nickname can be any word
        found.append(Reading(join(Player(spelling, sound, respell(sound)), state), fit, features, NEW))
    return found


def listed(fits: Mapping[str, float], rejected: Set[str]) -> list[tuple[str, float]]:
    """The likeliest names that the table has not turned down, each with the weight of all that sound the same."""
    refused, shares = {sound for name in rejected for sound in pronounce(normalise(name))}, name_shares()
    alike: dict[bytes, dict[str, float]] = defaultdict(dict)
    for name, fit in fits.items():
        if name in shares and refused.isdisjoint(pronounce(name)):
            alike[pronounce(name)[0]][name] = fit * shares[name]
    names = [(spoken_names()[best(each)], sum(each.values())) for each in alike.values()]
    return heapq.nlargest(Looks.MOST_READINGS, names, key=lambda pair: pair[1])
