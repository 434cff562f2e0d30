"""A rule book: which rules each card carries, and the table's options."""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

BOOKS = ("official", "classic")


class OwnRule(msgspec.Struct, frozen=True):
    """A card that the table wrote."""

    title: str
    say: str = ""
    drinks: Literal["everyone", "drawer", "chosen", "left", "right", "nobody"] = "nobody"


class Options(msgspec.Struct, frozen=True):
    rhyme_seconds: float = 10
    category_seconds: float = 10
    rule_penalty: int = 1
    rhymes: Literal["near", "exact"] = "near"
    waterfall_count: int = 0
    split_cup: bool = False
    centre: Literal["cup", "can"] = "cup"
    ends: Literal["fourth-king", "last-card"] = "fourth-king"
    ring_penalty: bool = True
    mates: Literal["latest", "chain"] = "latest"
    mutual_mates: bool = False


class Book(msgspec.Struct, frozen=True):
    name: str  # the shipped book that this one is, or extends
    cards: dict[str, tuple[str | OwnRule, ...]]  # by rank
    options: Options = Options()
    groups: dict[str, tuple[str, ...]] = {}  # "guys" and "girls", as the table declared them
    titles: dict[str, str] = {}  # where the book has a title of its own for a rule

    def with_card(self, rank: str, *rules: str | OwnRule) -> "Book":
        return msgspec.structs.replace(self, cards={**self.cards, rank: rules})

    def own_rules_not_in(self, other: "Book") -> list[OwnRule]:
        kept = {rule for rules in other.cards.values() for rule in rules}
        ours = dict.fromkeys(rule for rules in self.cards.values() for rule in rules)
        return [rule for rule in ours if isinstance(rule, OwnRule) and rule not in kept]

    def with_options(self, **changes: object) -> "Book":
        return msgspec.structs.replace(self, options=msgspec.structs.replace(self.options, **changes))


@cache
def shipped(name: str) -> Book:
    return msgspec.toml.decode((files("host.game") / "books" / f"{name}.toml").read_bytes(), type=Book)
