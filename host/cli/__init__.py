"""The `kings-cup` command."""

import io
import os
import signal
import sys
from typing import NoReturn

from host.errors import Problem

TIDYING_S = 2  # after Ctrl-C or SIGTERM. Only a last try at a failed save needs it: workers end with the host


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "play")
    stopped = False

    def leave(*_: object) -> NoReturn:
        # A signal is how a game ends, but any other command was cut short.
        os._exit(0 if arguments[0] == "play" else 128 + signal.SIGINT)

    def stop(*_: object) -> NoReturn:
        """The interrupt may land anywhere, even where it is swallowed or turned into another error."""
        nonlocal stopped
        stopped, sys.unraisablehook = True, leave
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, leave)
        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, leave)
            signal.alarm(TIDYING_S)
        raise KeyboardInterrupt

    try:
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, stop)
        _run(arguments)
    finally:
        if stopped:
            leave()


def _run(arguments: list[str]) -> None:
    # The arrays are small, so numpy's extra threads would only spin. This must be set before numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115  (closed, it is an input that has ended)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Imported only now, so that a signal during the imports is handled too.
    import click

    from host.cli.doctor import doctor
    from host.cli.games import games
    from host.cli.models import models
    from host.cli.play import play
    from host.cli.rules import rules
    from host.cli.service import service

    group = click.Group(
        commands=[play, games, doctor, rules, models, service],
        help="An offline voice host for Kings Cup. With no command, it plays.",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    click.version_option(package_name="kings-cup")(group)
    try:
        sys.exit(group.main(arguments, "kings-cup", standalone_mode=False))
    except Problem as problem:
        sys.exit(str(problem))
    except click.ClickException as error:
        click.echo(error.format_message(), err=True)
        sys.exit(error.exit_code)
    except click.Abort:  # a prompt's input has ended
        sys.exit(1)
    except OSError as error:
        sys.stdout = None  # or what it could not write is tried again at exit
        sys.exit(f"Cannot use {error.filename or 'the input or output'} ({error.strerror}): choose another place.")
