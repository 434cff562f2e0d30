"""Pronunciations as a prefix tree in flat arrays, so that sounds with one beginning are scored once."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Trie:
    """Node 0 is the root. Nodes are numbered level by level, so each node's children are neighbours."""

    phone: NDArray[np.uint8]
    children: NDArray[np.int32]  # node n has the children from children[n] up to children[n + 1]
    endings: NDArray[np.int32]  # entries[endings[n] : endings[n + 1]] end at node n
    entries: NDArray[np.int32]

    @classmethod
    def of(cls, sounds: Iterable[tuple[int, bytes]]) -> "Trie":
        """From pairs of an entry's number and one of its pronunciations."""
        pairs = [(entry, sound) for entry, sound in sounds if sound]
        prefixes = {b""}
        for _, sound in pairs:
            while sound not in prefixes:
                prefixes.add(sound)
                sound = sound[:-1]
        nodes = sorted(sorted(prefixes), key=len)
        number = {prefix: n for n, prefix in enumerate(nodes)}
        parents = np.array([number[prefix[:-1]] for prefix in nodes[1:]], np.int32)
        ends = np.array(sorted((number[sound], entry) for entry, sound in pairs), np.int32).reshape(-1, 2)
        bounds = np.arange(len(nodes) + 1)
        return cls(
            phone=np.array([prefix[-1] if prefix else 0 for prefix in nodes], np.uint8),
            children=(np.searchsorted(parents, bounds) + 1).astype(np.int32),
            endings=np.searchsorted(ends[:, 0], bounds).astype(np.int32),
            entries=ends[:, 1].copy(),
        )
