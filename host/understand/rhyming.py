"""Which words a Rhyme round expects."""

from functools import lru_cache

from host.game.state import Task
from host.lang.en.lexicon import lexicon
from host.lang.en.rhyme import coinages, family
from host.lang.en.sounds import pronounce
from host.tuning import Words


@lru_cache(maxsize=8)
def candidates(topic: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*family(topic, True)[: Words.MOST_CANDIDATES], *inventions(topic)]))


@lru_cache(maxsize=8)
def inventions(topic: str) -> dict[str, bytes]:
    """Rhymes that no dictionary holds, such as "blat" for "cat", each with its sound."""
    known = {sound for word in family(topic, True)[: Words.MOST_CANDIDATES] for sound in pronounce(word)}
    return {spelling: made for spelling, made in coinages(topic) if made not in known and not lexicon().zipf(spelling)}


def unlisted(task: Task, expected: tuple[str, ...]) -> tuple[str, ...]:
    """What has been said this round that the ear would not otherwise score."""
    words = {word for said in task.used for word, _ in said.may_be if word}
    return tuple(sorted(word for word in words if not lexicon().zipf(word) and word not in expected))
