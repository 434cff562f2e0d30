"""The phones of English, and how a string of them is stored.

A sound is `bytes` of phone numbers. A stressed sound adds one of the three marks below to each number, which also
keeps its bytes clear of the tabs and line ends of the dictionary file.
"""

PHONES = (
    "blank",
    "AA", "AE", "AH", "AO", "AW", "AY", "B", "CH", "D", "DH", "EH", "ER", "EY", "F", "G", "HH", "IH", "IY", "JH", "K",
    "L", "M", "N", "NG", "OW", "OY", "P", "R", "S", "SH", "T", "TH", "UH", "UW", "V", "W", "Y", "Z", "ZH",
)  # fmt: skip
VOWELS = frozenset(phone for phone in PHONES if phone[0] in "AEIOU")
WEAK, PRIMARY, SECONDARY = 64, 128, 192

_MARKS = {"": WEAK, "0": WEAK, "1": PRIMARY, "2": SECONDARY}
_CODES = {phone + digit: number + mark for number, phone in enumerate(PHONES) for digit, mark in _MARKS.items()}
_UNMARKED = bytes(code % WEAK for code in range(256))


def encode(arpabet: str) -> bytes:
    """The stressed sound of "K AE1 T"."""
    return bytes(_CODES[phone] for phone in arpabet.split())


def unstressed(stressed: bytes) -> bytes:
    return stressed.translate(_UNMARKED)


def phone_names(sound: bytes) -> list[str]:
    """["K", "AE", "T"], for a sound with or without stress."""
    return [PHONES[number] for number in unstressed(sound)]


def syllables(sound: bytes) -> int:
    return sum(phone in VOWELS for phone in phone_names(sound))
