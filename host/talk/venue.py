"""What the host brings to a game from outside it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from host.game.game import Game
from host.game.moves import Player
from host.talk.phrasebook import Phrasebook, phrasebook
from host.words.categories import Categories
from host.words.text import normalise


@dataclass
class Venue:
    categories: Categories
    shuffle: Callable[[], tuple[str, ...]]
    unknown: Callable[[Iterable[str]], list[str]] = lambda words: []  # to the engine
    regulars: tuple[Player, ...] = ()  # last time's players
    seasoned: bool = False  # they have finished a game here
    board: str = ""  # how to reach the board, as a sentence
    volume: int = 0  # steps from normal
    pace: int = 0

    def phrasebook(self, game: Game) -> Phrasebook:
        players = tuple(Player(player.name, player.sound) for player in game.state.players)
        names = {normalise(player.name): player.name for player in players}
        return phrasebook(players, game.setup.draw_word, frozenset(names[name] for name in self.unknown(names)))
