"""What the board needs from whoever runs the game."""

from typing import Any, Protocol

from host.board.taps import Tap
from host.errors import Problem


class Refused(Problem):
    """A sound request that the game turns down."""


class Table(Protocol):
    """These are called on the server's worker threads, and may block."""

    def tap(self, tap: Tap) -> str:
        """What the host said to it. Raises Refused, or TimeoutError if the loop is too busy to take it."""

    def rule_books(self) -> dict[str, Any]:
        """What the editor needs: this table's rules and the shipped books, as a rules file holds them.

        `aside` is the name under which a save would keep a rules file that holds anything else.
        """

    def recording(self, clip: str) -> bytes | None:
        """A Jack rule in its maker's voice, as a WAV file."""
