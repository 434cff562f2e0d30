"""Where known labels lie in a recording."""

import numpy as np
from numpy.typing import NDArray


def best_path(scores: NDArray[np.float32], labels: list[int]) -> tuple[NDArray[np.intp], float]:
    """The frame at which each label starts on the likeliest CTC path, and that path's nats under the best of all."""
    states = np.zeros(2 * len(labels) + 1, int)
    states[1::2] = labels
    skip_cost = np.where(states != np.roll(states, 2), 0, -np.inf)
    options = np.full((3, len(states)), -np.inf)
    best = options[0].copy()
    best[0] = 0
    moves = []
    for frame in scores[:, states]:
        options[0], options[1, 1:], options[2, 2:] = best, best[:-1], best[:-2] + skip_cost[2:]
        moves.append(options.argmax(0))
        best = options.max(0) + frame
    path = [len(states) - 2 + int(best[-2:].argmax())]
    for move in moves[:0:-1]:
        path.append(path[-1] - move[path[-1]])
    return np.searchsorted(path[::-1], np.arange(1, len(states), 2)), float(scores.max(1).sum() - best[-2:].max())
