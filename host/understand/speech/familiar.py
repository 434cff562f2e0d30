"""How far a sound is like the ways in which this table has said a word before."""

import numpy as np

from host.evidence import Evidence, Shape
from host.tuning import Familiar
from host.understand.situation import Situation


def nats_for(word: str, evidence: Evidence, now: Situation) -> float:
    """Nothing until the word has been heard, and more with each time."""
    kept = now.familiar.get(word, ())
    if evidence.shape is None or not kept:
        return 0
    alike = sum(likeness(each, evidence.shape) for each in kept) / len(kept)
    nats = Familiar.WEIGHT * len(kept) / (len(kept) + 1) * (alike - Familiar.BY_CHANCE)
    return min(max(nats, -Familiar.SUREST / 2), Familiar.SUREST)


def likeness(kept: Shape, shape: Shape) -> float:
    """The mean cosine along the best path, on which `shape` may be any quicker, or up to twice as slow."""
    best = np.zeros(len(shape) + 2, np.float32)
    best[:2] = -np.inf
    for row in kept @ shape.T:
        best[2:] = row + np.maximum(np.maximum(best[2:], best[1:-1]), best[:-2])
    return float(best.max()) / len(kept)
