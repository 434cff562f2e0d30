"""The host's script: named lines, each with wordings that take turns."""

import re
from collections import Counter
from dataclasses import dataclass

from host.lang.en.script import SCRIPT, fill

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z{\d])")


@dataclass(frozen=True)
class Say:
    text: str
    clip: str = ""  # a recording to play in place of the text
    remark: bool = False  # the game would lose nothing without it


@dataclass(frozen=True)
class Cue:
    name: str


Speech = list[Say | Cue]
HUSH, ACK = Cue("hush"), Cue("ack")  # the first cuts short whatever the host is saying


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
