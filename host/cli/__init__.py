"""The `kings-cup` command."""

import io
import os
import signal
import sys

import click

from host.cli.models import models
from host.cli.play import play
from host.cli.rules import rules
from host.cli.service import service
from host.errors import Problem


@click.group(commands=[play, rules, models, service], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kings-cup")
def cli() -> None:
    """An offline voice host for Kings Cup. With no command, it plays."""


def main() -> None:
    # The arrays are small, so numpy's extra threads would only spin. This must be set before numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "play")
    try:
        sys.exit(cli.main(arguments, "kings-cup", standalone_mode=False))
    except Problem as problem:
        sys.exit(str(problem))
    except click.ClickException as error:
        click.echo(error.format_message(), err=True)
        sys.exit(error.exit_code)
    except click.Abort:  # Ctrl-C or SIGTERM. Every move is on disk already
        sys.exit(0)
