"""A folder of recorded people, with many clips to a file. models/README.md gives its format."""

import csv
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import soundfile

from .bank import RATE, Samples

HELD_OUT_EVERY = 5  # of the named speakers
FREE = {"CC0", "Public domain"}  # the only words from Commons that are trained on
MOST_WORDS = 40  # by one speaker, in a check

Row = dict[str, str]


def held_out(row: Row) -> bool:
    return bool(row["speaker"]) and not zlib.crc32(row["speaker"].encode()) % HELD_OUT_EVERY


class People:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.index = self._table("index.csv")
        self.free = {(row["speaker"], row["text"]) for row in self._table("credits.csv") if row["licence"] in FREE}

    def _table(self, name: str) -> list[Row]:
        with (self.folder / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def rows(self, source: str) -> list[Row]:
        return [row for row in self.index if row["file"].startswith(source + "-")]

    def taught_words(self) -> list[Row]:
        rows = self.rows("word/commons")
        return [row for row in rows if (row["speaker"], row["text"]) in self.free and not held_out(row)]

    def untaught_words(self) -> list[Row]:
        """By speakers whom no model has learned from."""
        taught, by_speaker = {row["speaker"] for row in self.taught_words()}, defaultdict(list)
        for row in self.rows("word/commons"):
            if row["speaker"] not in taught:
                by_speaker[row["speaker"]].append(row)
        return [row for rows in by_speaker.values() for row in rows[:MOST_WORDS]]

    def clips(self, rows: list[Row], every: int = 1) -> Iterator[tuple[Row, Samples]]:
        """Decoding is slow, so a large source can give only one file in `every`."""
        for name in sorted({row["file"] for row in rows})[::every]:
            tape = soundfile.read(self.folder / name, dtype="float32")[0]
            for row in rows:
                if row["file"] == name:
                    yield row, tape[int(float(row["start"]) * RATE) : int(float(row["end"]) * RATE)]
