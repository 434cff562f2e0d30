"""`kings-cup doctor`."""

from pathlib import Path

import click

from host.cli.linux import require_linux
from host.cli.models import folder_option


@click.command()
@click.option("--microphone", metavar="NAME", help='Any part of its name, or "" for the default. Remembered.')
@click.option("--speaker", metavar="NAME", help="Likewise.")
@click.option("--home", type=click.Path(path_type=Path), metavar="DIR", help="Where games and settings are kept.")
@folder_option
def doctor(microphone: str | None, speaker: str | None, home: Path | None, given: Path | None) -> None:
    """Check the microphone, the speaker, the room and the hearing, and say what to change."""
    require_linux("The doctor")
    from host.doctor.visit import visit
    from host.home import Home
    from host.models import models_folder

    with Home(home) as held:
        visit(held, models_folder(given), {"microphone": microphone, "speaker": speaker})
