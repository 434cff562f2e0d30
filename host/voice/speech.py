"""Sentences into samples: at once, or ahead of need. Importing this loads no numpy, so the engine can start first."""

import re
import textwrap
import threading
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from host.errors import Problem
from host.voice.cache import Disk, Memory
from host.voice.choice import NATURAL, SPARE, choose, will_not_start
from host.voice.engine import Engine, Lane, Samples
from host.voice.polish import joined, polished
from host.voice.timing import Timing

Names = Mapping[str, tuple[str, str]]  # for a word: its phonemes as espeak-ng writes them, and a plain spelling

EDITION = 1  # of the sound. Raise it with any change to that, and what is on disk is rendered anew
MOST_AHEAD = 64  # that are not on disk: about what memory holds beside the sentences in use
LONGEST_PIECE = 500  # characters in one request, which keeps the engine's time-out short
SPEEDS = (0.5, 2.5)


class Sentence(NamedTuple):
    text: str
    speed: float
    names: Names


class Voice:
    def __init__(self, name: str | None, models: Path, folder: Path | None = None, insist: bool = False) -> None:
        """The spare voice stands in for one that cannot be had, unless you `insist`. `folder` is for the disk cache."""
        self.trouble: Problem | None = None  # why the spare voice is speaking
        self.timing = Timing()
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
        self._ahead: Iterator[Sentence] | None = None
        self._under_way: tuple[str, float] | None = None  # what is being rendered ahead: its key, and when it began
        self._waiting = 0  # renders that are needed now, and go before anything prepared
        self._state = threading.Condition()
        self._engine_lock = threading.Lock()
        threading.Thread(target=self._work_ahead, name="voice", daemon=True).start()

    def render(self, text: str, speed: float = 1.0, names: Names | None = None) -> Samples:
        """One sentence, read-only. It has no samples if there is nothing to say, or if it broke two engines."""
        sentence = _sentence(text, speed, names)
        with self._state:
            self._waiting += 1
            self._abandoned = False
        try:
            self._await_ahead(sentence)
            while not self._abandoned:  # an interruption may come late, and hit the next sentence
                with self._engine_lock, suppress(InterruptedError):
                    return self._render_now(sentence)
            return joined([])
        finally:
            with self._state:
                self._waiting -= 1
                self._state.notify_all()

    def delay_s(self, text: str, speed: float = 1.0, names: Names | None = None) -> float:
        """About how long `render` would take."""
        sentence = _sentence(text, speed, names)
        key, under_way = self._key(sentence), self._under_way
        if self._memory.get(key) is not None or (self._disk and key in self._disk):
            return 0
        whole_s = self.timing.render_s(sentence.text, sentence.speed)
        spent_s = time.monotonic() - under_way[1] if under_way and under_way[0] == key else 0
        return abs(whole_s - spent_s) if spent_s < 2 * whole_s else whole_s  # the more overdue, the less is known

    def abandon(self) -> None:
        """The sentence that another thread is waiting for is no longer wanted, and must not hold up the next."""
        with self._state:
            if self._waiting:
                self._abandoned = True
                self._engine.interrupt()
                self._state.notify_all()

    def prepare(
        self, texts: Iterable[str], speed: float = 1.0, names: Names | None = None, stock: Iterable[str] = ()
    ) -> None:
        """Renders these in the background, in place of any asked for earlier, and then `stock` if there is a disk.

        Both are drawn on by another thread, one at a time.
        """
        with self._state:
            self._ahead = (_sentence(text, speed, names) for text in chain(texts, stock if self._disk else ()))
            self._state.notify_all()

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify_all()
        self._engine.process.kill()  # ends a render that holds the lock
        with self._engine_lock:
            self._engine.close()

    def _await_ahead(self, sentence: Sentence) -> None:
        """Lets it be finished if it is under way. But a busy machine starves that lane, so not for ever."""
        key = self._key(sentence)
        with self._state:
            if (under_way := self._under_way) and under_way[0] == key:
                given_up = under_way[1] + 2 * self.timing.render_s(sentence.text, sentence.speed)
                self._state.wait_for(
                    lambda: self._under_way is not under_way or self._abandoned, given_up - time.monotonic()
                )

    def _render_now(self, sentence: Sentence) -> Samples:
        key = self._key(sentence)
        for tries_left in (1, 0):
            try:
                samples = self._memory.get(key)
                if samples is None and (not self._disk or (samples := self._disk.get(key)) is None):
                    samples = self._render(sentence, self._engine.now)
                self._memory.put(key, samples)
                return samples
            except InterruptedError:
                raise
            except OSError:
                self._engine.close()
                if self._closed:
                    break
                if tries_left or self._has_spoken:
                    self._engine = Engine(self._engine.kind, self._engine.voice)
        if self._has_spoken or self._closed:
            return joined([])
        problem = will_not_start(self._engine.kind, self._engine.voice)
        if self._insist or self._engine.kind == "espeak":
            raise problem
        self._engine, self._disk, self._edition, self.trouble = Engine("espeak", SPARE), None, SPARE, problem
        self.timing = Timing()
        return self._render_now(sentence)

    def _work_ahead(self) -> None:
        while True:
            with self._state:
                self._state.wait_for(lambda: self._closed or self._ahead)
                if self._closed or not (plan := self._ahead):
                    return
            room = MOST_AHEAD
            for sentence in plan:
                room -= not self._stored_ahead(sentence, plan)
                if not room or self._ahead is not plan or self._closed:
                    break
            with self._state:
                self._ahead = None if self._ahead is plan else self._ahead

    def _stored_ahead(self, sentence: Sentence, plan: Iterator[Sentence]) -> bool:
        """Renders it if need be, whenever nothing is needed at once. Tells whether the disk has it."""
        key, disk = self._key(sentence), self._disk
        while not (disk and key in disk):
            with self._state:
                self._state.wait_for(lambda: self._closed or not self._waiting)
                if self._closed or self._ahead is not plan or self._memory.get(key) is not None:
                    return bool(disk and key in disk)
                self._under_way, lane = (key, time.monotonic()), self._engine.ahead
            try:
                samples = self._render(sentence, lane)
                if not (disk and key in disk):
                    self._memory.put(key, samples)
                    return False
            except InterruptedError:
                continue
            except OSError:  # the next `render` meets it too, and mends it
                return False
            finally:
                with self._state:
                    self._under_way = None
                    self._state.notify_all()
        return True

    def _render(self, sentence: Sentence, lane: Lane) -> Samples:
        key, disk = self._key(sentence), self._disk
        if not (pieces := textwrap.wrap(self._for_engine(sentence), LONGEST_PIECE)):
            return joined([])
        lane.voices()  # waits for the engine to start, which is no part of its speed
        began = time.monotonic()
        samples = polished(joined([lane.render(piece, sentence.speed) for piece in pieces]))
        self.timing.note(sentence.text, sentence.speed, time.monotonic() - began)
        self._has_spoken = True
        if disk and len(samples):
            disk.put(key, samples)
        return samples

    def _for_engine(self, sentence: Sentence) -> str:
        return _named(sentence.text, sentence.names, self._engine.kind == "piper")

    def _key(self, sentence: Sentence) -> str:
        return f"{self._edition} {sentence.speed:.3f} {self._for_engine(sentence)}"


def _sentence(text: str, speed: float, names: Names | None) -> Sentence:
    return Sentence(_plain(text), min(max(speed, SPEEDS[0]), SPEEDS[1]), names or {})


def _plain(text: str) -> str:
    """Without what an engine would obey: control characters are commands, and [[ ]] holds phonemes."""
    visible = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    return " ".join(re.sub(r"[\[\]<>]", " ", visible).split())


def _named(text: str, names: Names, as_phonemes: bool) -> str:
    ways = {name: f"[[{phonemes}]]" if as_phonemes else _plain(plain) for name, (phonemes, plain) in names.items()}
    longest_first = "|".join(map(re.escape, sorted(ways, key=len, reverse=True)))
    return re.sub(rf"(?<![\w'])(?:{longest_first})(?!'?\w)", lambda found: ways[found[0]], text) if ways else text
