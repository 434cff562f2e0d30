"""The host's script: named lines, each with wordings that take turns."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

SCRIPT: dict[str, Any] = tomllib.loads((files("host.talk") / "data" / "lines.toml").read_text(encoding="utf-8"))

_FIELD = re.compile(r"\{(\w+)\}")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z{\d])")


@dataclass(frozen=True)
class Say:
    text: str
    clip: str = ""  # a recording to play in place of the text


@dataclass(frozen=True)
class Cue:
    name: str


Speech = list[Say | Cue]


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"one {noun}" if count == 1 else f"{count or 'no'} {plural or noun + 's'}"


def as_sentence(text: str) -> str:
    """A player's own words, with a capital and a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def fill(wording: str, **facts: object) -> str:
    """A field written with a capital gives its fact one. The facts themselves are never read as fields."""
    if isinstance(players := facts.get("players"), tuple):
        facts |= {"players": listed(players), "s": "s" * (len(players) == 1)}

    def field(match: re.Match[str]) -> str:
        fact = str(facts[match[1].lower()])
        return fact[:1].upper() + fact[1:] if match[1][0].isupper() else fact

    return _FIELD.sub(field, wording).strip()


def piece(name: str, **facts: object) -> str:
    """A line that has just one wording."""
    return fill(SCRIPT["lines"][name], **facts)


def all_wordings(wordings: str | list[str]) -> list[str]:
    return [wordings] if isinstance(wordings, str) else wordings


def in_sentences(wording: str, **facts: object) -> Speech:
    """Each sentence is rendered and cached by itself, so the first can sound while the rest are made."""
    return [Say(text) for part in _SENTENCE_END.split(wording) if (text := fill(part, **facts)).strip(".")]


def signal(name: str) -> Speech:
    return [Cue(SCRIPT["signals"][name])] if name in SCRIPT["signals"] else []


class Lines:
    def __init__(self) -> None:
        self._turns: Counter[str] = Counter()

    def say(self, name: str, /, **facts: object) -> Speech:
        return signal(name) + self.vary(name, SCRIPT["lines"][name], **facts)

    def vary(self, name: str, wordings: str | list[str], /, **facts: object) -> Speech:
        choices = all_wordings(wordings)
        self._turns[name] += 1
        return in_sentences(choices[(self._turns[name] - 1) % len(choices)], **facts)
