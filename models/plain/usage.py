"""Counts the pairs of words in the training lines, for the decoder to lean to."""

from collections import Counter
from itertools import pairwise

import numpy as np

from host.lang.en.usage import ANY, START, USAGE_FILE
from models.plain.examples import Example

LONGEST = 24  # letters of a pair. Each takes the room of the longest


def write_usage(examples: list[Example]) -> None:
    """A core could have been any words, so it is left out."""
    counts: Counter[str] = Counter()
    for each in examples:
        words = [START, *(ANY * 2 if inside else word for word, inside in zip(each.words, each.inside, strict=True))]
        for before, word in pairwise(words):
            counts.update([f"{before} {word} ", f"{ANY} {word} "])
    kept = {pair.encode(): count for pair, count in sorted(counts.items()) if len(pair.encode()) <= LONGEST}
    np.savez_compressed(USAGE_FILE, pairs=np.array(list(kept)), counts=np.array(list(kept.values()), np.float32))
