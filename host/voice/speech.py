"""Sentences into samples: choosing a voice, the cache, and rendering ahead."""

import contextlib
import ctypes.util
import difflib
import importlib.util
import re
import textwrap
import threading
import unicodedata
from collections import OrderedDict, deque
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.errors import Problem
from host.paths import expanded
from host.voice import RATE
from host.voice.engine import Engine

Samples = NDArray[np.float32]

DEFAULT = "en-us"
# The name for --voice: the name for `models install`, and the file.
PIPER = {
    "piper": ("piper", "en_US-ljspeech-medium.onnx"),
    "piper:ljspeech": ("piper", "en_US-ljspeech-medium.onnx"),
    "piper:cori": ("piper-cori", "en_GB-cori-high.onnx"),
}
CACHE_BYTES = 12_000_000  # over two minutes of speech
MOST_AHEAD = 32  # about what the cache holds beside the sentences in use
LONGEST_PIECE = 500  # characters in one request, which keeps the engine's time-out short
SPEEDS = (0.5, 2.5)
GAP_S = 0.12  # after each sentence, so that two in a row do not run together
# Evened loudness. Peaks stay under a half, so "louder" has 6 dB before anything clips.
LEVEL, PEAK = 0.08, 0.5
AUDIBLE = 0.01  # of the peak: higher would cut off a leading "f" or "h"


def voices() -> list[str]:
    """Every name that `--voice` takes."""
    with contextlib.closing(Engine(*_choose(None, Path()))) as engine:
        try:
            return [*engine.voices(), *PIPER]
        except OSError as error:
            raise _will_not_start("espeak") from error


class Voice:
    def __init__(self, name: str | None, models: Path) -> None:
        self._choice = _choose(name, models)
        self._engine = Engine(*self._choice)
        self._has_started = False
        self._cache: OrderedDict[tuple[str, float], Samples] = OrderedDict()
        self._ahead: deque[tuple[str, float]] = deque(maxlen=MOST_AHEAD)
        self._waiting = 0  # calls of `render`, which go before anything prepared
        self._closed = False
        self._state = threading.Condition()
        self._engine_lock = threading.Lock()
        threading.Thread(target=self._work_ahead, name="voice", daemon=True).start()

    def render(self, text: str, speed: float = 1.0) -> Samples:
        """One sentence, read-only. It has no samples if there is nothing to say, or if it broke two engines."""
        with self._state:
            self._waiting += 1
        try:
            return self._render(_plain(text), speed)
        finally:
            with self._state:
                self._waiting -= 1
                self._state.notify()

    def prepare(self, texts: Iterable[str], speed: float = 1.0) -> None:
        """Renders these in the background, likeliest first, and ahead of any that were asked for earlier."""
        wanted = [(_plain(text), speed) for text in texts]
        with self._state:
            self._ahead.extendleft(reversed(wanted))
            self._state.notify()

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify()
        self._engine.process.kill()  # ends a render that holds the lock
        with self._engine_lock:
            self._engine.close()

    def _work_ahead(self) -> None:
        while True:
            with self._state:
                self._state.wait_for(lambda: self._closed or (self._ahead and not self._waiting))
                if self._closed:
                    return
                text, speed = self._ahead.popleft()
            with contextlib.suppress(Problem):  # the next `render` meets it too, and can report it
                self._render(text, speed)

    def _render(self, text: str, speed: float) -> Samples:
        key = (text, min(max(speed, SPEEDS[0]), SPEEDS[1]))
        if (known := self._recall(key)) is not None:
            return known
        with self._engine_lock:
            if (known := self._recall(key)) is not None:  # it was being prepared
                return known
            pieces = [self._synthesise(piece, key[1]) for piece in textwrap.wrap(text, LONGEST_PIECE)]
            samples = _polish(np.concatenate([np.zeros(0, np.float32), *pieces]))
            samples.flags.writeable = False
            if len(samples):
                self._remember(key, samples)
            return samples

    def _synthesise(self, text: str, speed: float) -> Samples:
        for _ in range(2):
            if self._closed:
                break
            try:
                self._engine.voices()
                self._has_started = True
                return self._engine.render(text, speed)
            except OSError:
                self._engine.close()
                if not self._closed:
                    self._engine = Engine(*self._choice)
        if not self._has_started and not self._closed:
            raise _will_not_start(self._choice[0])
        return np.zeros(0, np.float32)

    def _recall(self, key: tuple[str, float]) -> Samples | None:
        with self._state:
            if key in self._cache:
                self._cache.move_to_end(key)
            return self._cache.get(key)

    def _remember(self, key: tuple[str, float], samples: Samples) -> None:
        if samples.nbytes > CACHE_BYTES:
            return
        with self._state:
            self._cache[key] = samples
            size = sum(each.nbytes for each in self._cache.values())
            while size > CACHE_BYTES:
                size -= self._cache.popitem(last=False)[1].nbytes


def _choose(name: str | None, models: Path) -> tuple[str, str]:
    """The engine for a `--voice`, and what that engine calls the voice."""
    name = (name or "").strip()
    wanted = name.casefold().replace("_", "-") or DEFAULT
    if wanted in PIPER:
        package, file = PIPER[wanted]
        return _piper(models / "piper" / file, f"run `kings-cup models install {package}`")
    if wanted.endswith(".onnx"):
        return _piper(expanded(Path(name)), "give the path of an .onnx file that has its .onnx.json beside it")
    if not ctypes.util.find_library("espeak-ng"):
        raise Problem("The voice needs espeak-ng: install it with `sudo apt install espeak-ng`.")
    if wanted != DEFAULT and wanted not in (known := voices()):
        nearest = difflib.get_close_matches(wanted[:100], known, n=1, cutoff=0)[0]
        raise Problem(f'There is no voice called "{name}": the nearest is "{nearest}".')
    return "espeak", wanted


def _piper(model: Path, advice: str) -> tuple[str, str]:
    if not importlib.util.find_spec("piper"):
        raise Problem("Piper is not installed: add it with `uv sync --inexact --extra piper`, or choose another voice.")
    if not (model.is_file() and Path(f"{model}.json").is_file()):
        raise Problem(f"There is no Piper voice at {model}: {advice}.")
    return "piper", str(model)


def _will_not_start(kind: str) -> Problem:
    if kind == "piper":
        return Problem("Piper could not load that voice: install its files again, or choose another voice.")
    return Problem("espeak-ng will not start: reinstall it with `sudo apt install --reinstall espeak-ng`.")


def _plain(text: str) -> str:
    """Without what an engine would obey: control characters are commands, and [[ ]] holds phonemes."""
    visible = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    return " ".join(re.sub(r"[\[\]<>]", " ", visible).split())


def _polish(samples: Samples) -> Samples:
    """Trimmed, as loud as every other sentence, and followed by a gap."""
    size = np.abs(samples)
    peak = size.max(initial=0)
    if peak < 0.001:
        return np.zeros(0, np.float32)
    audible = np.flatnonzero(size > AUDIBLE * peak)
    gain = min(LEVEL / np.sqrt(np.mean(samples[audible] ** 2)), PEAK / peak)
    return np.pad(samples[audible[0] : audible[-1] + 1] * np.float32(gain), (0, round(GAP_S * RATE)))
