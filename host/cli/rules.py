"""`kings-cup rules`: shows a book, checks a rules file, or writes one to start from."""

import io
import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from host.errors import Problem

if TYPE_CHECKING:
    from host.game.book import Book

NEW_FILE = "house-rules.toml"


@click.command()
@click.argument("source", required=False, metavar="[BOOK|FILE]")
@click.option("--new", is_flag=True, help=f"Write a commented rules file to start from (default: {NEW_FILE}).")
@click.option("--home", type=click.Path(path_type=Path), metavar="DIR", help="The folder of saved games and settings.")
def rules(source: str | None, new: bool, home: Path | None) -> None:
    """Show the 13 cards of a book (official or classic), or check a rules file and show its cards.

    With neither, show the rules that a game without --rules starts with.
    """
    from host.rulesfile import load_book

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that lacks a title's letters still gets the list
    if new:
        _write_template(Path(source or NEW_FILE))
    else:
        _show(_remembered(home) if source is None else load_book(source))


def _remembered(folder: Path | None) -> "Book":
    from host.game.book import BOOKS, shipped
    from host.home import Home

    home = Home(folder)
    for notice in home.notices:
        click.echo(notice, err=True)
    return home.settings.book or shipped(BOOKS[0])


def _write_template(file: Path) -> None:
    from host.rulesfile import template

    try:
        file.touch(exist_ok=False)
        try:
            file.write_text(template(), encoding="utf-8")
        except OSError:
            file.unlink()  # or the next try would be told that it exists
            raise
    except FileExistsError:
        raise Problem(f"{file} exists already: edit it, or give --new another name.") from None
    except OSError as error:
        raise Problem(f"Cannot write {file} ({error.strerror}): give --new another place.") from None
    click.echo(f"Wrote {file}. Edit it, then check it with: kings-cup rules {shlex.quote(str(file))}")


def _show(book: "Book") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from host.game.book import shipped
    from host.game.cards import RANKS
    from host.narrate.cards import describe

    table = Table("Card", Column("Rule", overflow="fold"), Column("How it plays", overflow="fold"), box=box.SIMPLE_HEAD)
    for rank in RANKS:
        for place, (title, explanation) in enumerate(describe(book, rank)):
            table.add_row("" if place else rank, _plain(title), _plain(explanation))
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(f"The {book.name} book{'' if book == shipped(book.name) else ', with house rules'}")
    console.print(table)
    for line in _differences(book):
        console.print(_plain(line))


def _differences(book: "Book") -> list[str]:
    """The groups, and the options that are not the usual ones, either in this book or in the official one."""
    from msgspec.structs import asdict

    from host.game.book import BOOKS, shipped

    official, base = (asdict(shipped(name).options) for name in (BOOKS[0], book.name))
    lines = []
    for name, value in asdict(book.options).items():
        source, usual = (BOOKS[0], official[name]) if value == base[name] else (book.name, base[name])
        if value != usual:
            lines.append(f"{name} = {_written(value)} ({source}: {_written(usual)})")
    return lines + [f"{group}: {', '.join(names)}" for group, names in book.groups.items() if names]


def _written(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def _plain(text: str) -> str:
    """A rules file cannot hold a terminal's control codes, but edited settings can."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
