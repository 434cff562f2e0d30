"""Paths as users type them."""

from pathlib import Path

from host.errors import Problem


def expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise Problem(f"{path} starts with the home of an unknown user: write the path out in full.") from None
