"""The check itself, step by step."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

import click
import numpy as np

from host import voice
from host.audio.card import Block, Echo, SoundCard
from host.audio.devices import NO_ANSWER, Role, list_devices
from host.doctor import hearing
from host.doctor.advice import Findings, advice
from host.doctor.choosing import settle
from host.ear.detector import Detector
from host.ear.protocol import RATE, Samples
from host.ear.segmenter import Segmenter, Utterance, decibels
from host.errors import Problem
from host.home import Home
from host.session.mouth import at_volume
from host.voice.cues import cue
from host.voice.speech import Voice

ASKED_FOR = ("draw", "whose turn is it", "rules")
# Long enough for the canceller to learn the echo, or to give up.
SAMPLE = (
    "This is the Kings Cup host.",
    "If you can hear me, the speaker works.",
    "Please keep quiet for a few more seconds.",
    "I am listening to my own voice, to learn how it reaches the microphone.",
    "Then I will ask you to say a few words, one at a time.",
)
NOISE_S, PATIENCE_S, CLOSING_S = 2, 15, 0.5
METER_DB, METER_WIDTH = 70, 35  # from this far below full scale


def visit(home: Home, models: Path, given: dict[Role, str | None]) -> None:
    for notice in home.notices:
        click.echo(notice)
    devices, settings = list_devices(), home.settings
    names = {role: settle(devices, role, name, getattr(settings, role)) for role, name in given.items()}
    with closing(Voice(settings.voice, models)) as speaker, SoundCard(names["microphone"], names["speaker"]) as card:
        click.echo("Using " + " and ".join(f'the {role} "{name}"' for role, name in card.devices.items()) + ".")
        if not home.remember(microphone=names["microphone"], speaker=names["speaker"]):
            click.echo(f"The choice cannot be saved in {home.folder}, so games will not use it.")
        if speaker.trouble:
            click.echo(f"{speaker.trouble} Until then, the host speaks with espeak-ng.")
        found = Findings(settings.engine)
        room = Room(card, found, lambda text: at_volume(speaker.render(text), settings.volume))
        room.measure_noise()
        room.measure_echo()
        click.echo("Engines")
        hearers = hearing.installed(models, home.folder)
        for words in ASKED_FOR:
            if not (utterance := room.ask_for(words)):
                break
            for hearer in hearers:
                result = hearer.hear(utterance, words)
                found.results.setdefault(hearer.name, []).append(result)
                taken = f'took it for "{result.understood}"' if result.understood else "would ignore it"
                click.echo(
                    f"  {hearer.name.title()} {taken} ({'right' if result.right else 'wrong'}) "
                    f'in {1000 * result.seconds:.0f} ms, and would write it as "{result.written}".'
                )
    click.echo("What to change")
    for line in advice(found) or ["Nothing. If you heard the voice, the table is ready."]:
        click.echo(f"  {line}")


class Room:
    def __init__(self, card: SoundCard, found: Findings, render: Callable[[str], Samples]) -> None:
        self._card, self._found, self._render = card, found, render
        self._live = sys.stdout.isatty()

    def measure_noise(self) -> None:
        click.echo("Keep quiet for a moment.")
        self._found.noise_db = decibels(median(float(block.samples.var()) for block in self._blocks(NOISE_S)))
        self._report(f"Noise: {_meter(self._found.noise_db)}")

    def measure_echo(self) -> None:
        click.echo("Playing a chime and a voice. If you hear nothing, turn the speaker up or choose another.")
        self._card.play(cue("crown"), voice.RATE)
        for sentence in SAMPLE:
            self._say(sentence)
            if self._card.echo.full_duplex and sentence != SAMPLE[0]:
                break
        self._found.echo = self._card.echo
        self._report(f"Echo: {_describe(self._found.echo)}")

    def ask_for(self, words: str) -> Utterance | None:
        detector, segmenter = Detector(), Segmenter()
        while self._card.read(0):  # what came while the engines worked
            pass
        self._say(f"Now say: {words}.")
        self._clear()
        click.echo(f'Say "{words}".')
        for block in self._blocks(PATIENCE_S):
            for frame, power, chance in () if block.echo else detector.frames(block.samples):
                if utterance := segmenter.take(frame, power, chance, CLOSING_S):
                    self._found.levels_db.append(utterance.level_db)
                    self._found.clipped.append(float(np.mean(np.abs(utterance.samples) > 0.99)))
                    self._report(f"Speech: {_meter(utterance.level_db)}")
                    return utterance
        self._report(f"Nothing was heard in {PATIENCE_S} seconds.")
        return None

    def _say(self, text: str) -> None:
        self._card.play(self._render(text), voice.RATE)
        for _ in self._blocks(self._card.queued_s):
            pass

    def _blocks(self, seconds: float) -> Iterator[Block]:
        """With a level meter, on a terminal."""
        deadline = time.monotonic() + seconds + PATIENCE_S
        while seconds > 0:
            if self._card.problem or time.monotonic() > deadline:
                self._clear()
                raise Problem(self._card.problem or NO_ANSWER)
            if block := self._card.read(0.1):
                seconds -= len(block.samples) / RATE
                self._found.loudest = max(self._found.loudest, float(np.abs(block.samples).max()))
                if self._live:
                    click.echo(f"\r  {_meter(decibels(float(block.samples.var())))}\x1b[K", nl=False)
                yield block

    def _clear(self) -> None:
        if self._live:
            click.echo("\r\x1b[K", nl=False)

    def _report(self, line: str) -> None:
        self._clear()
        click.echo(f"  {line}")


def _meter(level_db: float) -> str:
    return f"[{'#' * round(METER_WIDTH * (1 + level_db / METER_DB)):<{METER_WIDTH}}] {level_db:.0f} dB"


def _describe(echo: Echo) -> str:
    verdict = f"Players {'can' if echo.full_duplex else 'cannot'} talk over the host."
    if echo.delay_ms is None:
        return f"none reaches the microphone. {verdict}"
    return f"{echo.level_db:.0f} dB, {echo.delay_ms:.0f} ms late, and cut by {echo.cancelled_db:.0f} dB. {verdict}"
