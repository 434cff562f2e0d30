"""The full pronouncing dictionary, searched where it lies: parsing it would cost a Pi seconds and 30 MB."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

DATA = Path(__file__).parent / "data"
# Sorted lines of a word and its stressed sounds, with tabs between. The name carries the format's version.
DICTIONARY_FILE = DATA / "dictionary-1.gz"


@lru_cache(maxsize=4096)
def look_up(word: str) -> tuple[bytes, ...]:
    """The word's stressed sounds, the usual one first; none if it is not listed."""
    lines = _lines()

    def line_around(position: int) -> bytes:
        return lines[lines.rfind(b"\n", 0, position) + 1 : lines.find(b"\n", position)]

    start = word.encode() + b"\t"
    line = line_around(bisect_left(range(len(lines) - 1), start, key=line_around))
    return tuple(line.split(b"\t")[1:]) if line.startswith(start) else ()


@cache
def _lines() -> bytes:
    return gzip.decompress(DICTIONARY_FILE.read_bytes())
