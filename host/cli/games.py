"""`kings-cup games`: the saved games, for `play --resume NUMBER`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from host.game.game import Game


@click.command()
@click.option("--home", type=click.Path(path_type=Path), metavar="DIR", help="Where games and settings are kept.")
def games(home: Path | None) -> None:
    """List the saved games, the latest last. `play --resume NUMBER` carries on with one."""
    from host.home import Home
    from host.journal import Journal

    folder = Home(home).folder
    lines = [
        f"{number:>4}  {time.strftime('%Y-%m-%d %H:%M', time.localtime(written))}  {_summary(game)}"
        for number, written, game in Journal(folder).games()
    ]
    click.echo("\n".join(lines) or f"There is no saved game in {folder}.")


def _summary(game: "Game | None") -> str:
    from host.lang.en.grammar import counted

    if game is None:
        return "damaged, or from a later kings-cup"
    state = game.state
    names = "".join(char if char.isprintable() else " " for char in ", ".join(state.names)) or "nobody seated"
    return f"{names}: {counted(len(state.drawn), 'card')} drawn{', finished' if state.over else ''}"
