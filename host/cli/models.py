"""`kings-cup models`: the optional downloads."""

from pathlib import Path

import click

folder_option = click.option(
    "--models", "given", type=click.Path(path_type=Path), metavar="DIR", help="The folder that holds the models."
)


@click.group()
def models() -> None:
    """Download models: the natural voices and a second recogniser."""


@models.command()
@click.argument("name")
@folder_option
def install(name: str, given: Path | None) -> None:
    """Download a model, or replace a damaged copy. `kings-cup models list` gives the names."""
    import host.models

    click.echo(f"Installed {host.models.install(name, host.models.models_folder(given))}")


@models.command("list")
@folder_option
def list_models(given: Path | None) -> None:
    """Show what can be downloaded, and what is installed."""
    from host.models import catalogue, models_folder

    folder = models_folder(given)
    click.echo(f"Models in {folder}")
    for name, model in catalogue().items():
        click.echo(f"  {name:<12}{'installed' if model.is_in(folder) else 'not installed':<15}{model.about}")
