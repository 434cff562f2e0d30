"""Keeps the disk up with the game and the settings, and knows what the table must be told when it cannot."""

import time

from host.dialogue.evening import Evening
from host.game.book import BOOKS, Book, shipped
from host.game.game import Game
from host.home import Home
from host.journal import Journal

CHOSEN = {"volume", "pace", "banter", "know_voices", "book"}  # the settings that a table asks for, and so would miss
EVENINGS_APART_S = 6 * 3600  # a break this long ends an evening. Shorter would lock phones out after a long dinner


class Saver:
    def __init__(self, home: Home, journal: Journal) -> None:
        self._home, self._journal = home, journal
        self._at_start = home.settings
        self._moves = 0  # at the last try
        self._book: Book | None = None
        self._borrowed = False  # this game's rules came from a flag, so they do not replace those remembered
        self._loaded: Game | None = None
        self._old_code = home.settings.board_code  # until it is known whether its evening goes on
        self._counted: Game | None = None  # the last game that was counted as finished
        self._unsaved: Game | None = None
        self._unstored: set[str] = set()  # the settings that were reported, since they were last on disk
        self._unkept: set[str] = set()  # likewise the recordings

    def load(self, number: int | None = None) -> Game | None:
        """The latest game, or an earlier one. Whatever outlived its own game or evening goes now."""
        game = self._loaded = self._journal.load(number)
        if game is None and number is not None:  # the latest game is still the latest
            return None
        self._journal.recordings.follow(game)
        stale = time.time() - self._journal.written > EVENINGS_APART_S
        if game is None or game.state.over or stale or number is not None:
            self._end_last_evening()
        return game

    def begin(self, game: Game) -> None:
        """A game that flags or a save have set up: the table did not just choose its book, or finish it."""
        self._book, self._counted = game.state.book, game if game.state.over else None
        remembered = [settings.book or shipped(BOOKS[0]) for settings in (self._at_start, self._home.settings)]
        self._borrowed = game.setup.book not in remembered and game.state.book not in remembered

    def is_behind(self, game: Game) -> bool:
        return self._moves != len(game.moves)

    def save(self, game: Game, evening: Evening) -> list[str]:
        """The lines to say. Each loss gets one, and no other until it has been made good."""
        if game is self._loaded:  # the table carries on with it, and so does the evening
            self.begin(game)
            self._old_code = ""
        self._loaded = None
        self._end_last_evening()
        self._moves = len(game.moves)
        warned, self._unsaved = self._unsaved, game  # so that `close` finishes a save that a signal cuts short
        if self._journal.save(game):
            self._unsaved = None
        lines = ["cannot-save"] if self._unsaved and game is not warned else []
        unkept = self._journal.recordings.unsaved
        lines += ["cannot-keep-recording"] if unkept - self._unkept else []
        self._unkept = set(unkept)
        manner = {"volume": evening.volume, "pace": evening.pace, "banter": evening.banter}
        return lines + self._remember(game, {**manner, "know_voices": evening.voices.on})

    def close(self) -> bool:
        """One more try at whatever failed. Gives whether every move is on disk."""
        saved = self._unsaved is None or self._journal.save(self._unsaved)
        self._journal.recordings.catch_up()
        self._home.remember()
        return saved

    def _end_last_evening(self) -> None:
        """Whether or not this host has a board, or a later start would take the old code for this evening's."""
        if self._old_code and self._old_code == self._home.settings.board_code:
            self._home.remember(board_code="")
        self._old_code = ""

    def _remember(self, game: Game, changes: dict[str, object]) -> list[str]:
        state, before = game.state, self._home.settings
        if state.started and not state.short_handed:
            changes["players"] = state.players
        if state.book != self._book and not self._borrowed:
            changes["book"] = self._book = state.book
        if state.over and game is not self._counted:
            changes["games"], self._counted = before.games + 1, game
        if self._home.remember(**changes):
            self._unstored.clear()
            return []
        lost = {name for name in CHOSEN - self._unstored if getattr(self._home.settings, name) != getattr(before, name)}
        self._unstored |= lost
        return ["cannot-remember"] if lost else []
