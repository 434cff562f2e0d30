"""Who has just been told to drink, and for what."""

from host.game import moves
from host.game.state import State
from host.tuning import Priors
from host.understand.situation import Penalty


class Penalties:
    def __init__(self) -> None:
        self._given: list[tuple[Penalty, float, int]] = []  # each with its time, and the player's tally after it

    def note(self, move: moves.Move | None, before: State, after: State, now_s: float) -> None:
        ruling = after.ruling if after.ruling is not before.ruling else None
        report = move if isinstance(move, moves.Report) else moves.Report("lost", (ruling.player,) if ruling else ())
        self._given = [each for each in self._given if now_s - each[1] < Priors.RETOLD_S[1]] + [
            (Penalty(name, report.what, report.number), now_s, after.drinks[name])
            for name in report.players
            if after.drinks.get(name, 0) > before.drinks.get(name, 0)
        ]

    def recent(self, state: State, now_s: float) -> tuple[Penalty, ...]:
        """But for those that have been taken back. The latest comes last."""
        return tuple(
            penalty._replace(ago_s=now_s - at)
            for penalty, at, tally in self._given
            if now_s - at < Priors.RETOLD_S[1] and state.drinks.get(penalty.player, 0) >= tally
        )
