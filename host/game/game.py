"""A game is its set-up plus its moves. Undo, resuming and the recap all come from that log."""

from msgspec.structs import replace

from host.game import moves
from host.game.moves import Move
from host.game.play import Event
from host.game.state import Setup, State
from host.game.step import begin, step

# These are about the evening rather than the game, so "undo" passes over them.
NOT_UNDONE = (moves.Pause, moves.Resume, moves.Referee)


class Game:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.state = begin(setup)
        self.moves: list[Move] = []  # every move made, undos included
        self.story: list[Event] = []  # what has happened and not been undone
        self._past: list[tuple[State, int]] = []  # before each move: the state, and the story's length

    def make(self, move: Move) -> list[Event]:
        """Raises a Refusal, and changes nothing, for a move that cannot be made."""
        undoing = isinstance(move, moves.Undo) and self._past and not self.state.paused
        events = self._undo() if undoing else self._advance(move)
        self.moves.append(move)
        return events

    @property
    def before_last_move(self) -> State | None:
        return self._past[-1][0] if self._past else None

    def _advance(self, move: Move) -> list[Event]:
        before = self.state
        self.state, events = step(before, move)
        # A question and whatever settles it are one move, and none at all if nothing came of it.
        settled = before.question is not None and self.state.question is not before.question
        if settled and replace(before, question=None) == self.before_last_move:
            if self.state == self.before_last_move:
                self._past.pop()
        elif self.state != before and not isinstance(move, NOT_UNDONE):
            self._past.append((replace(before, paused=False), len(self.story)))
        self.story += events
        return events

    def _undo(self) -> list[Event]:
        earlier, length = self._past.pop()
        put_back = len(self.state.drawn) > len(earlier.drawn)
        self.state = replace(earlier, by_ear=self.state.by_ear)
        del self.story[length:]
        return [Event("card-undone" if put_back else "undone")]
