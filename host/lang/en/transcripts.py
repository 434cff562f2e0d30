"""What a decoder wrote down, held against the sound and the table's names."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from host.lang.en.lexicon import lexicon
from host.lang.en.names import distance, spoken_names, ways_to_say
from host.lang.en.sounds import prepare, pronounce
from host.lang.en.text import normalise

# How far from a name's sound a word may be, as a `distance` for each of the name's phones.
NAME_LIKE, WORD_LIKE = 1.5, 0.7
EVERYDAY = 4.5  # Zipf, from which a word that is written small was probably meant


def as_said(written: str) -> str:
    """The capital that begins any transcript marks no title."""
    text = written.strip(" .")
    return text[:1].lower() + text[1:]


def agreement(text: str, sound: bytes) -> float:
    """The share of phones that the words and the sound have in common. A decoder makes sentences even of noise."""
    prepare([text])
    return SequenceMatcher(None, b"".join(way for word in text.split() for way in pronounce(word)[:1]), sound).ratio()


def is_in(name: str, sound: bytes) -> bool:
    """Whether some stretch of the phones is near enough to the name's."""
    return any(
        distance(sound[start : start + length], way) <= NAME_LIKE * len(way)
        for way in ways_to_say(name.removesuffix("'s"))[:4]
        for length in (len(way), len(way) - 1)
        for start in range(len(sound))
    )


def with_names(text: str, names: tuple[str, ...], short_forms: tuple[str, ...] = ()) -> list[str]:
    """The text, and the same with the players' names for whichever words sound most like them.

    Nobody may use a short form at this table, so it takes the place of no everyday word: "was" is not Loz.
    """
    words = text.split()
    taken: set[int] = set()
    named = list(words)
    for _, start, end, name in sorted(_near_names(words, names, short_forms)):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            named[start:end] = [name, *[""] * (end - start - 1)]
    return list(dict.fromkeys([text, " ".join(filter(None, named))]))


def _near_names(
    words: list[str], own: tuple[str, ...], short_forms: tuple[str, ...]
) -> Iterator[tuple[float, int, int, str]]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + 2, len(words)) + 1):
            said = normalise(" ".join(words[start:end]))
            stem = re.sub(r"'s$", "", said)
            everyday = all(lexicon().zipf(word) > EVERYDAY and word not in spoken_names() for word in stem.split())
            most = WORD_LIKE if end > start + 1 or (everyday and not words[start][0].isupper()) else NAME_LIKE
            names = own if everyday else own + short_forms
            for name in (stem,) if stem in names else names:
                pairs = ((a, b) for a in pronounce(stem)[:2] for b in ways_to_say(name)[:4])
                ways = (distance(a, b) / len(b) for a, b in pairs if 2 * abs(len(a) - len(b)) <= most * len(b))
                if (slips := min(ways, default=most + 1)) <= most:
                    yield slips, start, end, name.title() + said[len(stem) :]
