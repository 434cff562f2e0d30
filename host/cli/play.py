"""`kings-cup play`."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

import click

from host.cli.linux import require_linux
from host.cli.models import folder_option
from host.ear.engines import ENGINES
from host.errors import Problem
from host.narrate.dial import Banter

BOARD_PORT = 5252
LATEST = "latest"


def _game_to_resume(context: click.Context, flag: click.Parameter, value: str | None) -> int | str | None:
    if value is None or value == LATEST:
        return value
    try:
        return int(value)
    except ValueError:
        raise click.BadParameter(f'"{value}" is no game\'s number. `kings-cup games` lists them.') from None


@click.command(context_settings={"allow_extra_args": True})  # to refuse them with a hint
@click.option("--players", metavar="Ann,Ben,Cy", help="The seats in order, youngest first. Left out, the host asks.")
@click.option("--rules", metavar="official|classic|FILE", help="The rule book, or a rules file.")
@click.option("--physical-deck", is_flag=True, help="The table has real cards, and says each one.")
@click.option("--draw-word", default="draw", metavar="WORD", help='The table\'s own word for "draw".')
@click.option(
    "--resume",
    is_flag=False,
    flag_value=LATEST,
    metavar="[NUMBER]",
    callback=_game_to_resume,
    help="Carry on with the latest game, or with one that `kings-cup games` lists.",
)
@click.option("--typed", is_flag=True, help="Play by keyboard, with no sound card.")
@click.option("--board", is_flag=True, help="Serve the board, a web page that shows the game and can play it.")
@click.option("--board-lan", is_flag=True, help="Serve it to phones and TVs on this network too, behind a code.")
@click.option("--board-port", type=click.IntRange(0, 65535), metavar="N", help=f"Its port, in place of {BOARD_PORT}.")
@click.option("--engine", type=click.Choice(ENGINES, case_sensitive=False), help="Remembered.")
@click.option("--voice", metavar="NAME", help="piper, piper:cori, or an espeak-ng voice such as en-gb. Remembered.")
@click.option(
    "--banter", type=click.Choice(Banter, case_sensitive=False), help="How much the host remarks. Remembered."
)
@click.option("--deck", default="", metavar="9H,10S,KD", help="Cards to put on top of the shuffled rest.")
@click.option("--seed", type=int, help="Shuffle the same way every time.")
@click.option("--home", type=click.Path(path_type=Path), metavar="DIR", help="Where games and settings are kept.")
@folder_option
@click.option(
    "--script", type=click.File(encoding="utf-8-sig", errors="surrogateescape"), metavar="FILE|-", help="Play a script."
)
@click.option("--json", "as_json", is_flag=True, help="Print what is said, and the state, as JSON lines.")
@click.option("--explain", is_flag=True, help="Print what each thing heard was taken for, the odds, and why.")
@click.option("--service", is_flag=True, help="Wait for sound devices, and print neither the game nor the code.")
@click.option(
    "--appliance",
    type=click.Path(path_type=Path),
    metavar="BOOT",
    help="As --service, on a Pi that runs nothing else. BOOT is its boot partition.",
)
def play(
    home: Path | None,
    given: Path | None,
    script: TextIO | None,
    as_json: bool,
    typed: bool,
    service: bool,
    appliance: Path | None,
    resume: int | str | None,
    board: bool,
    board_lan: bool,
    board_port: int | None,
    **game: Any,
) -> None:
    """Host a game."""
    if extra := " ".join(click.get_current_context().args):
        hint = "write the names with no spaces, as in --players Ann,Ben,Cy, or put quotes round them all"
        raise click.UsageError(f'"{extra}" belongs to no flag: {hint if game["players"] else "see play --help"}.')
    from host.home import Home
    from host.models import models_folder
    from host.session.terminal import outlive_terminal

    board = board or board_lan or board_port is not None
    if appliance and (script or typed or board_lan):
        raise Problem('An appliance plays aloud, and starts its board at "show the board": leave out those flags.')
    service = service or appliance is not None
    if board and script:
        raise Problem("A script has no board: leave out --script, or play with --typed.")
    if script and resume is not None and home is None:
        raise Problem("A script uses no home unless it is given one: add --home DIR to say whose game to resume.")
    if service and not script and (as_json or game["explain"]):
        click.echo("A service keeps the game out of its log, so --json and --explain are off.", err=True)
        as_json = game["explain"] = False
    if not (script or typed):
        require_linux("Playing aloud")
        outlive_terminal()
    number = resume if isinstance(resume, int) else None
    with ExitStack() as stack:
        if script and home is None:
            home = Path(stack.enter_context(TemporaryDirectory(prefix="kings-cup-", ignore_cleanup_errors=True)))
        held = stack.enter_context(Home(home))
        aloud = boot = None
        if appliance:
            from host.session.boot import Boot

            boot = Boot(appliance, held, models_folder(given))
        if not (script or typed):
            from host.session import devices

            voice, wanted = (boot and boot.voice) or game["voice"], boot or held.settings
            aloud = devices.start(
                held, voice, (wanted.microphone, wanted.speaker), models_folder(given), service, stack
            )
        from host.session.options import Options
        from host.session.session import Session

        options = Options(models=given, resume=resume is not None, number=number, **game)
        options = boot.added_to(options) if boot else options
        open_engine = boot.open_engine if boot else Options.open_engine
        engine = None if typed and not script else open_engine(options, held.settings)
        session = Session(options, held, engine)

        @stack.callback
        def save_once_more() -> None:
            if not session.saver.close():
                click.echo(f"The last moves could not be saved in {held.folder}: check its disk.", err=True)

        if engine:
            session.notices += held.remember_flag("engine", engine.name)
            click.echo(f"Listening with {engine.name.title()}.", err=True)
        if script:
            from host.session.script import run

            run(session, script, as_json)
            return
        from host.session.live import Live

        live = Live(session, as_json, logged=service)
        port = BOARD_PORT if board_port is None else board_port
        if boot and aloud:
            from host.session.appliance import Appliance

            Appliance(live, aloud.card, boot, port, stack).open()
        elif board:
            from host.session.board import Board

            Board(live, port, board_lan).open()
        if aloud:
            live.run_aloud(aloud, options.voice)
        else:
            live.run_typed()
