"""A sentence with its slots found: the players that it names, a card, and the words of the round."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from host.game.cards import RANKS, SUITS
from host.lang.en.gist import PLAYER, SAID
from host.lang.en.grammar import plural, possessive
from host.lang.en.name_words import MARKS, is_a_name
from host.lang.en.nicknames import goes_by
from host.lang.en.phrasing import RULED_OUT, SECOND_THOUGHTS
from host.lang.en.text import normalise
from host.understand.situation import Situation

_RANKS = {form: rank for rank, word in RANKS.items() for form in (word, plural(word), possessive(word))}
_RANKS |= {"deuce": "2", "deuces": "2"}
_SUITS = {form: suit for suit, word in SUITS.items() for form in (word, word[:-1])}


class Part(NamedTuple):
    word: str  # or its slot
    said: str  # normalised
    first: int  # of the text's own words
    last: int
    player: str = ""


@dataclass(frozen=True)
class Sentence:
    text: str
    parts: tuple[Part, ...]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(part.word for part in self.parts)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.player for part in self.parts if part.player))

    def meant(self) -> tuple[str, ...]:
        """The players named, but for those passed over: "Cy, not Ben"."""
        kept = (part for n, part in enumerate(self.parts) if not RULED_OUT.search(self.said(slice(0, n))))
        return tuple(dict.fromkeys(part.player for part in kept if part.player))

    def together(self) -> tuple[str, ...]:
        """The first player meant, and those listed with them: "Eve, Flo and Gus"."""
        first = next(iter(self.meant()), "")
        rest = dropwhile(lambda part: not first or part.player != first, self.parts)
        listed = list(takewhile(lambda part: part.player or part.said == "and", rest))
        names = tuple(dict.fromkeys(part.player for part in listed if part.player))
        return names if any(part.said == "and" for part in listed[:-1]) else names[:1]

    @property
    def with_the_speaker(self) -> bool:
        """As in "me and Ben"."""
        return (
            re.search(rf"\b(?:me and {PLAYER}|{PLAYER} and (?:i|me) (?:are|have|will))\b", " ".join(self.words))
            is not None
        )

    @property
    def card(self) -> str:
        """With its suit if that is given, or "" unless one card is named, after any second thoughts."""
        thoughts = (thought.split() for thought in SECOND_THOUGHTS.split(self.said())[::-1])
        said = next((words for words in thoughts if _RANKS.keys() & words), [])
        ranks, suits = ({names[word] for word in said if word in names} for names in (_RANKS, _SUITS))
        return "".join([*ranks, *(suits if len(suits) == 1 else ())]) if len(ranks) == 1 else ""

    @property
    def denies_a_word(self) -> bool:
        """One that the round has had."""
        return ("not", SAID) in pairwise(self.words)

    def clauses(self) -> list["Sentence"]:
        """Those that marks set apart, if there are several."""
        spans = self.clause_spans()
        return [Sentence(self.text, self.parts[span]) for span in spans] if len(spans) > 1 else []

    def clause_spans(self) -> list[slice]:
        given = self.text.split()
        ends = [
            n for n, (a, b) in enumerate(pairwise(self.parts), 1) if a.last < b.first and given[a.last][-1] in MARKS
        ]
        return [slice(*pair) for pair in pairwise([0, *ends, len(self.parts)])]

    def widened(self, core: slice) -> slice:
        """To whole words as they were given, such as "C++", and to a number just before it: "90s bands"."""
        first, last = self.parts[core][0].first, self.parts[core][-1].last
        if first and re.fullmatch(r"\d[\w']*", self.text.split()[first - 1]):
            first -= 1
        inside = [n for n, part in enumerate(self.parts) if part.last >= first and part.first <= last]
        return slice(inside[0], inside[-1] + 1)

    def said(self, span: slice = slice(None)) -> str:
        return " ".join(part.said for part in self.parts[span])

    def as_given(self, span: slice) -> str:
        """With its capitals and marks."""
        parts = self.parts[span]
        return " ".join(self.text.split()[parts[0].first : parts[-1].last + 1]).strip(" ,;:")


def sentence_in(text: str, now: Situation) -> Sentence:
    given = text.split()
    words = [(word, n) for n, each in enumerate(given) for word in normalise(each).split()]
    task = now.state.task or (now.state.ruling and now.state.ruling.reopens)
    slots = {normalise(said.text): "" for said in (task.opening, *task.answers) if said} if task else {}
    slots |= now.phrasebook.names
    return Sentence(text, tuple(_parts(words, given, slots, now.state.names)))


def _parts(
    words: list[tuple[str, int]], given: list[str], slots: Mapping[str, str], names: tuple[str, ...]
) -> Iterator[Part]:
    plain, at = [word for word, _ in words], 0
    called = {said for said, player in slots.items() if player}
    while at < len(words):
        runs = (" ".join(plain[at:end]) for end in range(min(at + 5, len(words)), at, -1))
        said = next((run for run in runs if run.removesuffix("'s") in slots), plain[at])
        stem, end = said.removesuffix("'s"), at + len(said.split())
        first, last = words[at][1], words[end - 1][1]
        marked = len(words) == 1 or (at > 0 and given[first][0].isupper())
        player = slots[stem] if stem in slots else goes_by(stem, names, marked)
        if player and (first != last or is_a_name(given, first, called)):
            yield Part(PLAYER + said[len(stem) :], said, first, last, player)
        elif not player and said.endswith("s") and slots.get(said[:-1]):  # "bens away"
            yield Part(f"{PLAYER}'s", said, first, last, slots[said[:-1]])
        else:
            yield Part(SAID if stem in slots and not player and len(words) > end - at else said, said, first, last)
        at = end
