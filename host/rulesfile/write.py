"""Books as rules files."""

import textwrap
from importlib.resources import files
from typing import Any

import msgspec

from host.game.book import Book, shipped
from host.game.rules import RULES
from host.rulesfile.check import VERSION


def book_data(book: Book) -> dict[str, Any]:
    """What `book_from` makes this book from. It has every card and option, so that it reads as the whole game."""
    plain = msgspec.to_builtins(book)
    sections = {
        "cards": {rank: rules[0] if len(rules) == 1 else list(rules) for rank, rules in plain["cards"].items()},
        "options": plain["options"],
        "groups": {group: list(names) for group, names in book.groups.items()},
        "titles": dict.fromkeys(shipped(book.name).titles, "") | book.titles,  # an empty title drops the book's
    }
    return {"version": VERSION, "extends": book.name} | {name: each for name, each in sections.items() if each}


def dump_book(book: Book) -> str:
    import tomli_w

    return tomli_w.dumps(book_data(book))


def template() -> str:
    rules = textwrap.fill(
        ", ".join(RULES), 100, initial_indent="#   ", subsequent_indent="#   ", break_on_hyphens=False
    )
    text = (files("host.rulesfile") / "template.toml").read_text(encoding="utf-8")
    return text.replace("#   (rules)", rules)
