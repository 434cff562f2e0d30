"""The check itself, step by step."""

from contextlib import ExitStack, closing
from pathlib import Path

import click

from host.audio.card import SoundCard
from host.audio.devices import Role, list_devices
from host.doctor import hearing
from host.doctor.advice import Findings, advice
from host.doctor.choosing import settle
from host.doctor.room import Room
from host.home import Home
from host.session.mouth import at_volume
from host.voice.speech import Voice

# What to say, and how a game's transcript shows it.
ASKED_FOR = {"draw": "draw", "whose turn is it": "whose turn", "rules": "rules"}


def visit(home: Home, models: Path, given: dict[Role, str | None]) -> None:
    for notice in home.notices:
        click.echo(notice)
    devices, settings = list_devices(), home.settings
    names = {role: settle(devices, role, name, getattr(settings, role)) for role, name in given.items()}
    with ExitStack() as stack:
        click.echo("Engines")
        hearers = hearing.installed(models, settings, stack)
        speaker = stack.enter_context(closing(Voice(settings.voice, models)))
        card = stack.enter_context(SoundCard(names["microphone"], names["speaker"]))
        click.echo("Using " + " and ".join(f'the {role} "{name}"' for role, name in card.devices.items()) + ".")
        if not home.remember(microphone=names["microphone"], speaker=names["speaker"]):
            click.echo(f"The choice cannot be saved in {home.folder}, so games will not use it.")
        if speaker.trouble:
            click.echo(f"{speaker.trouble} Until then, the host speaks with espeak-ng.")
        found = Findings(settings.engine)
        room = Room(card, found, hearers, lambda text: at_volume(speaker.render(text), settings.volume))
        room.measure_noise()
        room.measure_echo()
        for words, meant in ASKED_FOR.items():
            if not room.ask_for(words, meant):
                found.unheard = True
                break
        room.report_timing()
    click.echo("What to change")
    for line in advice(found) or ["Nothing. If you heard the voice, the table is ready."]:
        click.echo(f"  {line}")
