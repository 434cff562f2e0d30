"""Counts the pairs of words in the training lines, for the decoder to lean to."""

from collections import Counter
from itertools import pairwise

import numpy as np

from host.lang.en.usage import ANY, START, USAGE_FILE
from models.plain.examples import Example

LONGEST = 24  # letters of a pair. Each takes the room of the longest


def write_usage(examples: list[Example]) -> None:
    """Most cores could have been any words, so they are left out. Rules and categories have their own stock of them."""
    counts: Counter[str] = Counter()
    for each in examples:
        free = (inside and each.label not in ("rule", "category") for inside in each.inside)
        words = [START, *(ANY * 2 if hidden else word for word, hidden in zip(each.words, free, strict=True))]
        for before, word in pairwise(words):
            counts.update([f"{before} {word} ", f"{ANY} {word} "])
    kept = {pair.encode(): count for pair, count in sorted(counts.items()) if len(pair.encode()) <= LONGEST}
    np.savez_compressed(USAGE_FILE, pairs=np.array(list(kept)), counts=np.array(list(kept.values()), np.float32))
