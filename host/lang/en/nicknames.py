"""What else a player may be called: Matt for Matthew, Benny for Ben."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from host.lang.en.dictionary import DATA
from host.lang.en.names import spoken_names
from host.lang.en.text import normalise

SHORTEST = 3  # letters of a name's beginning that stand for it
RARE, EVERYDAY = 3.3, 5.7  # Zipf: below the first a word is hardly one, and above the second it is seldom a name
_PET_NAME = re.compile(r"(\w{2,}?)(?:(?<=(\w))\2)?(?:y|ie|ey|i|o|s|sy|zy|za|a|ster|boy)")


@lru_cache(maxsize=1024)
def goes_by(word: str, names: tuple[str, ...], marked: bool) -> str:
    """The one of these that a word is a nickname of, or "". `marked` is for a word that is plainly meant as a name."""
    firsts = {name: normalise(name).partition(" ")[0] for name in names}
    found = [name for name, first in firsts.items() if word in short_for(first) or first in short_for(word)]
    if not found and word in spoken_names():  # "Mike" for Big Mike
        found = [name for name in names if word in normalise(name).split()[1:]]
    if not found and (word in spoken_names() or _zipf(word) < (EVERYDAY if marked else RARE)):
        pet = _PET_NAME.fullmatch(word) if word in spoken_names() or _zipf(word) < RARE else None
        stems = [stem for stem in (word, pet[1] if pet else "") if len(stem) >= SHORTEST]
        found = [
            name
            for name, first in firsts.items()
            if any(first.startswith(stem) or stem in short_for(first) for stem in stems)
        ]
    return found[0] if len(found) == 1 else ""


def short_for(name: str) -> Sequence[str]:
    """A normalised name's usual short forms, commonest first."""
    return _short_forms().get(name, ())


def _zipf(word: str) -> float:
    from host.lang.en.lexicon import lexicon  # numpy

    return lexicon().zipf(word)


@cache
def _short_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = defaultdict(list)
    for line in (DATA / "nicknames.txt").read_text(encoding="utf-8").splitlines()[1:]:
        names, _, shorts = line.lower().partition(":")
        for name in names.split():
            forms[name] += shorts.split()
    return dict(forms)
