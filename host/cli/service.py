"""`kings-cup service`: start at power-on."""

import click

from host.cli.linux import require_linux
from host.errors import Problem


@click.group()
def service() -> None:
    """Start the host whenever the machine is switched on."""
    require_linux("The service")


@service.command(context_settings={"ignore_unknown_options": True})
@click.argument("flags", nargs=-1, type=click.UNPROCESSED, metavar="[-- PLAY FLAGS]")
@click.pass_context
def install(context: click.Context, flags: tuple[str, ...]) -> None:
    """Start the host now and at every power-on. Flags after -- go to `kings-cup play`."""
    import host.service

    # A mistyped flag is refused here, where someone is looking, and not at boot, where nobody is.
    root = context.find_root()
    assert isinstance(root.command, click.Group)
    play = root.command.get_command(root, "play")
    assert play is not None
    with play.make_context("play", ["--service", *flags], parent=root) as parsed:
        if isinstance(parsed.params.get("resume"), int):
            raise Problem("A game's number changes once it is resumed: do that with `kings-cup play`, not the service.")

    click.echo(f"Installed {host.service.install(flags)}")
    click.echo("The host starts now, and at every power-on. Its messages: journalctl --user-unit kings-cup -f")


@service.command()
def remove() -> None:
    """Stop the host, and no longer start it at power-on."""
    import host.service

    if host.service.remove():
        click.echo("Removed. If nothing else needs to run without a login: loginctl disable-linger")
    else:
        click.echo("The service is not installed.")
