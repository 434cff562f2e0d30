"""What the doctor plays and measures at the sound card. The games hear all of it."""

import sys
import time
from collections.abc import Callable, Iterator
from statistics import median

import click
import numpy as np

from host import voice
from host.audio.card import Block, Echo, SoundCard
from host.audio.channels import SOUND_DB
from host.audio.devices import NO_ANSWER
from host.doctor.advice import Findings
from host.doctor.hearing import Hearer
from host.ear.detector import FRAME
from host.ear.protocol import RATE, Samples
from host.ear.segmenter import decibels, level_of
from host.errors import Problem
from host.voice.cues import cue

# Long enough for the canceller to learn the echo, or to give up.
SAMPLE = (
    "This is the Kings Cup host.",
    "If you can hear me, the speaker works.",
    "Please keep quiet for a few more seconds.",
    "I am listening to my own voice, to learn how it reaches the microphone.",
    "Then I will ask you to say a few words, one at a time.",
)
NOISE_S, PATIENCE_S = 2, 15
LAGGARD_S = 1.5  # after one game has answered, for another that waits longer for the end of the words
WORD = 16  # frames, which is half a second
METER_DB, METER_WIDTH = 70, 35  # from this far below full scale


class Room:
    def __init__(
        self, card: SoundCard, found: Findings, hearers: list[Hearer], render: Callable[[str], Samples]
    ) -> None:
        self._card, self._found, self._hearers, self._render = card, found, hearers, render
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

    def ask_for(self, words: str, meant: str) -> bool:
        """Whether anyone spoke."""
        # It ends in other words, so that its echo would be found out before the player's turn.
        self._say(f"Please say: {words}. I am listening now.")
        self._report_strays()
        self._clear()
        click.echo(f'Say "{words}".')
        blocks = []
        for block in self._blocks(PATIENCE_S):
            blocks.append(block)
            self._found.lags_s.append(self._card.lag_s)
            if any(hearer.understood for hearer in self._hearers):
                blocks += self._blocks(LAGGARD_S)
                break
        if not self._measure_speech(np.concatenate([block.samples * (not block.echo) for block in blocks])):
            self._report(f"Nothing was heard in {PATIENCE_S} seconds.")
            return False
        for hearer in self._hearers:
            result = hearer.result(meant)
            self._found.results.setdefault(hearer.name, []).append(result)
            taken = f'took it for "{result.understood}"' if result.understood else "made nothing of it"
            verdict = "right" if result.right else "wrong"
            self._report(f"{hearer.name.title()} {taken} ({verdict}) in {1000 * result.seconds:.0f} ms.")
        return True

    def report_timing(self) -> None:
        """After a command has been asked for."""
        self._found.overruns, lags_s = self._card.overruns, self._found.lags_s
        click.echo("Keeping up")
        self._report(f"Overruns, in which some sound was lost: {self._found.overruns}.")
        self._report(f"Lag: usually {1000 * median(lags_s):.0f} ms, and {1000 * max(lags_s):.0f} ms at worst.")

    def _report_strays(self) -> None:
        for hearer in self._hearers:
            if stray := hearer.result().understood:
                self._found.strays.add(hearer.name)
                self._report(f'{hearer.name.title()} heard "{stray}" before it was asked for.')

    def _measure_speech(self, samples: Samples) -> bool:
        """Whether there was any. A game does not tell of what it ignores, so the loudest moments are taken for it."""
        frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
        powers = frames.var(axis=1)
        level_db = level_of(powers.tolist())
        if level_db < self._found.noise_db + SOUND_DB and not any(hearer.understood for hearer in self._hearers):
            return False
        self._found.levels_db.append(level_db)
        self._found.clipped.append(float(np.mean(np.abs(frames[powers.argsort()[-WORD:]]) > 0.99)))
        self._report(f"Speech: {_meter(level_db)}")
        return True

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
                for hearer in self._hearers:
                    hearer.take(block, talking=self._card.playing)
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
