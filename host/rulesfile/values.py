"""Single keys and values, however they were typed. `where` is the key's place in the file, as in cards.Q."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import NoReturn

from host.errors import Problem

SHOWN = 40  # characters of a wrong value that a message quotes
LIKENESS = 0.6  # below this a suggestion misleads more than it helps, so all the choices are listed
_YES, _NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")


def refuse(where: str, why: str) -> NoReturn:
    raise Problem(f"{where}: {why}" if where else why)


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def shown(value: object) -> str:
    if isinstance(value, Mapping):
        return "a section"
    if isinstance(value, list | tuple):
        return "a list"
    written = str(value).lower() if isinstance(value, bool) else str(value)
    return f'"{printable(written[:SHOWN])}{"..." if len(written) > SHOWN else ""}"'


def fold(text: str) -> str:
    """Letters and digits alone, so that "King's Cup" and "kings-cup" are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


class Choices:
    """The valid words for something, and other ways to write them."""

    def __init__(self, what: str, valid: Iterable[str], also: Mapping[str, str] | None = None) -> None:
        self.what, self.valid = what, tuple(valid)
        spellings = {**(also or {}), **{word: word for word in self.valid}}
        self._meanings = {fold(spelling): word for spelling, word in spellings.items()}

    def find(self, value: object) -> str | None:
        folded = fold(str(value)) if isinstance(value, str | int) else ""
        # Plurals are forgiven, but no "s" is added: "question" could be either of two rules.
        return self._meanings.get(folded) or self._meanings.get(folded.removesuffix("s"))

    def pick(self, value: object, where: str, otherwise: str = "") -> str:
        if word := self.find(value):
            return word
        typed = fold(value)[:SHOWN] if isinstance(value, str) else ""
        if nearest := get_close_matches(typed, self._meanings, 1, LIKENESS):
            refuse(where, f'{shown(value)} is not {self.what}; did you mean "{self._meanings[nearest[0]]}"?')
        refuse(where, f"{shown(value)} is not {self.what}; choose from {', '.join(self.valid)}{otherwise}.")

    def entries(self, section: object, where: str) -> Iterator[tuple[str, object, str]]:
        """For a section that has these as its keys: each key's meaning, its value, and its place as typed."""
        if not isinstance(section, Mapping):
            refuse(where, f"this must be a section with {self.what} on each line, not {shown(section)}.")
        seen: dict[str, object] = {}
        for key, value in section.items():
            word = self.pick(key, where)
            if word in seen:
                refuse(where, f"{shown(seen[word])} and {shown(key)} are the same thing; keep one of them.")
            seen[word] = key
            yield word, value, f"{where}.{shown(key)[1:-1]}".removeprefix(".")


def text(value: object, where: str, longest: int) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        refuse(where, f"write some words in quotes, not {shown(value)}.")
    tidy = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if len(tidy) > longest:
        refuse(where, f"{shown(tidy)} has {len(tidy)} characters; shorten it to {longest}.")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in tidy):
        refuse(where, f"{shown(tidy)} holds a control character; take it out.")
    return tidy


def flag(value: object, where: str) -> bool:
    written = str(value).strip().lower()
    if written not in _YES + _NO:
        refuse(where, f"write true or false, not {shown(value)}.")
    return written in _YES


def number(value: object, where: str, least: int, most: int) -> float:
    written = str(value).strip()
    if not re.fullmatch(r"\d+(\.\d+)?", written) or not least <= float(written) <= most:
        refuse(where, f"write a number from {least} to {most}, not {shown(value)}.")
    return float(written)


def whole_number(value: object, where: str, least: int, most: int) -> int:
    if not (amount := number(value, where, least, most)).is_integer():
        refuse(where, f"write a whole number from {least} to {most}, not {shown(value)}.")
    return int(amount)
