"""What a page may send. A move is built here from plain words, so no page can forge a ruling or a question."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from host.errors import Problem
from host.game import moves
from host.game.moves import Move, Player, Sighting
from host.game.state import MAX_NAME, MAX_PLAYERS

MAX_TEXT = 300  # characters: the host may have to say them all
Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME)]


class Tap(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    move: Name
    at: Name  # the scene that it was made on
    text: Annotated[str, msgspec.Meta(max_length=MAX_TEXT)] = ""
    players: Annotated[tuple[Name, ...], msgspec.Meta(max_length=MAX_PLAYERS)] = ()
    card: Name | None = None
    what: Sighting = "lost"
    number: Annotated[int, msgspec.Meta(ge=0, le=999)] = 0
    rules: dict[str, Any] = {}

    @property
    def words(self) -> str:
        if words := _tidy(self.text):
            return words
        raise Problem("Type something first.")

    @property
    def player(self) -> str:
        if len(self.players) != 1:
            raise Problem("Name one player.")
        return self.players[0]


MOVES: dict[str, Callable[[Tap], Move]] = {
    "draw": lambda tap: moves.Draw(tap.card),
    "choose": lambda tap: moves.Choose(tap.players),
    "answer": lambda tap: moves.Answer(tap.words),
    "pass": lambda tap: moves.Lose("pass"),
    "statement": lambda tap: moves.Statement(),
    "report": lambda tap: moves.Report(tap.what, tap.players),
    "poured": lambda tap: moves.Poured(tap.words),
    "challenge": lambda tap: moves.Challenge(),
    "repeat": lambda tap: moves.Challenge(repeat=True),
    "objection": lambda tap: moves.Objection(),
    "reassign": lambda tap: moves.Reassign(tap.player, turn_back=True),
    "yes": lambda tap: moves.Reply(True),
    "no": lambda tap: moves.Reply(False),
    "skip": lambda tap: moves.Skip(),
    "undo": lambda tap: moves.Undo(),
    "pause": lambda tap: moves.Pause(),
    "resume": lambda tap: moves.Resume(),
    "amend-rule": lambda tap: moves.AmendRule(tap.number, tap.words),
    "cancel-rule": lambda tap: moves.CancelRule(tap.number),
    "join": lambda tap: moves.Join(Player(tap.words)),
    "seat": lambda tap: moves.Seat(tuple(Player(_tidy(name)) for name in tap.players)),
    "leave": lambda tap: moves.Leave(tap.player),
    "away": lambda tap: moves.Away(tap.player),
    "back": lambda tap: moves.Back(tap.player),
    "guys": lambda tap: moves.Group((tap.player,), "guys"),
    "girls": lambda tap: moves.Group((tap.player,), "girls"),
    "real-cards": lambda tap: moves.UseCards(real=True),
    "host-cards": lambda tap: moves.UseCards(real=False),
    "start": lambda tap: moves.Start(),
    "new-game": lambda tap: moves.NewGame(),
    "end-game": lambda tap: moves.End(),
}
REQUESTS = ("say", "rules", "read-rule", "banter")  # these need more than the game, so the session sees to them
UNTIED = ("pause", "read-rule", "banter")  # these mean the same whatever has happened since the tap


def read_tap(body: bytes) -> Tap:
    try:
        tap = msgspec.json.decode(body, type=Tap)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Problem(f"That is not a move: {error}.") from None
    if tap.move not in MOVES and tap.move not in REQUESTS:
        raise Problem(f'There is no move called "{tap.move}".')
    return tap


def _tidy(text: str) -> str:
    """One line, with no control characters."""
    return " ".join("".join(" " if char < " " or "\x7f" <= char <= "\x9f" else char for char in text).split())
