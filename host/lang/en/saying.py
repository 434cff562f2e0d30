"""How the host should say a player's name, where a voice would read it some other way."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from host.lang.en import espeak
from host.lang.en.phones import PRIMARY, VOWELS, WEAK, encode, phone_names, unstressed
from host.lang.en.sounds import possessive, respell, stressed_sounds
from host.lang.en.text import normalise

# As espeak-ng writes them between [[ and ]]. Any other is its own letter, in lower case.
_PHONEMES = {
    "AA": "0", "AE": "a", "AH": "V", "AO": "O:", "AW": "aU", "AY": "aI", "EH": "E", "ER": "3:", "EY": "eI", "IH": "I",
    "IY": "i:", "OW": "oU", "OY": "OI", "UH": "U", "UW": "u:", "CH": "tS", "DH": "D", "HH": "h", "JH": "dZ", "NG": "N",
    "SH": "S", "TH": "T", "Y": "j", "ZH": "Z",
}  # fmt: skip
_WEAK_PHONEMES = _PHONEMES | {"AH": "@", "ER": "3", "IY": "i"}
# Both Piper voices learned from British phonemes, which have an R only before a vowel.
_LAST_R = r"\|r(?!\|[',]?[0@3aeiouAEIOUV])"
_BRITISH = ((r"0(?=\|r|$)", "A:"), (rf"(?<=[AO]:){_LAST_R}", ""), (rf"E{_LAST_R}", "e@"), (_LAST_R, "|@"))
_SCHWA = bytes.maketrans(encode("IH0"), encode("AH0"))  # no ear tells these apart


@lru_cache(maxsize=64)
def saying(name: str, heard: bytes = b"", respelled: str = "") -> dict[str, tuple[str, str]]:
    """The phonemes and a plain spelling of the name and of its possessive, or nothing if it reads well as it is.

    `heard` is how its owner said it. That is taken phone for phone only if the name was `respelled`, as one that
    fits no way of reading its letters. Otherwise it chooses among the known ways, and the ear's slips stay out.
    """
    ways = stressed_sounds(name)
    if respelled and heard:
        sound = _stressed(heard, ways[0] if ways else b"")
    elif ways:
        words = normalise(name).split()
        read = b"".join(map(espeak.guess(words).__getitem__, words))
        sound = max((*ways, read), key=lambda way: SequenceMatcher(None, unstressed(way), heard).ratio())
        if _roughly(read) in map(_roughly, [sound] if heard else ways):
            return {}
    else:
        return {}
    spelling = respelled or respell(sound)
    return {name: (_phonemes(sound), spelling), f"{name}'s": (_phonemes(possessive(sound)), f"{spelling}'s")}


def _roughly(sound: bytes) -> bytes:
    return unstressed(sound.translate(_SCHWA))


def _stressed(heard: bytes, like: bytes) -> bytes:
    """The ear gives no stress. It goes where the spelling has it, or else on the first full vowel."""
    phones = phone_names(heard)
    vowels = [n for n, phone in enumerate(phones) if phone in VOWELS]
    marks = [code - code % WEAK for code, phone in zip(like, phone_names(like), strict=True) if phone in VOWELS]
    written = [vowels[marks.index(PRIMARY)]] if len(marks) == len(vowels) and PRIMARY in marks else []
    strong = min([*written, *vowels], key=lambda n: phones[n] in ("AH", "ER"), default=-1)
    return encode(" ".join(phone + "1" * (n == strong) for n, phone in enumerate(phones)))


def _phonemes(sound: bytes) -> str:
    """A bar keeps "t" and "S" from being read as "tS"."""
    marks = {WEAK: "", PRIMARY: "'"}
    written = "|".join(
        marks.get(code - code % WEAK, ",") + (_WEAK_PHONEMES if code < PRIMARY else _PHONEMES).get(phone, phone.lower())
        for code, phone in zip(sound, phone_names(sound), strict=True)
    )
    for pattern, british in _BRITISH:
        written = re.sub(pattern, british, written)
    return written
