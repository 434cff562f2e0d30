"""What each engine makes of an utterance, by the same path as in a game."""

import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

import click
import numpy as np

from host.dialogue.conversation import Conversation
from host.dialogue.evening import Evening
from host.ear.engines import ENGINES
from host.ear.protocol import RATE, Engine
from host.ear.recording import heard_by
from host.ear.segmenter import Utterance
from host.errors import Problem
from host.game.game import Game
from host.home import Settings
from host.lang.en.categories import Categories
from host.session.options import Options
from host.session.session import Exchange
from host.understand.speech.expecting import expectation


@dataclass(frozen=True)
class Result:
    understood: str  # empty if the host would have ignored it
    right: bool
    seconds: float
    written: str


class Hearer:
    def __init__(self, engine: Engine, home: Path) -> None:
        self.name, self._engine = engine.name, engine
        self._categories = Categories(home / "categories")
        engine.weigh(np.zeros(RATE // 2, np.float32), expectation(self._table().situation()))  # loading is not timed

    def hear(self, utterance: Utterance, asked_for: str) -> Result:
        table, heard = self._table(), heard_by(self._engine, utterance, keep=lambda samples: "")
        began = time.monotonic()
        reply = table.hear(heard)
        seconds = time.monotonic() - began
        right = Exchange("", reply).said == Exchange("", self._table().read(asked_for)).said
        return Result(table.understood, right, seconds, heard.sound.transcribe())

    def _table(self) -> Conversation:
        """A game that waits for its first draw."""
        setup = Options(players="Ann,Ben,Cy").set_up(Settings(), Random(0))
        return Conversation(Game(setup), Evening(self._categories, shuffle=lambda: setup.deck))


def installed(models: Path, home: Path) -> list[Hearer]:
    hearers = []
    for name in ENGINES:
        try:
            hearers.append(Hearer(Options(engine=name, models=models).open_engine(Settings()), home))
            click.echo(f"  {name.title()} is installed.")
        except Problem as problem:
            click.echo(f"  {name.title()} is left out. {problem}")
    return hearers
