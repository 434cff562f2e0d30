"""Rendered sentences: the latest in memory, and many more on disk. Both forget what was used longest ago."""

from __future__ import annotations

import os
import shutil
import threading
import zlib
from collections import OrderedDict
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from host.voice.engine import FULL_SCALE, Samples, from_pcm

MEMORY_BYTES = 8_000_000  # a minute and a half of speech
DISK_BYTES = 64_000_000  # 24 minutes
LEFT_FREE = 200_000_000  # for the saved games, which matter more


class Memory:
    def __init__(self) -> None:
        self._kept: OrderedDict[str, Samples] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str) -> Samples | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def put(self, key: str, samples: Samples) -> None:
        samples.flags.writeable = False
        if samples.nbytes > MEMORY_BYTES:
            return
        with self._lock:
            self._kept[key] = samples
            size = sum(each.nbytes for each in self._kept.values())
            while size > MEMORY_BYTES:
                size -= self._kept.popitem(last=False)[1].nbytes


class Disk:
    """A file is 16-bit samples and their CRC-32. Nothing is synced, so a power cut may leave one that fails it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._room = 0  # bytes that can be written before the folder must be looked at again

    def __contains__(self, key: str) -> bool:
        return os.access(self._file(key), os.R_OK)

    def get(self, key: str) -> Samples | None:
        try:
            data = (file := self._file(key)).read_bytes()
        except OSError:
            return None
        if len(data) <= 4 or data[-4:] != _check(data[:-4]):
            return None
        with suppress(OSError):
            os.utime(file)
        return from_pcm(data[:-4])

    def put(self, key: str, samples: Samples) -> None:
        data = (samples * FULL_SCALE).round().astype("<i2").tobytes()
        data += _check(data)
        with suppress(OSError):  # it will only be rendered again
            self._folder.mkdir(exist_ok=True)
            if shutil.disk_usage(self._folder).free > LEFT_FREE:
                self._file(key).write_bytes(data)
                self._room -= len(data)
                if self._room < 0:
                    self._make_room()

    def _make_room(self) -> None:
        files = sorted(((file.stat(), file) for file in self._folder.glob("*.pcm")), key=lambda each: each[0].st_mtime)
        size = sum(facts.st_size for facts, _ in files)
        for facts, file in files:
            if size > 0.9 * DISK_BYTES:
                file.unlink(missing_ok=True)
                size -= facts.st_size
        self._room = DISK_BYTES - size

    def _file(self, key: str) -> Path:
        return self._folder / f"{blake2b(key.encode(errors='replace'), digest_size=12).hexdigest()}.pcm"


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
