"""The speech engines, by name. Each is a folder here whose engine.py has `start(models folder)`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from host.ear.protocol import Engine

ENGINES = ("moonshine", "vosk")  # the first is the default


def start(name: str, models: Path) -> "Engine":
    return cast("Engine", import_module(f"host.ear.{name if name in ENGINES else ENGINES[0]}.engine").start(models))
