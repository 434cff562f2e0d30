"""A game for each engine, which hears all that the microphone gives, as one at the table would."""

import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from host.audio.echo import Block
from host.ear.engines import ENGINES
from host.ear.protocol import RATE
from host.errors import Problem
from host.home import Home, Settings
from host.session.options import Options
from host.session.session import Exchange, Session

PLAYERS = "Ann,Ben,Cy"
DECK = "3H,3S,3D,3C"  # a Three asks nothing of anyone, so the game goes on waiting for a command


@dataclass(frozen=True)
class Result:
    understood: str  # or the question that the game asked, or empty if it made nothing of it
    right: bool
    seconds: float  # for which the game was longest held up


class Hearer:
    def __init__(self, name: str, models: Path, home: Home) -> None:
        options = Options(players=PLAYERS, deck=DECK, engine=name, models=models)
        self.name = name
        self.understood: list[str] = []  # since the last result
        self._slowest_s = 0.0
        self._session = Session(options, home, options.open_engine(home.settings))
        self._session.watchers.append(self._note)
        self._session.start()
        self._session.ears.warm_up()

    def take(self, block: Block, talking: bool) -> None:
        began = time.monotonic()
        if block.echo:
            self._session.ears.miss(len(block.samples) / RATE)
        else:
            self._session.ears.hear(block.samples, talking)
        self._slowest_s = max(self._slowest_s, time.monotonic() - began)

    def result(self, meant: str = "") -> Result:
        """Of all that was heard since the last one. A game that has gone astray then starts afresh."""
        understood = ", ".join(dict.fromkeys(self.understood))
        result = Result(understood, understood == meant, self._slowest_s)
        if (understood and not result.right) or self._session.state()["expects"] != "draw":
            self._session.restart()
        self.understood, self._slowest_s = [], 0.0
        return result

    def _note(self, exchange: Exchange) -> None:
        if exchange.heard:
            self.understood.append(exchange.heard)
        elif exchange.said and self._session.state()["question"]:  # it was unsure
            self.understood.append(exchange.said[-1])


def installed(models: Path, settings: Settings, stack: ExitStack) -> list[Hearer]:
    """Each game has a home of its own, which lasts as long as the stack."""
    hearers = []
    for name in ENGINES:
        home = Home(Path(stack.enter_context(TemporaryDirectory(prefix="kings-cup-doctor-"))))
        home.remember(know_voices=settings.know_voices)
        try:
            hearers.append(Hearer(name, models, home))
            click.echo(f"  {name.title()} is installed.")
        except Problem as problem:
            click.echo(f"  {name.title()} is left out. {problem}")
    return hearers
