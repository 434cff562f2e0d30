"""Names that are also everyday words, and which of the two a sentence means: "Ben will take it", "Will, take it"."""

from collections.abc import Container, Sequence

from host.lang.en.grammar import RANKS
from host.lang.en.text import normalise

_WORDS = """
    will may mark bill hope grace faith joy chase drew pat rob sue art rich max frank grant guy ray dawn rose lily daisy
    holly ivy iris april june august summer autumn sky sunny sandy rusty penny chip chuck cliff dean gene herb hunter
    mason miles nick norm reed wade ward buck bud carol cherry crystal amber ginger honey pearl ruby robin jay kit
    matt mike bob josh harry sally don van win so do an can he me my young king dot flip skip trip rocky woody
"""
NAME_WORDS = frozenset({*_WORDS.split(), *RANKS.values()})
_NOT_BEFORE = frozenset(
    "a an the another my your our their some this that i we they he she it who gonna wanna let's".split()  # noqa: SIM905
)
_NOT_AFTER = frozenset(
    "you i we it be of a an the that this my your our his their me him them as up down".split()  # noqa: SIM905
)
MARKS = ",.;:!?"


def is_a_name(given: Sequence[str], at: int, names: Container[str]) -> bool:
    """Whether one of a sentence's words, as it was written, means the player. `names` are normalised."""
    if _plain(given[at]) not in NAME_WORDS or len(given) == 1 or (at and given[at][0].isupper()):
        return True
    words = list(map(_plain, given))
    others = [each for n, each in enumerate(given) if n and n != at and words[n] in names]
    if at and any(each[0].isupper() for each in others):  # this writer gives a name its capital
        return False
    before = words[at - 1] if at and given[at - 1][-1] not in MARKS else ""
    after = words[at + 1] if at + 1 < len(given) and given[at][-1] not in MARKS else ""
    return not (before in names or before in _NOT_BEFORE or after in _NOT_AFTER)


def _plain(word: str) -> str:
    return normalise(word).removesuffix("'s")
