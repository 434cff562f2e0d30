"""An ear that remembers what it made of each sound, so that understanding can be run on it again in a moment."""

import pickle
import sqlite3
from collections.abc import Callable
from functools import lru_cache, wraps
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np

from host.ear import detector, finder, speaker
from host.ear.moonshine.engine import MoonshineEngine
from host.evidence import Leaning
from host.networks import load

TAPE = Path(__file__).parents[2] / ".tools" / "replay.sqlite"  # delete it after any change to the ear


def remember(tape: Path = TAPE) -> None:
    """From now on, in this process. Whatever the tape lacks is heard and added."""
    tape.parent.mkdir(parents=True, exist_ok=True)
    store = sqlite3.connect(tape, timeout=60, isolation_level=None)
    store.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF")
    store.execute("CREATE TABLE IF NOT EXISTS heard (key BLOB PRIMARY KEY, value BLOB)")

    def kept(work: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(work)
        def look_up(owner: Any, *given: Any) -> Any:
            key = blake2b(b"".join([work.__name__.encode(), *map(_digest, given)]), digest_size=16).digest()
            if found := store.execute("SELECT value FROM heard WHERE key = ?", (key,)).fetchone():
                return pickle.loads(found[0])
            result = work(owner, *given)
            store.execute("INSERT OR IGNORE INTO heard VALUES (?, ?)", (key, pickle.dumps(result)))
            return result

        return look_up

    class Network:
        def __init__(self, path: Path) -> None:
            self.path = path

        @kept
        def run(self, outputs: None, feed: dict[str, np.ndarray]) -> Any:
            return _loaded(self.path).run(outputs, feed)

    for name in ("weigh", "transcribe", "drafts", "spot"):
        setattr(MoonshineEngine, name, kept(getattr(MoonshineEngine, name)))
    detector.load = finder.load = speaker.load = Network


_loaded = lru_cache(load)


def _digest(given: Any) -> bytes:
    if isinstance(given, dict):
        return b"".join(map(_digest, given.values()))
    return blake2b(given.tobytes()).digest() if isinstance(given, np.ndarray) else _text_digest(given)


@lru_cache(maxsize=64)
def _text_digest(given: Any) -> bytes:
    return blake2b(
        repr((given.names, sorted(given.answers)) if isinstance(given, Leaning) else given).encode()
    ).digest()


def name_for(text: str) -> str:
    return _text_digest(text).hex()[:16]
