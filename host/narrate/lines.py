"""The host's script: named lines, each with wordings that take turns."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from host.lang.en.script import SCRIPT, fields_of, fill

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z{\d])")
_BEFORE_QUOTE = re.compile(r"(?<=\w):? (?=\{(?:text|topic)\}[.?]$)")  # the players' own words, at a sentence's end


@dataclass(frozen=True)
class Say:
    text: str
    clip: str = ""  # a recording to play in place of the text
    remark: bool = False  # the game would lose nothing without it
    # What a voice that is behind may say in its place, the best first. Each way is some pieces, or none at all.
    instead: tuple[tuple[str, ...], ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Cue:
    name: str


Speech = list[Say | Cue]
HUSH, ACK = Cue("hush"), Cue("ack")  # the first cuts short whatever the host is saying


def all_wordings(wordings: str | list[str]) -> list[str]:
    return [wordings] if isinstance(wordings, str) else wordings


def in_sentences(wording: str, **facts: object) -> Speech:
    """Each sentence is rendered and cached by itself, so the first can sound while the rest are made."""
    return [
        Say(text, instead=_around_quote(part, facts))
        for part in _SENTENCE_END.split(wording)
        if (text := fill(part, **facts)).strip(".")
    ]


def _around_quote(sentence: str, facts: dict[str, object]) -> tuple[tuple[str, ...], ...]:
    """The words before a quote can be ready, and be heard while it is rendered."""
    head, *quote = _BEFORE_QUOTE.split(sentence)
    return ((fill(f"{head},", **facts), fill(quote[0], **facts)),) if quote and " " in head else ()


def or_else(speech: Speech, other: Speech) -> Speech:
    """Lets each sentence give way to its like in another wording, if they pair off."""
    if len(speech) != len(other):
        return speech
    return [
        replace(part, instead=(*part.instead, (like.text,), *like.instead))
        if isinstance(part, Say) and isinstance(like, Say) and like != part
        else part
        for part, like in zip(speech, other, strict=True)
    ]


def dispensable(speech: Speech) -> Speech:
    return [replace(part, instead=((),)) if isinstance(part, Say) else part for part in speech]


def stock(draw_word: str) -> Iterator[str]:
    """The opening of each line that is the same all evening. The rest can be rendered while that is heard."""
    openings = [_SENTENCE_END.split(all_wordings(each)[0])[0] for each in SCRIPT["lines"].values()]
    whole = [each for each in openings if each.endswith((".", "?", "!"))]  # and not a piece of another line
    yield from (fill(each, draw=draw_word) for each in whole if fields_of(each) <= {"draw"})


def signal(name: str) -> Speech:
    return [Cue(SCRIPT["signals"][name])] if name in SCRIPT["signals"] else []


class Lines:
    def __init__(self) -> None:
        self._turns: Counter[str] = Counter()

    def copy(self) -> "Lines":
        other = Lines()
        other._turns.update(self._turns)
        return other

    def say(self, name: str, /, **facts: object) -> Speech:
        return signal(name) + self.vary(name, SCRIPT["lines"][name], **facts)

    def vary(self, name: str, wordings: str | list[str], /, **facts: object) -> Speech:
        choices = all_wordings(wordings)
        self._turns[name] += 1
        turn = (self._turns[name] - 1) % len(choices)
        speech = in_sentences(choices[turn], **facts)
        for other in choices[:turn] + choices[turn + 1 :] if len(speech) == 1 else ():
            speech = or_else(speech, in_sentences(other, **facts))
        return speech
