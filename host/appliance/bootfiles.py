"""The settings and the rules that someone has put on the card's boot partition. See docs/players/raspberry-pi.md."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from host.errors import Problem
from host.plaintext import text_of

VERSION = 1
MAX_BYTES = 20_000
PINS = range(2, 28)
LEVELS = "off", "some", "lots"
_LINE = re.compile(r"([^=:]+)[=:](.*)")
_COMMENT = re.compile(r"(^|\s)#.*")
_WRAPPING = " \t\xa0\"'\u2018\u2019\u201c\u201d"
_YES, _NO = ("yes", "on", "true"), ("no", "off", "false", "none")


@dataclass
class BootFiles:
    settings: dict[str, Any] = field(default_factory=dict)  # by the keys of KEYS
    rules: Path | None = None
    faults: list[tuple[str, str]] = field(default_factory=list)  # "settings" or "rules", and what is wrong there


def read(partition: Path) -> BootFiles:
    """A fault costs only the line that it is on."""
    found = BootFiles()
    try:
        found.rules = _find(partition, "rules")
    except Problem as problem:
        found.faults.append(("rules", str(problem)))
    try:
        file = _find(partition, "settings")
        if file and file.stat().st_size > MAX_BYTES:
            raise Problem("it is over 20 kilobytes, so it may be the wrong file.")
        lines = text_of(file).splitlines() if file else []
    except (Problem, OSError) as problem:
        found.faults.append(("settings", str(problem)))
        return found
    for number, line in enumerate(lines, 1):
        if line := _COMMENT.sub("", line).strip():
            try:
                _take(line, found.settings)
            except Problem as problem:
                found.faults.append(("settings", f"line {number}: {problem}"))
    return found


def _find(partition: Path, name: str) -> Path | None:
    """With any ending, since an editor adds its own, and Windows hides it."""
    files = [
        file
        for file in (*partition.glob("*"), *partition.glob("kings-cup/*"))
        if file.name.casefold().partition(".")[0].strip() == name and not file.name.endswith("~") and file.is_file()
    ]
    if len(files) > 1:
        raise Problem("there is more than one, so keep just the one that you mean.")
    return files[0] if files else None


def _take(line: str, settings: dict[str, Any]) -> None:
    if not (parts := _LINE.fullmatch(line)):
        raise Problem("write a setting, an equals sign and a value.")
    key, value = " ".join(re.findall(r"[^\W_]+", parts[1].casefold())), parts[2].strip(_WRAPPING)
    if key not in KEYS:
        nearest = get_close_matches(key[:100], KEYS, 1)
        raise Problem(
            f"there is no such setting. Did you mean {nearest[0]}?" if nearest else "there is no such setting."
        )
    if value and settings.setdefault(key, taken := KEYS[key](value)) != taken:
        raise Problem(f"{key} is set twice.")


def _version(value: str) -> int:
    if value != str(VERSION):
        raise Problem(f"I know only version {VERSION} of this file.")
    return VERSION


def _yes_or_no(value: str) -> bool:
    if value.casefold() not in _YES + _NO:
        raise Problem("write yes or no.")
    return value.casefold() in _YES


def _banter(value: str) -> str:
    if (level := "off" if value.casefold() in _NO else value.casefold()) not in LEVELS:
        raise Problem("write off, some or lots.")
    return level


def _pin(value: str) -> int | None:
    if value.casefold() in _NO:
        return None
    if not (number := re.fullmatch(r"(?i)(?:gpio)?\s*([0-9]{1,2})", value)) or int(number[1]) not in PINS:
        raise Problem(f"write off, or a GPIO number from {PINS[0]} to {PINS[-1]}.")
    return int(number[1])


KEYS: dict[str, Callable[[str], object]] = {
    "version": _version,
    "players": lambda value: ",".join(name.strip(_WRAPPING) for name in re.split(r"[,;&]|\band\b", value)),
    "real cards": _yes_or_no,
    "draw word": str,
    "banter": _banter,
    "voice": str,
    "microphone": str,
    "speaker": lambda value: "Headphones" if value.casefold() == "jack" else value,  # as a Pi names its socket
    "board": _yes_or_no,
    "button": _pin,
    "light": _pin,
}
