"""What was measured, into what to change."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from host.audio.echo import Echo
from host.doctor.hearing import Result

SOFT_DB = -45  # of full scale. Softer speech is lost in a cheap microphone's own hiss
CLEAR_DB = 15  # above the noise. A party will be louder than the room is now, so this leaves a margin
CLIPPED = 0.002  # of the samples of an utterance
SLOW_S = 0.5  # to weigh one word, which comes on top of the silence that ends it
LEVEL_CHANGES = ("unmute", "turn the microphone", "turn the speaker")


@dataclass
class Findings:
    engine: str  # the one that games use
    noise_db: float = 0
    echo: Echo = field(default_factory=Echo)
    loudest: float = 0  # of all the samples that the microphone gave
    levels_db: list[float] = field(default_factory=list)  # one for each utterance, as is the next
    clipped: list[float] = field(default_factory=list)
    results: dict[str, list[Result]] = field(default_factory=dict)
    overruns: int = 0
    lags_s: list[float] = field(default_factory=list)  # of each block that was heard while a command was awaited
    unheard: bool = False  # a command was asked for, and no speech came
    strays: set[str] = field(default_factory=set)  # the engines that acted on a sound when nothing had been asked for


def advice(found: Findings) -> list[str]:
    lines = list(_faults(found))
    if any(change in line for line in lines for change in LEVEL_CHANGES):
        lines.append("Set levels with alsamixer, then run `sudo alsactl store`, or pulling the plug will undo them.")
    return lines


def _faults(found: Findings) -> Iterator[str]:
    if not found.loudest:
        yield "The microphone gives only zeros: unmute it, or choose another with --microphone."
    elif not found.levels_db:
        yield "Nobody was heard: speak after the prompt, turn the microphone up, or choose another with --microphone."
    else:
        if found.unheard:
            yield "A command was not heard at all: speak after each prompt, or turn the microphone up."
        yield from _levels(found)
        yield from _hearing(found)
    if found.engine in found.strays:
        yield "Other sound was taken for a command: if nobody spoke early, turn the speaker or the music down."
    if found.overruns or (found.lags_s and median(found.lags_s) > SLOW_S):
        yield "The machine does not keep up with the microphone: close other programs, and check the power supply."
    if found.echo.delay_ms is not None and not found.echo.full_duplex:
        yield (
            "Players cannot talk over the host: turn the speaker down, move it away from the microphone, "
            "or use a wired one."
        )


def _levels(found: Findings) -> Iterator[str]:
    level = median(found.levels_db)
    if max(found.clipped) > CLIPPED:
        yield "Speech is clipped: turn the microphone down."
    elif level < SOFT_DB:
        yield "Speech is faint: turn the microphone up, or move it to the middle of the table."
    if level - found.noise_db < CLEAR_DB:
        yield "Speech is little above the noise: turn the music down, or move the microphone nearer the players."


def _hearing(found: Findings) -> Iterator[str]:
    right = {name: sum(result.right for result in results) for name, results in found.results.items()}
    if not right:
        yield "No engine works: put right what is said of them above."
    elif max(right.values()) > right.get(found.engine, -1):
        yield f"Another engine did better here: play with --engine {max(right, key=right.__getitem__)}."
    elif right[found.engine] < len(found.levels_db):
        yield "Some words were missed: say each by itself, towards the microphone, from no more than a metre."
    if found.engine in right and median(result.seconds for result in found.results[found.engine]) > SLOW_S:
        yield "Hearing is slow: close other programs, and check the power supply and the cooling."
