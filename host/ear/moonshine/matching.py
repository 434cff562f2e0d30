"""Where a word may lie in running talk: CTC's best path through its phones, with a free start and end."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Match(NamedTuple):
    nats: float  # against the best path of all, so at most 0
    first: int  # frames
    last: int


def matches(log_chances: NDArray[np.float32], sounds: Sequence[bytes], gap: int = 0) -> list[Match]:
    """The best place for each sound, with `gap` blank frames on each side. All the sounds share one row of states."""
    # Each sound has a gate, which a path enters for nothing, and then its phones, with blanks between.
    rows = [[0] * gap + [state for phone in sound for state in (0, phone)] + [0] * gap for sound in sounds]
    phones, ends = np.concatenate(rows), np.cumsum([len(row) for row in rows]) - 1
    gates = np.r_[0, ends[:-1] + 1]
    no_skip = np.where((phones != 0) & (phones != np.roll(phones, 2)), 0, -np.inf)
    no_skip[gates + gap + 1] = -np.inf
    costs = (log_chances - log_chances.max(axis=1, keepdims=True))[:, phones]
    states = np.arange(len(phones))
    scores, starts = np.full(len(phones), -np.inf), np.zeros(len(phones), int)
    ended, begun = np.empty((len(costs), len(ends))), np.empty((len(costs), len(ends)), int)
    for frame, cost in enumerate(costs):
        scores[gates], starts[gates + gap] = 0, frame
        ways = np.stack([scores, scores[states - 1], scores[states - 2] + no_skip])
        came_from = ways.argmax(axis=0)
        scores, starts = ways[came_from, states] + cost, starts[states - came_from]
        ended[frame], begun[frame] = scores[ends], starts[ends]
    return [
        Match(float(ended[last, n]), int(begun[last, n]), last - gap)
        for n, last in enumerate(ended.argmax(axis=0).tolist())
    ]
