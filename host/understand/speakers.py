"""Whose voice a print is, by the prints that a table has given so far.

The table is its own yardstick: how alike one player's prints are, and how alike two players' are. Where those do not
differ, as when one person speaks for everyone, no print says anything.
"""

from collections.abc import Mapping, Sequence
from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from host.evidence import Print
from host.tuning import Voices


class Example(NamedTuple):
    player: str
    print: Print
    weight: float  # 1 for an answer, and less for what a friend may have said


class Speakers:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.told_apart = False
        self._players = np.array([each.player for each in examples])
        self._prints = np.array([each.print for each in examples])
        self._weights = np.array([each.weight for each in examples])
        first, second = np.triu_indices(len(examples), 1)
        same = self._players[first] == self._players[second]
        if same.all() or not same.any():
            return
        likeness = (self._prints @ self._prints.T)[first, second]
        weights = self._weights[first] * self._weights[second]
        own, other = (float(np.average(likeness[pairs], weights=weights[pairs])) for pairs in (same, ~same))
        spread = sqrt(np.average((likeness - np.where(same, own, other)) ** 2, weights=weights))
        self._spread = max(spread, Voices.LEAST_SPREAD)
        # With labels that mean nothing, the two would differ by about this much.
        error = self._spread * sqrt(sum((weights[p] ** 2).sum() / weights[p].sum() ** 2 for p in (same, ~same)))
        self._other, self._gap = other, own - other - error
        self.told_apart = own - other > max(Voices.PROOF * error, Voices.LEAST_GAP * self._spread)

    def knows(self, player: str) -> bool:
        return self.told_apart and self._weights[self._players == player].sum() >= Voices.KNOWN

    def fit(self, player: str, voice: Print) -> float:
        """How much likelier this print is from the player than from a stranger."""
        theirs = self._players == player
        if not self.told_apart or not theirs.any():
            return 1.0
        weights = self._weights[theirs]
        likeness = float(np.average(self._prints[theirs] @ voice, weights=weights))
        variance = self._spread**2 * (Voices.LASTING + (1 - Voices.LASTING) * (weights**2).sum() / weights.sum() ** 2)
        nats = Voices.BOLDNESS * self._gap * (likeness - self._other - self._gap / 2) / variance
        not_theirs = max(Voices.MISLABELLED ** float(weights.sum()), Voices.DISGUISED)
        return not_theirs + (1 - not_theirs) * exp(min(nats, Voices.SUREST))


def odds_of(player: str, fits: Mapping[str, float]) -> float:
    """The player's fit against that of anyone else, an onlooker included."""
    others = [1.0, *(fit for name, fit in fits.items() if name != player)]
    return fits[player] * len(others) / sum(others)


def likeliest_of(fits: Mapping[str, float], least: float) -> str:
    """The player who has this chance of being the one, or "" if there is none."""
    total = sum(fits.values()) + Voices.ONLOOKERS
    return next((name for name, fit in fits.items() if fit > max(least * total, 1)), "")
