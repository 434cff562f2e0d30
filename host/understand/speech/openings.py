"""Reads a sound as what opens a round, which can be anything: a Rhyme's first word, or a category."""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from host.evidence import Evidence, Heard
from host.game import moves
from host.lang.en.answers import singular
from host.lang.en.crude import crude_words
from host.lang.en.phones import syllables
from host.lang.en.rhyme import rime
from host.lang.en.sounds import pronounce
from host.tuning import Looks, Rulings
from host.understand.odds import as_answer, best, likeliest
from host.understand.reading import UNCLEAR, Reading, Readings, each_with, nats
from host.understand.situation import Situation
from host.understand.speech import talk

LISTED_CATEGORY = "listed category"


def weighted(fits: Mapping[str, float]) -> dict[str, float]:
    english = as_answer()
    return {word: fit * english[word] for word, fit in fits.items() if word in english and word not in crude_words()}


def first_words(weights: Mapping[str, float], now: Situation) -> Readings:
    """One reading for each of the likeliest rimes, since the rime is all that the round needs."""
    rejected = set(map(rime, now.tries.rejected))
    by_rime: dict[str, dict[str, float]] = defaultdict(dict)
    for word, weight in weights.items():
        by_rime[rime(word)][word] = weight
    rimes = sorted((by_rime[each] for each in by_rime.keys() - rejected), key=lambda words: -sum(words.values()))
    heard, found = likeliest(weights, Rulings.MOST_REMEMBERED), []
    # A word that sounds like a guess that was turned down is still the drawer's.
    spared = nats(sum(weights.values())) - nats(sum(sum(words.values()) for words in rimes)) if rimes else 0
    for words in rimes[: Looks.MOST_READINGS]:
        word = best(words)
        features = {"opening": 1, "opening: syllables": sum(map(syllables, pronounce(word)[:1])) - 1}
        doubt = "it is a player's name" * (word in now.phrasebook.names)
        found.append(Reading(moves.Open(word, heard), nats(sum(words.values())), features, doubt, word))
    rest = sum(sum(words.values()) for words in rimes[Looks.MOST_READINGS :])
    return each_with([*found, Reading(UNCLEAR, nats(rest), {"opening": 1, "opening: some other word": 1})], fit=spared)


def categories(heard: Heard, evidence: Evidence, now: Situation) -> Readings:
    names, english = frozenset(now.categories.names), as_answer()
    shares = {
        text: 1 / len(names) if text in names else english.get(text, 0)
        for text in evidence.words
        if text not in crude_words()
    }
    found = []
    for text in heapq.nlargest(Looks.MOST_READINGS, shares, key=lambda text: shares[text] * evidence.words[text]):
        fit, kind = evidence.words[text], LISTED_CATEGORY if text in names else "unlisted category"
        # A lone word that is neither listed nor a plural is often the start of a sentence: "ooh, I know".
        usual = " " in text or singular(text) != text or now.categories.find(text)
        features = {
            kind: 1,
            "category: plural": singular(text) != text,
            **talk.closeness("answer", fit, heard, evidence),
        }
        doubt = "it is unlike a category" * (not usual)
        found.append(Reading(moves.Open(text, ((text, 1.0),)), nats(fit * shares[text]), features, doubt, text))
    return found
