"""Which words a Rhyme round expects."""

from collections import defaultdict
from functools import lru_cache

from host.game.state import Task
from host.lang.en.lexicon import lexicon
from host.lang.en.rhyme import coinages, family, pairs, rime
from host.lang.en.sounds import pronounce
from host.tuning import Rulings, Words
from host.understand.odds import likeliest


@lru_cache(maxsize=8)
def candidates(topic: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*family(topic, True)[: Words.MOST_CANDIDATES], *inventions(topic)]))


@lru_cache(maxsize=8)
def inventions(topic: str) -> dict[str, bytes]:
    """Rhymes that no dictionary holds, such as "blat" for "cat" or "call it" for "wallet", each with its sound."""
    known = {sound for word in family(topic, True)[: Words.MOST_CANDIDATES] for sound in pronounce(word)}
    coined = ((spelling, made) for spelling, made in coinages(topic) if not lexicon().zipf(spelling))
    found = {made: spelling for spelling, made in reversed((*pairs(topic), *coined)) if made not in known}
    return {spelling: made for made, spelling in reversed(found.items())}


def openings(task: Task) -> dict[str, float]:
    """A word for each rime that the round may be on, the likeliest first, with its chance."""
    assert task.opening
    if not task.opening.unsure:
        return {task.opening.text: 1.0}
    words = {rime(task.opening.text): task.opening.text}
    chances: dict[str, float] = defaultdict(float)
    for word, chance in ((task.opening.text, 1.0),) if task.answers else task.opening.may_be:
        chances[words.setdefault(rime(word), word)] += chance
    return {word: chance * (1 - Rulings.UNKNOWN) for word, chance in likeliest(chances, Rulings.OPENINGS)}


def unlisted(task: Task, expected: tuple[str, ...]) -> tuple[str, ...]:
    """What has been said this round that the ear would not otherwise score."""
    words = {word for said in task.used for word, _ in said.may_be if word}
    return tuple(sorted(word for word in words if not lexicon().zipf(word) and word not in expected))
