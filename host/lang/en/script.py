"""What the host says: the lines of data/lines.toml and data/remarks.toml, and the filling of their fields."""

import re
import tomllib
from functools import cache
from typing import Any

from host.lang.en.dictionary import DATA
from host.lang.en.grammar import listed

SCRIPT: dict[str, Any] = tomllib.loads((DATA / "lines.toml").read_text(encoding="utf-8"))
_FIELD = re.compile(r"\{(\w+)\}")


@cache
def remarks() -> dict[str, list[str]]:
    return tomllib.loads((DATA / "remarks.toml").read_text(encoding="utf-8"))


def fields_of(wording: str) -> set[str]:
    return {name.lower() for name in _FIELD.findall(wording)}


def fill(wording: str, **facts: object) -> str:
    """A field written with a capital gives its fact one. The facts themselves are never read as fields."""
    if isinstance(players := facts.get("players"), tuple):
        facts |= {"players": listed(players), "s": "s" * (len(players) == 1)}

    def field(match: re.Match[str]) -> str:
        fact = str(facts[match[1].lower()])
        return fact[:1].upper() + fact[1:] if match[1][0].isupper() else fact

    return _FIELD.sub(field, wording).strip()


def piece(name: str, **facts: object) -> str:
    """A line that has just one wording."""
    return fill(SCRIPT["lines"][name], **facts)
