"""How well a sentence follows the head's phones, a word at a time. The decoder alone can write what nobody said."""

from functools import cache
from math import log

import numpy as np

from host.ear.moonshine.ctc import WILD, Curve, Lattice
from host.lang.en.sounds import listed_sounds, pronounce
from host.tuning import Sentences

Words = tuple[str, ...]


class Trail:
    """CTC's forward pass again, for drafts that share their beginnings. All is in nats, against the best path."""

    def __init__(self, lattice: Lattice, names: Words) -> None:
        self._names = names
        chances = lattice.chances[:, :WILD]
        chances = np.maximum(chances / chances.max(axis=1, keepdims=True), Sentences.LEAST_PHONE)
        unknown = np.where(chances[:, 0] < 1, Sentences.UNKNOWN_PHONE, 1)
        self._waited = np.vstack([np.zeros(WILD + 1), np.log(np.column_stack([chances, unknown])).cumsum(axis=0)])
        self._through, self._curve = cache(self._lasting), cache(self._ending)

    def so_far(self, words: Words) -> float:
        """For the best place at which these words could end."""
        return log(self._curve(words).max() + 1e-300)

    def whole(self, words: Words) -> float:
        return log(self._curve(words)[-1] + 1e-300)

    def _lasting(self, phone: int) -> Curve:
        """From each count of frames to each later one, the chance that all between were this phone."""
        waited = self._waited[:, phone]
        return np.asarray(np.tril(np.exp(np.minimum(waited[:, None] - waited, 0)), -1))

    def _ending(self, words: Words) -> Curve:
        """For each count of frames, the chance that they hold these words and then silence."""
        if not words:
            return np.exp(self._waited[:, 0])
        word, best = words[-1], np.zeros(len(self._waited))
        sounds = pronounce(word) if word.removesuffix("'s") in self._names else listed_sounds(word)
        for sound in sounds or (bytes([WILD]),):
            curve = self._curve(words[:-1])
            for phone in sound:
                spoken = self._through(phone) @ curve
                curve = spoken if phone == WILD else spoken + self._through(0) @ spoken
            best = np.maximum(best, curve / curve.size if not sounds else curve)
        return best
