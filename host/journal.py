"""Saving and resuming. A game is one file: its set-up, then a line for each move. See docs/formats.md."""

import io
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from host.disk import sync_folder, write_whole
from host.errors import Problem
from host.game.game import Game
from host.game.moves import Move
from host.game.state import Setup
from host.recordings import Recordings

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

VERSION = 3
MAX_BYTES = 8_000_000  # hundreds of times a usual game; more would keep a Pi replaying for minutes
KEPT = 5  # earlier games, and as many damaged saves: enough for a bug report
_GAME, _DAMAGED = ".game", ".damaged"


class _Line(msgspec.Struct):
    """msgspec studies a bare union afresh for every line, but a Struct's fields only once."""

    move: Move


class Saved(NamedTuple):
    number: int
    written: float  # when, by the machine's clock
    game: Game | None  # None if this release can make nothing of it


class Journal:
    def __init__(self, folder: Path) -> None:
        self.damaged: Path | None = None
        self.written = 0.0  # when the game that was loaded had last been saved, by the machine's clock
        self.recordings = Recordings(folder / "recordings")
        self._games = folder / "games"
        self._game: Game | None = None
        self._file: Path | None = None
        self._moves = self._bytes = 0  # how much of the game is known to be in that file

    def save(self, game: Game) -> bool:
        """Whether every move is now on disk. After a failure, the next call catches up."""
        if game is not self._game:
            self._game, self._file = game, None
        saved = self._write(game)
        self.recordings.follow(game)
        return saved

    def load(self, number: int | None = None) -> Game | None:
        """The latest game, or as much of it as is sound. `save` goes on from there.

        An earlier one, named by its number, takes the next number and so becomes the latest.
        """
        self.damaged = None
        with _reading():
            files = self._numbered(_GAME, _DAMAGED)
            named = [file for file in files if int(file.stem) == number and file.suffix == _GAME]
            if number is not None and not named:
                raise Problem(f"There is no game {number} in {self._games.parent}: `kings-cup games` lists them.")
            if not files or (file := (named or files)[-1]).suffix == _DAMAGED:
                return None  # an earlier evening's game would be a surprise
            data, self.written = _read(file), file.stat().st_mtime
        if _version(data) > VERSION:
            raise Problem(f"{file} was saved by a later kings-cup: upgrade to resume it, or start a new game.")
        game, length = _replay(data[:MAX_BYTES])
        self._game, self._file = game, None
        if game and len(data) <= MAX_BYTES and _is_torn(data[length:]):
            # A file in an earlier format is written afresh, or its release would take the new moves for damage.
            self._file, self._moves, self._bytes = file, len(game.moves), length if _version(data) == VERSION else 0
            if file != files[-1]:
                self._bring_forward(file)
            return game
        self.damaged = file
        # The damaged file stays the latest until its sound beginning is safe in a new one.
        if game is None or self._write(game, sparing=file):
            with suppress(OSError):
                self.damaged = file.rename(file.with_suffix(_DAMAGED))
                for old in self._numbered(_DAMAGED)[:-KEPT]:
                    old.unlink()
        return game

    def games(self) -> Iterator[Saved]:
        """Oldest first. It changes nothing, so it needs no lock."""
        with _reading():
            for file in self._numbered(_GAME):
                data = _read(file)
                game = _replay(data[:MAX_BYTES])[0] if _version(data) <= VERSION else None
                yield Saved(int(file.stem), file.stat().st_mtime, game)

    def keep_clip(self, samples: "NDArray[np.float32]") -> str:
        """It reaches the disk only if a rule is made with it."""
        return self.recordings.hold(samples)

    def clip(self, name: str) -> "NDArray[np.float32] | None":
        return self.recordings.samples(name)

    def _bring_forward(self, file: Path) -> None:
        self._file = None  # should this fail, the next save writes the game afresh
        with suppress(OSError):
            self._file = file.rename(self._next_file())
            sync_folder(self._games)

    def _next_file(self) -> Path:
        number = max((int(file.stem) for file in self._numbered(_GAME, _DAMAGED)), default=0) + 1
        return self._games / f"{number:06}{_GAME}"

    def _write(self, game: Game, sparing: Path | None = None) -> bool:
        try:
            if self._file is None:
                self._file, self._bytes = self._next_file(), 0
            if self._file.is_file() and 0 < self._bytes <= self._file.stat().st_size:
                return self._append(self._file, game)
            lines = b"".join(map(_line, [{"version": VERSION, "setup": game.setup}, *game.moves]))
            if len(lines) > MAX_BYTES:
                return False
            write_whole(self._file, lines)
        except OSError:
            return False
        self._moves, self._bytes = len(game.moves), len(lines)
        with suppress(OSError):
            self._prune(sparing)
        return True

    def _append(self, file: Path, game: Game) -> bool:
        lines = b"".join(map(_line, game.moves[self._moves :]))
        if self._bytes + len(lines) > MAX_BYTES:
            return False
        if lines:
            with file.open("r+b") as stream:
                stream.seek(self._bytes)
                stream.truncate()  # whatever a power cut or a failed write left
                stream.write(lines)
                stream.flush()
                os.fsync(stream.fileno())
            self._moves, self._bytes = len(game.moves), self._bytes + len(lines)
        return True

    def _prune(self, sparing: Path | None) -> None:
        """Only a game in which a card was drawn takes up a place, so switching the host on pushes none out."""
        places = KEPT
        for file in reversed(self._numbered(_GAME)):
            if file in (self._file, sparing) or _version(data := _read(file)) > VERSION:
                continue
            if places and b'"move":"draw"' in data:
                places -= 1
            else:
                file.unlink()

    def _numbered(self, *suffixes: str) -> list[Path]:
        """Oldest first. Numbers give the order, because a Pi has no clock that survives a power cut."""
        files = self._games.iterdir() if self._games.is_dir() else ()
        ours = (file for file in files if file.suffix in suffixes and file.stem.isdecimal() and file.is_file())
        return sorted(ours, key=lambda file: int(file.stem))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(f"Cannot read {error.filename} ({error.strerror}): fix that, or use another --home.") from None


def _read(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


def _line(record: object) -> bytes:
    # Unlike msgspec's encoder, this takes all that a move may hold: numpy's numbers, infinities, broken Unicode.
    plain = msgspec.to_builtins(record, enc_hook=lambda scalar: scalar.item())
    body = json.dumps(plain, separators=(",", ":")).encode()
    return b"%08x %b\n" % (zlib.crc32(body), body)


def _record(line: bytes) -> Any:
    """What a whole line holds, or None if it fails its checksum."""
    checksum, _, body = line.rstrip(b"\r\n").partition(b" ")
    if line.endswith(b"\n") and checksum == b"%08x" % zlib.crc32(body):
        with suppress(ValueError, RecursionError):
            return json.loads(body)
    return None


def _version(data: bytes) -> int:
    match _record(io.BytesIO(data).readline()):
        case {"version": int(version)}:
            return version
    return 0


def _is_torn(tail: bytes) -> bool:
    """Whether this is no more than a write that never finished, whose move was therefore never announced."""
    lost_only_its_line_end = _record(tail[:-1] + b"\n") is not None
    return b"\n" not in tail and not lost_only_its_line_end


def _replay(data: bytes) -> tuple[Game | None, int]:
    """The game up to the first line that is unsound, and how many bytes that took."""
    game, length = None, 0
    # Whatever is wrong with a line, and however the rules object to it, the moves before it still stand.
    with suppress(Exception):
        for line in io.BytesIO(data):
            if game is None:
                game = Game(msgspec.convert(_record(line)["setup"], Setup))
            else:
                game.make(msgspec.convert({"move": _record(line)}, _Line).move)
            length += len(line)
    return game, length
