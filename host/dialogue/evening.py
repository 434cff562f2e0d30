"""What the host brings to every game of an evening: its lists, its regulars and its settings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from host.dialogue.room import Chatter
from host.dialogue.voices import Voices
from host.game.game import Game
from host.game.moves import Player
from host.lang.en.categories import Categories
from host.lang.en.text import normalise
from host.narrate.dial import Banter
from host.narrate.lines import Speech
from host.understand.phrasebook import Phrasebook, phrasebook


@dataclass
class Evening:
    categories: Categories
    shuffle: Callable[[], tuple[str, ...]]
    unknown: Callable[[Iterable[str]], list[str]] = lambda words: []  # to the engine
    explain: Callable[[str], None] | None = None  # is told how each thing heard was judged
    chatter: Chatter = field(default_factory=Chatter)
    regulars: tuple[Player, ...] = ()  # last time's players
    seasoned: bool = False  # they have finished a game here
    board: str = ""  # how to reach the board, as a sentence
    errands: dict[str, Callable[[], Speech]] = field(default_factory=dict)  # what an appliance does for a command
    hearing_s: float = 0  # that this machine takes to hear a word, in a live game
    volume: int = 0  # steps from normal
    pace: int = 0
    banter: Banter = Banter.SOME
    remarks: dict[str, int] = field(default_factory=dict)  # the game in which each was last made
    voices: Voices = field(default_factory=Voices)

    def phrasebook(self, game: Game) -> Phrasebook:
        players = tuple(Player(player.name, player.sound) for player in game.state.players)
        names = {normalise(player.name): player.name for player in players}
        unheard = frozenset(names[name] for name in self.unknown(names))
        return phrasebook(players, game.setup.draw_word, unheard, game.state.nicknames)
