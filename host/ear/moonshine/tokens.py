"""The decoder's vocabulary: text into its tokens and back."""

from functools import lru_cache
from itertools import pairwise
from pathlib import Path

SPACE = "\u2581"


class Tokens:
    def __init__(self, file: Path) -> None:
        # Each token follows its length: one byte below 128, else two.
        data, at = file.read_bytes(), 0
        self._pieces: list[bytes] = []
        while at < len(data):
            length, at = data[at], at + 1
            if length >= 128:
                length, at = data[at] * 128 + length - 128, at + 1
            self._pieces.append(data[at : at + length])
            at += length
        # A letter stands twice, as a raw byte and later as itself. The model writes the later one.
        self._numbers = {piece: number for number, piece in enumerate(self._pieces)}
        self.of = lru_cache(maxsize=2048)(self._encode)

    def text(self, tokens: list[int]) -> str:
        return b"".join(self._pieces[token] for token in tokens).decode(errors="ignore").replace(SPACE, " ")

    def _encode(self, text: str) -> tuple[int, ...]:
        """Byte-pair encoding: the pair that makes the lowest-numbered token is joined first."""
        numbers = self._numbers
        parts = [letter.encode() for letter in text.replace(" ", SPACE)]
        while joins := [(numbers[a + b], n) for n, (a, b) in enumerate(pairwise(parts)) if a + b in numbers]:
            _, n = min(joins)
            parts[n : n + 2] = [parts[n] + parts[n + 1]]
        return tuple(numbers.get(part, 0) for part in parts)
