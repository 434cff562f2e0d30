"""Jack rules in the players' own voices. Only those of rules that stand are on disk. See docs/formats.md."""

import hashlib
import io
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from host.disk import write_whole
from host.game.game import Game
from host.game.moves import Ask, MakeRule, Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAYBE = 4  # utterances that may yet turn out to be a rule. One can be read several ways before it is acted on
UNDOABLE = 8  # rules that were taken back, or only asked about, and that "undo" could bring back


class Recordings:
    def __init__(self, folder: Path) -> None:
        self.unsaved: set[str] = set()  # of rules that stand, for want of a disk that takes them
        self._folder = folder
        self._game: Game | None = None
        self._moves = 0
        self._maybe: dict[str, bytes] = {}  # oldest first
        self._used: dict[str, bytes] = {}  # likewise, by when the game last referred to each

    def hold(self, samples: "NDArray[np.float32]") -> str:
        """In memory only, and only until the next move unless that makes use of it. Gives its name."""
        import numpy as np

        buffer = io.BytesIO()
        np.save(buffer, np.asarray(samples, np.float32))
        data = buffer.getvalue()
        name = _digest(data)
        self._maybe.pop(name, None)
        self._maybe = _newest(self._maybe | {name: data}, MAYBE)
        return name

    def samples(self, name: str) -> "NDArray[np.float32] | None":
        """None for a recording that is gone or damaged."""
        import numpy as np

        data = self._find(name)
        return np.asarray(np.load(io.BytesIO(data)), np.float32) if data else None

    def follow(self, game: Game | None) -> None:
        """Leaves on disk the recordings of this game's rules, and no others. With no game, it leaves none."""
        state = game.state if game and not game.state.over else None
        standing = [rule.clip for rule in state.house_rules] if state else []
        asked = _clips_in(state.question) if state else []
        wanted = {name: data for name in standing + asked if (data := self._find(name))}
        earlier = self._used if state and game is self._game else {}
        self._used = _newest({name: data for name, data in earlier.items() if name not in wanted}, UNDOABLE) | wanted
        moves = len(game.moves) if game else 0
        if game is not self._game or moves != self._moves:
            self._maybe.clear()
        self._game, self._moves = game, moves
        self._store({name for name in standing if name in wanted})

    def catch_up(self) -> None:
        for name in sorted(self.unsaved):
            with suppress(OSError):
                write_whole(self._folder / f"{name}.npy", self._used[name])
                self.unsaved.remove(name)

    def _store(self, names: set[str]) -> None:
        self.unsaved = set(names)
        with suppress(OSError):
            for file in list(self._folder.glob("[0-9a-f]" * 16 + ".npy*")):
                if file.suffix == ".npy" and file.stem in names:
                    self.unsaved.remove(file.stem)
                else:
                    with suppress(OSError):
                        file.unlink()
        self.catch_up()

    def _find(self, name: str) -> bytes | None:
        if held := self._used.get(name) or self._maybe.get(name):
            return held
        if re.fullmatch("[0-9a-f]{16}", name):
            with suppress(OSError):
                data = (self._folder / f"{name}.npy").read_bytes()
                return data if _digest(data) == name else None
        return None


def _clips_in(move: Move | None) -> list[str]:
    """Of each rule that it makes, or would make after some reply."""
    if isinstance(move, Ask):
        return _clips_in(move.yes) + _clips_in(move.no)
    return [move.clip] if isinstance(move, MakeRule) else []


def _newest(held: dict[str, bytes], count: int) -> dict[str, bytes]:
    return dict(list(held.items())[-count:])


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
