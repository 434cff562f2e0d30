"""The board's code, which lasts for one evening. All of it runs on the loop."""

import secrets
import sys
import time

from host.session.saving import EVENINGS_APART_S
from host.session.session import Exchange, Session

DIGITS = 6


class BoardCode:
    """It is kept in the settings, so that phones find their way back after a power cut.

    The saver drops it when a start does not carry on with the last evening. This drops it when a host is left on.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._played, self._progress = _uptime(), self._moves()

    def note(self, exchange: Exchange) -> None:
        """What the host says by itself keeps no evening going."""
        if exchange.heard or self._moves() != self._progress:
            self.now()  # a laptop may have slept through the break
            self._played, self._progress = _uptime(), self._moves()

    def now(self) -> str:
        home = self._session.home
        if _uptime() - self._played > EVENINGS_APART_S or not _is_code(home.settings.board_code):
            self._played = _uptime()
            home.remember(board_code=f"{secrets.randbelow(10**DIGITS):0{DIGITS}}")
        return home.settings.board_code

    def _moves(self) -> object:
        game = self._session.conversation.game
        return game, len(game.moves)


def _is_code(text: str) -> bool:
    return len(text) == DIGITS and text.isascii() and text.isdigit()


def _uptime() -> float:
    """It counts a laptop's sleep, and does not jump when a Pi learns the time from the network."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.time()
