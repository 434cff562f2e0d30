"""Players' names: the common ones, those that sound alike, and names given letter by letter."""

import re
from functools import cache, lru_cache

from host.lang.en.dictionary import DATA, look_up
from host.lang.en.phones import PHONES, VOWELS, encode, phone_names, unstressed
from host.lang.en.sounds import pronounce, stressed_sounds
from host.lang.en.text import normalise

# Phones that noise and echo blur. A room hides where a consonant is made, but seldom how.
_BLURS = (
    "P T K B D G", "F TH S SH HH", "V DH Z ZH B", "S Z", "F V", "CH JH SH ZH", "CH T", "JH D", "M N NG", "L R W",
    "AA AE AH", "AA AO AH", "AO OW", "AE EH", "EH IH", "IH IY", "AH IH", "AH ER", "AH EH", "EH EY", "UH UW", "AA AW",
)  # fmt: skip
_BLURRED = frozenset((a, b) for group in _BLURS for a in group.split() for b in group.split())
# Names are alike up to one slip: a blurred phone, or one consonant lost or changed. Allowing two would
# query pairs like Ann and Ben, and set-up would drag.
_BLUR, _CONSONANT, _DISTINCT, _ALIKE = 2, 3, 9, 3

_OTHER_VOWELS = {"AY": ("IH", "IY"), "EY": ("AA", "AE"), "AE": ("AA",), "IH": ("IY",), "IY": ("EY",)}

_LETTER_NAMES = (
    "a ay eh aye", "b be bee", "c see sea cee", "d dee", "e ee", "f ef eff", "g gee", "h aitch haitch", "i eye",
    "j jay", "k kay", "l el ell elle", "m em", "n en", "o oh owe", "p pee pea", "q cue queue", "r are ar",
    "s ess es", "t tee tea", "u you ewe", "v vee", "w", "x ex", "y why wye", "z zee zed",
)  # fmt: skip
_LETTERS = {name: names[0] for names in _LETTER_NAMES for name in names.split()}
_MARKS = {"hyphen": "-", "dash": "-", "apostrophe": "'", "space": " "}
_REPEATS = {"double": 2, "triple": 3}
_PREAMBLE = re.compile(r"^(?:(?:um|uh|er|no|okay|it's|it is|that's|spelled|spelt) )+")
_ASIDE = re.compile(r"\b(?:capital |(?:as in|for) \w+)")


@cache
def first_names() -> tuple[str, ...]:
    """First names and nicknames as they are written, roughly commonest first."""
    lines = (DATA / "first_names.txt").read_text(encoding="utf-8").splitlines()
    return tuple(name for line in lines if not line.startswith("#") for name in line.split())


@cache
def spoken_names() -> dict[str, str]:
    """First names as the ear knows them, and as they are written. Commonest first."""
    found: dict[str, str] = {}
    for name in first_names():
        found.setdefault(normalise(name), name)
    return found


@lru_cache(maxsize=256)
def ways_to_say(name: str) -> tuple[bytes, ...]:
    """As `pronounce`. A name that no dictionary holds is only a guess, so its vowels may go the other way."""
    ways = pronounce(name)
    # A weak first vowel is the first thing that a room swallows: "'Melia".
    ways += tuple(unstressed(way[1:]) for way in stressed_sounds(name) if len(way) > 4 and way[:1] == encode("AH0"))
    if all(map(look_up, name.split())) or not ways:
        return ways
    others = (
        ways[0][:n] + bytes([PHONES.index(other)]) + ways[0][n + 1 :]
        for n, phone in enumerate(phone_names(ways[0]))
        for other in _OTHER_VOWELS.get(phone, ())
    )
    return (*ways, *others)


def sound_alike(a: bytes, b: bytes) -> bool:
    """Whether a noisy room would confuse two names."""
    return distance(a, b) <= _ALIKE


def is_end_of(name: str, other: str) -> bool:
    """Whether the other name sounds like this one when its first consonants are lost: Ben and Ann, Steve and Eve."""
    ends = (way[n:] for way in pronounce(other) for n in (1, 2) if not VOWELS.intersection(phone_names(way[:n])))
    return any(distance(end, way) <= _BLUR for end in ends for way in pronounce(name))


@lru_cache(maxsize=8192)
def distance(a: bytes, b: bytes) -> int:
    """Two for each blurred phone, three for a consonant lost or changed, and more for a vowel."""
    first, second = phone_names(a), phone_names(b)
    costs = [0]
    for phone in second:
        costs.append(costs[-1] + _loss(phone))
    for mine in first:
        above, costs = costs, [costs[0] + _loss(mine)]
        for n, theirs in enumerate(second):
            costs.append(min(above[n] + _swap(mine, theirs), above[n + 1] + _loss(mine), costs[n] + _loss(theirs)))
    return costs[-1]


def _loss(phone: str) -> int:
    return _DISTINCT if phone in VOWELS else _CONSONANT


@cache
def _swap(a: str, b: str) -> int:
    if a == b:
        return 0
    return _BLUR if (a, b) in _BLURRED else max(_loss(a), _loss(b))


def spelled(text: str) -> str | None:
    """The name that "s i o b h a n" or "bee eye double el" spells; None if the text is not a spelling."""
    said = _ASIDE.sub("", _PREAMBLE.sub("", normalise(text)))
    words = re.sub(r"\bdouble you\b", "w", said).split()
    letters, times = "", 1
    for word in words:
        if word in _REPEATS and times == 1:
            times = _REPEATS[word]
        elif letter := _LETTERS.get(word) or _MARKS.get(word):
            letters, times = letters + letter * times, 1
        else:
            return None
    # One letter is a name in itself: Jay, Dee, Kay.
    if times > 1 or sum(map(str.isalpha, letters)) < 2:
        return None
    known = (name for name in first_names() if normalise(name) == letters)
    return next(known, letters.title() if re.search("[aeiouy]", letters) else letters.upper())
