"""Hearing a name that is spelled out. Letters sound much alike, so what names look like has to help."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import prod
from string import ascii_lowercase

from host.evidence import ANYTHING, Expectation, Heard
from host.lang.en.names import spelled
from host.lang.en.phones import unstressed
from host.lang.en.sounds import pronounce, spell_out
from host.lang.en.text import normalise
from host.tuning import Names
from host.understand.odds import best, name_shares
from host.understand.situation import Tries

MOST_LETTERS = 14
EDGE = " "  # stands before a name's first letter and after its last


def hear_spelling(heard: Heard, tries: Tries) -> tuple[str, float]:
    """Follows the likeliest beginnings a letter at a time, for the best one not yet turned down, and its weight."""
    sounds = (*((letter, unstressed(spell_out(letter))) for letter in ascii_lowercase), ("z", pronounce("zed")[0]))

    def fits(spellings: list[str]) -> dict[str, float]:
        found = heard.sound.weigh(Expectation(tuple(map(" ".join, spellings)), sounds=sounds)).phrases
        return {letters.replace(" ", ""): fit for letters, fit in found.items()}

    shares = name_shares()
    weights = {
        name: fit * shares[name] * (1 + Names.EARLIER_TRIES * tries.fits.get(name, 0))
        for name, fit in fits([name for name in shares if name.isalpha()]).items()
    }
    beginnings = list(ascii_lowercase)
    while beginnings and len(beginnings[0]) < MOST_LETTERS:
        longer = [beginning + letter for beginning in beginnings for letter in ascii_lowercase]
        going_on = {}
        for letters, fit in fits([*longer, *(each + ANYTHING for each in longer)]).items():
            if letters.endswith(ANYTHING):
                going_on[letters[:-1]] = fit * _as_a_name(letters[:-1])
            else:
                weights[letters] = weights.get(letters, 0) + fit * Names.UNLISTED * _as_a_name(letters + EDGE)
        beginnings = sorted(going_on, key=going_on.__getitem__)[-Names.FOLLOWED :]
    for name in tries.rejected:
        weights.pop(normalise(name), None)
    letters = " ".join(best(weights)) if weights else heard.sound.transcribe()
    return spelled(letters) or "", max(weights.values(), default=0)


def _as_a_name(letters: str) -> float:
    pairs, singles = _letter_counts()
    return prod((pairs[a, b] + 1) / (singles[a] + len(ascii_lowercase)) for a, b in pairwise(EDGE + letters))


@cache
def _letter_counts() -> tuple[Counter[tuple[str, str]], Counter[str]]:
    text = EDGE.join(name_shares())
    return Counter(pairwise(text)), Counter(text)
