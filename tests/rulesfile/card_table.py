"""Writes the books' table into docs/players/house-rules.md: uv run python -m tests.rulesfile.card_table"""

import re
from pathlib import Path

from host.game.book import BOOKS, Options, shipped
from host.game.cards import RANKS

PAGE = Path(__file__).parents[2] / "docs" / "players" / "house-rules.md"


def card(book, rank):
    return ", ".join(
        f"`{rule}`" + (f" ({book.titles[rule]})" if rule in book.titles else "") for rule in book.cards[rank]
    )


def table():
    books = [shipped(name) for name in BOOKS]
    rows = [["Card or option", *(f"`{name}`" for name in BOOKS)], ["---"] * (len(books) + 1)]
    rows += [[rank, *(card(book, rank) for book in books)] for rank in RANKS]
    for option in Options.__struct_fields__:
        values = [getattr(book.options, option) for book in books]
        if len(set(values)) > 1:
            rows.append([f"`{option}`", *(str(value).lower().removesuffix(".0") for value in values)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def fresh_page():
    page = PAGE.read_text(encoding="utf-8")
    before, after = re.fullmatch(r"(?s)(.*<!-- books: [^\n]*\n).*(<!-- end of books -->.*)", page).groups()
    return f"{before}\n{table()}\n{after}"


if __name__ == "__main__":
    PAGE.write_text(fresh_page(), encoding="utf-8")
