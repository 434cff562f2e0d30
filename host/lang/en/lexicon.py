"""The common spoken words, with their frequencies, their sounds as a trie, and an index of their rhymes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from host.lang.en.dictionary import DATA
from host.lang.trie import Trie

# Written by models/lexicon/build.py. The name carries the format's version.
LEXICON_FILE = DATA / "lexicon-1.npz"


@dataclass(frozen=True, eq=False)
class Lexicon:
    words: Sequence[str]  # commonest first
    centizipfs: NDArray[np.uint16]
    trie: Trie  # its entries index `words`
    rhyme_hashes: NDArray[np.uint64]  # sorted
    rhyme_entries: NDArray[np.uint16]  # the word that has each of those hashes

    def zipf(self, word: str) -> float:
        """Log10 of the word's uses per billion words: about 7 for "the", 3 for a rare one, 0.0 if it is not here."""
        number = self._numbers.get(word)
        return 0.0 if number is None else int(self.centizipfs[number]) / 100

    def with_rhyme_keys(self, keys: Iterable[str]) -> tuple[str, ...]:
        """The words that have any of these keys, commonest first."""
        hashes = np.array([rhyme_hash(key) for key in keys], np.uint64)
        starts, ends = self.rhyme_hashes.searchsorted(hashes), self.rhyme_hashes.searchsorted(hashes, "right")
        found = {n for start, end in zip(starts, ends, strict=True) for n in self.rhyme_entries[start:end].tolist()}
        return tuple(self.words[number] for number in sorted(found))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}


def rhyme_hash(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest())


@cache
def lexicon() -> Lexicon:
    with np.load(LEXICON_FILE) as arrays:
        return Lexicon(
            words=tuple(arrays["words"].tobytes().decode().split()),
            centizipfs=arrays["centizipfs"],
            trie=Trie(**{field.name: arrays[field.name] for field in fields(Trie)}),
            rhyme_hashes=arrays["rhyme_hashes"],
            rhyme_entries=arrays["rhyme_entries"],
        )
