"""How any word or phrase sounds, and how to spell a sound so that a voice can say it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from host.lang.en import espeak
from host.lang.en.dictionary import look_up
from host.lang.en.phones import PHONES, VOWELS, encode, phone_names, unstressed
from host.lang.en.text import normalise

__all__ = ["PHONES", "listed_sounds", "possessive", "prepare", "pronounce", "respell", "spell_out", "stressed_sounds"]

# More ways to say a phrase would cover more accents, but each is scored for every utterance.
MOST_COMBINATIONS = 8

_INITIALS = re.compile(r"[bcdfghjklmnpqrstvwxz]{1,8}")
_guessed: dict[str, bytes] = {}

_LETTERS = {
    "AA": "ah", "AE": "a", "AH": "u", "AO": "aw", "AW": "ow", "AY": "igh", "EH": "e", "ER": "ur", "EY": "ay",
    "IH": "i", "IY": "ee", "OW": "oh", "OY": "oy", "UH": "oo", "UW": "oo", "DH": "th", "HH": "h", "JH": "j",
}  # fmt: skip
# A short vowel that ends its syllable would be read as a long one.
_OPEN_LETTERS = _LETTERS | {"AE": "ah", "AH": "uh", "EH": "eh", "IH": "ih"}
# Spellings that espeak-ng misreads, and what it reads better. They apply in order, to one syllable.
_PLAINER = (
    (r"^igh$", "eye"),
    (r"ighs$", "ice"),
    (r"ees$", "eece"),
    (r"(?<=[aeiouhwynlmr])s$", "ss"),  # one S here would be read as a Z
    (r"igh([bdfklmnpvz])$", r"i\1e"),
    (r"ighlz$", "iles"),
    (r"(?<![gw])igh$", "ye"),
    (r"igh(?!t)", "y"),
    (r"^ay", "eigh"),
    (r"(?<!e)er", "air"),
    (r"^kair$", "care"),
    (r"(?<!a)ir$", "ear"),
    (r"^([ie])([dgvp])$", r"\1h\2"),  # these would be read as I.D., e.g. and a Roman four
    (r"ul$", "ull"),
    (r"^ur", "er"),
    (r"^hyoo", "hew"),
    (r"ahr", "ar"),
    (r"awr", "or"),
    (r"ngk", "nk"),
    (r"^g(?=[ei])", "gh"),
    (r"j$", "dge"),
)
_SHORT = frozenset({"AE", "EH", "IH", "UH"})
_ONSET = re.compile(r"(?:S )?(?:[PBKGF] [LRY]|[TD] R|[KGTD] W|[PTK])|S [MNLW]|(?:TH|SH) R|(?!NG)\w+")


@lru_cache(maxsize=8192)
def pronounce(text: str) -> tuple[bytes, ...]:
    """The ways to say a word or phrase, the usual one first; none if any word of it cannot be said."""
    return tuple(dict.fromkeys(map(unstressed, stressed_sounds(text))))


@lru_cache(maxsize=4096)
def listed_sounds(word: str) -> tuple[bytes, ...]:
    """As `pronounce`, but none for a word that the dictionary lacks, since a guess takes time."""
    return pronounce(word) if look_up(word) or look_up(word.removesuffix("'s")) else ()


def stressed_sounds(text: str) -> tuple[bytes, ...]:
    """As `pronounce`, with the stress marks left on."""
    words = [_word_sounds(word) for word in normalise(text).split()]
    if len(words) <= 1:
        return words[0] if words else ()
    # Those that stray least from the usual pronunciations are kept.
    best = [(0, b"")]
    for sounds in words:
        longer = ((strayed + rank, start + sound) for strayed, start in best for rank, sound in enumerate(sounds))
        best = sorted(longer)[:MOST_COMBINATIONS]
    return tuple(sound for _, sound in best)


def prepare(texts: Iterable[str]) -> None:
    """Guess all the unlisted words of a long list in one run of espeak-ng, where `pronounce` would take one each."""
    words = {word.removesuffix("'s") for text in texts for word in normalise(text).split()}
    _guessed.update(espeak.guess([word for word in words if word not in _guessed and not look_up(word)]))


def spell_out(letters: str) -> bytes:
    """The stressed sound of letters said by their names."""
    return b"".join(encode("EY1") if letter == "a" else look_up(letter)[0] for letter in letters)


@lru_cache(maxsize=1024)
def _word_sounds(word: str) -> tuple[bytes, ...]:
    if listed := look_up(word):
        return listed
    if word.endswith("'s"):
        return tuple(map(possessive, _word_sounds(word[:-2])))
    if _INITIALS.fullmatch(word):
        return (spell_out(word),)
    if word not in _guessed:
        _guessed.update(espeak.guess([word]))
    return (_guessed[word],) if _guessed[word] else ()


def possessive(stem: bytes) -> bytes:
    last = phone_names(stem)[-1]
    if last in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return stem + encode("IH0 Z")
    return stem + encode("S" if last in ("P", "T", "K", "F", "TH") else "Z")


def respell(sound: bytes) -> str:
    """Plain letters that a voice reads as about this sound, a syllable at a time: "shuh-vawn"."""
    phones = phone_names(sound)
    vowels = [n for n, phone in enumerate(phones) if phone in VOWELS]
    cuts = [0, *(_syllable_start(phones, *pair) for pair in pairwise(vowels)), len(phones)]
    return "-".join(_spell_syllable(phones[start:end]) for start, end in pairwise(cuts))


def _syllable_start(phones: list[str], last_vowel: int, vowel: int) -> int:
    # A short vowel keeps a consonant behind it, which is how English spelling shows that it is short.
    closed = phones[last_vowel] in _SHORT and phones[last_vowel + 1] not in ("HH", "W", "Y")
    starts = range(last_vowel + 1 + closed, vowel)
    return next((start for start in starts if _ONSET.fullmatch(" ".join(phones[start:vowel]))), vowel)


def _spell_syllable(phones: list[str]) -> str:
    letters = [_LETTERS.get(phone, phone.lower()) for phone in phones[:-1]]
    letters += [_OPEN_LETTERS.get(phone, phone.lower()) for phone in phones[-1:]]
    spelling = "".join(letters)
    for pattern, plainer in _PLAINER:
        spelling = re.sub(pattern, plainer, spelling)
    return spelling
