"""One spelling for any text, so that what is typed, transcribed and listed can be compared."""

import re
import unicodedata
from functools import lru_cache

# Nobody says a longer run of digits as one number.
_MOST_DIGITS = 9

# Apostrophes, and the Latin letters whose accent Unicode cannot take off.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u02bb\u00b4`", "'")
    | {"&": " and ", "™": " "}
    | {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
)
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_NUMBER = re.compile(r"(\d{1,3}(?:,\d{3})+(?!\d)|\d+)((?:st|nd|rd|th)\b)?")
# After a lone letter these are said: F#, C++, B♭.
_SIGNS = {"#": "sharp", "\u266f": "sharp", "\u266d": "flat", "+": "plus", "++": "plus plus"}
_SIGN = re.compile(r"(?i)(?:(?<=\b[a-z])|(?<=\bab))(?:[#\u266f\u266d]|\+\+?)")
_MINUS = re.compile(
    r"(?<!\S)[-\u2212\u2013](?=\d)|(?<=^[a-fo])[-\u2212]$|(?<=^ab)[-\u2212]$"
)  # -7, and a grade or a blood group
_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_OUTER_APOSTROPHE = re.compile(r"(?<![^\s'])'|'(?![^\s'])")
_ALREADY_NORMAL = re.compile(r"[a-z]+(?:[ '][a-z]+)*")
_PLAINLY_WRITTEN = re.compile(r"(?:[A-Za-z ,.?!]|(?<=[A-Za-z])'(?=[A-Za-z]))*")  # as a transcript is


@lru_cache(maxsize=1024)
def normalise(text: str) -> str:
    """Lower-case words with single spaces: no accents, digits or punctuation, but for inner apostrophes."""
    if _ALREADY_NORMAL.fullmatch(text):
        return text
    if _PLAINLY_WRITTEN.fullmatch(text):
        return " ".join(re.findall("[a-z']+", text.lower()))
    text = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold().translate(_PLAIN)
    text = _POINT.sub(" point ", _MINUS.sub(" minus ", text.strip()))
    text = _NUMBER.sub(_say_digits, _LATIN_ACCENTS.sub("", signs_in_words(text)))
    text = "".join(char if char == "'" or _is_letter(char) else " " for char in text)
    words = _OUTER_APOSTROPHE.sub(" ", text).split()
    # Marks with no letter to sit on are what is left of emoji.
    return unicodedata.normalize("NFC", " ".join(word for word in words if any(map(str.isalpha, word))))


def signs_in_words(text: str) -> str:
    return _SIGN.sub(lambda sign: f" {_SIGNS[sign[0]]} ", text).strip()


def _is_letter(char: str) -> bool:
    # Many scripts write their vowels as marks. Variation selectors are marks too, but only style an emoji.
    return unicodedata.category(char)[0] in "LM" and not "\ufe00" <= char <= "\ufe0f"


def _say_digits(match: re.Match[str]) -> str:
    from num2words import num2words  # slow to import, and most text has no digits

    digits = match[1].replace(",", "")
    *firsts, last = [*digits] if len(digits) > _MOST_DIGITS or int(digits[0]) == 0 else [digits]
    words = [*(num2words(int(digit)) for digit in firsts), num2words(int(last), ordinal=bool(match[2]))]
    return f" {' '.join(words).replace(' and ', ' ')} "
