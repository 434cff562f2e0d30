"""What a game is started with, and the set-up that follows from it."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from host.ear import engines
from host.ear.protocol import Engine
from host.errors import Problem
from host.game.book import shipped
from host.game.cards import shuffled
from host.game.moves import Player
from host.game.play import Refusal
from host.game.state import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS, Setup
from host.game.step import begin
from host.home import Settings
from host.lang.en.commands import COMMANDS
from host.lang.en.sounds import pronounce
from host.lang.en.text import normalise
from host.models import models_folder
from host.narrate.dial import Banter
from host.understand.phrasebook import own_words


@dataclass(frozen=True)
class Options:
    players: str | None = None
    rules: str | None = None
    deck: str = ""
    seed: int | None = None
    draw_word: str = "draw"
    physical_deck: bool = False
    engine: str | None = None
    voice: str | None = None
    banter: Banter | None = None
    models: Path | None = None
    resume: bool = False
    number: int | None = None  # of the game to resume, if not the latest
    explain: bool = False

    def set_up(self, settings: Settings, random: Random) -> Setup:
        from host.rulesfile import load_book

        if len(self.draw_word) > MAX_NAME or not pronounce(normalise(self.draw_word)):
            raise Problem("--draw-word needs a word or two that can be said in English.")
        setup = Setup(
            book=load_book(self.rules) if self.rules else settings.book or shipped("official"),
            deck=shuffled(random, _items(self.deck)),
            players=self._players(settings),
            real_cards=self.physical_deck,
            draw_word=self.draw_word.strip(),
        )
        try:
            begin(setup)
        except Refusal as refusal:
            if refusal.reason == "name-taken":
                raise Problem(f"Two players are called {refusal.facts['player']}: give one a nickname.") from None
            raise Problem(f"Each name in --players needs letters, and at most {MAX_NAME} of them.") from None
        if _means_something_else(setup):
            raise Problem(f'"{setup.draw_word}" already means something to the host: give --draw-word another word.')
        return setup

    def open_engine(self, settings: Settings) -> Engine:
        return engines.start(self.engine or settings.engine, models_folder(self.models))

    def _players(self, settings: Settings) -> tuple[Player, ...]:
        if self.players is None:
            return ()
        names = _items(self.players)
        if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
            raise Problem(
                f"Kings Cup takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(names)}: "
                "list them with commas between, as in --players Ann,Ben,Cy."
            )
        known = {each.name: Player(each.name, each.sound, each.spoken) for each in settings.players}
        return tuple(known.get(name, Player(name)) for name in names)


def _means_something_else(setup: Setup) -> bool:
    """Whether the table's word for "draw" would take away a player's name or the usual word for a command."""
    command = own_words().get(word := normalise(setup.draw_word))
    taken = command == "yes" or (command and COMMANDS[command].keeps_word)
    return command != "draw" and bool(taken or word in (normalise(each.name) for each in setup.players))


def _items(listed: str) -> list[str]:
    listed = listed.encode(errors="surrogateescape").decode(errors="replace")  # an ASCII locale escapes the accents
    return [" ".join(item.split()) for item in listed.split(",") if item.strip()]
