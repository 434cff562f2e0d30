"""Sentences into samples: at once, or ahead of need."""

import re
import textwrap
import threading
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from host.errors import Problem
from host.voice.cache import Disk, Memory
from host.voice.choice import NATURAL, SPARE, choose, will_not_start
from host.voice.engine import Engine, Samples
from host.voice.polish import polished

Names = Mapping[str, tuple[str, str]]  # for a word: its phonemes as espeak-ng writes them, and a plain spelling

EDITION = 1  # of the sound. Raise it with any change to that, and what is on disk is rendered anew
MOST_AHEAD = 64  # about what memory holds beside the sentences in use
LONGEST_PIECE = 500  # characters in one request, which keeps the engine's time-out short
SPEEDS = (0.5, 2.5)


class Voice:
    def __init__(self, name: str | None, models: Path, folder: Path | None = None, insist: bool = False) -> None:
        """The spare voice stands in for one that cannot be had, unless you `insist`. `folder` is for the disk cache."""
        self.trouble: Problem | None = None  # why the spare voice is speaking
        self._insist = insist
        try:
            choice = choose((name or "").strip() or NATURAL, models)
        except Problem as problem:
            if insist:
                raise
            choice, self.trouble = choose(SPARE, models), problem
        self._engine = Engine(*choice)
        self._memory, self._disk = Memory(), Disk(folder) if folder and choice[0] != "espeak" else None
        self._edition = f"{EDITION} {Path(choice[1]).name} {self._disk and Path(choice[1]).stat().st_mtime_ns}"
        self._has_spoken = self._abandoned = self._closed = False
        self._ahead: deque[tuple[str, float, Names]] = deque()
        self._waiting = 0  # renders that are needed now, and go before anything prepared
        self._state = threading.Condition()
        self._engine_lock = threading.Lock()
        threading.Thread(target=self._work_ahead, name="voice", daemon=True).start()

    def render(self, text: str, speed: float = 1.0, names: Names | None = None) -> Samples:
        """One sentence, read-only. It has no samples if there is nothing to say, or if it broke two engines."""
        with self._state:
            self._waiting += 1
            self._abandoned = False
        try:
            while not self._abandoned:  # an interruption may come late, and hit the next sentence
                with self._engine_lock, suppress(InterruptedError):
                    return self._render_now(text, speed, names or {})
            return np.zeros(0, np.float32)
        finally:
            with self._state:
                self._waiting -= 1
                self._state.notify()

    def abandon(self) -> None:
        """The sentence that another thread is waiting for is no longer wanted, and must not hold up the next."""
        with self._state:
            if self._waiting:
                self._abandoned = True
                self._engine.interrupt()

    def prepare(self, texts: Iterable[str], speed: float = 1.0, names: Names | None = None) -> None:
        """Renders these in the background, likeliest first, in place of any that were asked for earlier."""
        wanted = [(text, speed, names or {}) for text in dict.fromkeys(texts)]
        with self._state:
            self._ahead = deque(wanted[:MOST_AHEAD])
            self._state.notify()

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify()
        self._engine.process.kill()  # ends a render that holds the lock
        with self._engine_lock:
            self._engine.close()

    def _render_now(self, text: str, speed: float, names: Names) -> Samples:
        for tries_left in (1, 0):
            try:
                return self._render(text, speed, names, self._engine.now.render)
            except InterruptedError:
                raise
            except OSError:
                self._engine.close()
                if self._closed:
                    break
                if tries_left or self._has_spoken:
                    self._engine = Engine(self._engine.kind, self._engine.voice)
        if self._has_spoken or self._closed:
            return np.zeros(0, np.float32)
        problem = will_not_start(self._engine.kind, self._engine.voice)
        if self._insist or self._engine.kind == "espeak":
            raise problem
        self._engine, self._disk, self._edition, self.trouble = Engine("espeak", SPARE), None, SPARE, problem
        return self._render_now(text, speed, names)

    def _work_ahead(self) -> None:
        while True:
            with self._state:
                self._state.wait_for(lambda: self._closed or (self._ahead and not self._waiting))
                if self._closed:
                    return
                queue, lane = self._ahead, self._engine.ahead
                wanted = queue.popleft()
            with suppress(OSError):  # the next `render` meets it too, and mends it
                try:
                    self._render(*wanted, lane.render)
                except InterruptedError:
                    queue.appendleft(wanted)

    def _render(self, text: str, speed: float, names: Names, render: Callable[[str, float], Samples]) -> Samples:
        text = _named(_plain(text), names, self._engine.kind == "piper")
        speed = min(max(speed, SPEEDS[0]), SPEEDS[1])
        key, disk = f"{self._edition} {speed:.3f} {text}", self._disk
        if (samples := self._memory.get(key)) is not None:
            return samples
        if not disk or (samples := disk.get(key)) is None:
            pieces = [render(piece, speed) for piece in textwrap.wrap(text, LONGEST_PIECE)]
            self._has_spoken |= bool(pieces)
            samples = polished(np.concatenate([np.zeros(0, np.float32), *pieces]))
            if disk and len(samples):
                disk.put(key, samples)
        self._memory.put(key, samples)
        return samples


def _plain(text: str) -> str:
    """Without what an engine would obey: control characters are commands, and [[ ]] holds phonemes."""
    visible = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    return " ".join(re.sub(r"[\[\]<>]", " ", visible).split())


def _named(text: str, names: Names, as_phonemes: bool) -> str:
    ways = {name: f"[[{phonemes}]]" if as_phonemes else _plain(plain) for name, (phonemes, plain) in names.items()}
    longest_first = "|".join(map(re.escape, sorted(ways, key=len, reverse=True)))
    return re.sub(rf"(?<![\w'])(?:{longest_first})(?!'?\w)", lambda found: ways[found[0]], text) if ways else text
