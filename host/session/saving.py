"""Keeps the disk up with the game and the settings, and knows what the table must be told when it cannot."""

from host.dialogue.evening import Evening
from host.game.book import Book
from host.game.game import Game
from host.home import Home
from host.journal import Journal

CHOSEN = {"volume", "pace", "banter", "know_voices", "book"}  # the settings that a table asks for, and so would miss


class Saver:
    def __init__(self, home: Home, journal: Journal) -> None:
        self._home, self._journal = home, journal
        self._moves = 0  # at the last try
        self._book: Book | None = None
        self._counted: Game | None = None  # the last game that was counted as finished
        self._unsaved: Game | None = None
        self._unstored: set[str] = set()  # the settings that were reported, since they were last on disk

    def begin(self, game: Game) -> None:
        """A game that flags or a save have set up: the table did not just choose its book, or finish it."""
        self._book, self._counted = game.state.book, game if game.state.over else None

    def is_behind(self, game: Game) -> bool:
        return self._moves != len(game.moves)

    def save(self, game: Game, evening: Evening) -> list[str]:
        """The lines to say. Each loss gets one, and no other until it has been made good."""
        self._moves = len(game.moves)
        warned, self._unsaved = self._unsaved, game  # so that `close` finishes a save that a signal cuts short
        if self._journal.save(game):
            self._unsaved = None
        lines = ["cannot-save"] if self._unsaved and game is not warned else []
        manner = {"volume": evening.volume, "pace": evening.pace, "banter": evening.banter}
        return lines + self._remember(game, {**manner, "know_voices": evening.voices.on})

    def close(self) -> bool:
        """One more try at whatever failed. Gives whether every move is on disk."""
        saved = self._unsaved is None or self._journal.save(self._unsaved)
        self._home.remember()
        return saved

    def _remember(self, game: Game, changes: dict[str, object]) -> list[str]:
        state, before = game.state, self._home.settings
        if state.started and not state.short_handed:
            changes["players"] = state.players
        if state.book != self._book:
            changes["book"] = self._book = state.book
        if state.over and game is not self._counted:
            changes["games"], self._counted = before.games + 1, game
        if self._home.remember(**changes):
            self._unstored.clear()
            return []
        lost = {name for name in CHOSEN - self._unstored if getattr(self._home.settings, name) != getattr(before, name)}
        self._unstored |= lost
        return ["cannot-remember"] if lost else []
