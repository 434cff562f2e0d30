"""The likelihood of every entry of a phone trie, given the head's phone probabilities.

This is CTC's forward pass, turned on its side: it walks the trie a level at a time and carries each prefix's whole
curve over time. A prefix's probability bounds all that lies below it, so most of the trie is never visited.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from host.lang.en.phones import PHONES
from host.lang.trie import Trie
from host.tuning import Phones

Curve = NDArray[np.float64]

WILD = len(PHONES)  # an extra phone that stands for any speech


@dataclass(frozen=True)
class Lattice:
    chances: Curve  # frames by phones; phone 0 is the blank
    sound: bytes  # the phones of the best path
    best: float  # its score

    @classmethod
    def of(cls, log_chances: NDArray[np.float32]) -> "Lattice":
        chances = np.exp(log_chances.astype(np.float64))
        # A run of sure blanks says no more than one does, and most frames are such.
        sure = chances[:, 0] > Phones.SURE_BLANK
        chances = chances[~(sure & np.r_[False, sure[:-1]])]
        begun = np.diff(chances[:, 1:], axis=0, prepend=0).clip(0).sum(axis=1)
        wild = 1 - (1 - Phones.WILD_PHONE * Phones.PHONE_BONUS) * begun.clip(0, 1)
        path = chances.argmax(axis=1)
        sound = bytes(path[(path != 0) & (np.diff(path, prepend=0) != 0)].tolist())
        return cls(
            np.column_stack([chances, wild]), sound, chances.max(axis=1).prod() * Phones.PHONE_BONUS ** len(sound)
        )

    def backwards(self) -> "Lattice":
        return Lattice(self.chances[::-1], self.sound[::-1], self.best)

    @property
    def silence(self) -> Curve:
        """For each count of frames from none to all, the chance that they were blank."""
        return np.concatenate([np.ones(1), self.chances[:, 0].cumprod()])

    @property
    def anything(self) -> float:
        return float(self.chances[:, WILD].prod())

    def opening(self, trie: Trie, weights: Curve) -> Curve:
        """As `silence`, but one of the trie's entries may have been said in those frames, each with its weight."""
        entries, spoken, blank = self._walk(trie, self.silence, Phones.FILLER_FLOOR)
        curve: Curve = self.silence + (spoken + blank) @ weights[entries]
        return curve

    def score(self, trie: Trie, before: Curve, after: Curve, floor: float = Phones.FLOOR) -> dict[int, float]:
        """Each entry that fits, against the best path. `before` and `after` are openings, from either end."""
        entries, spoken, _ = self._walk(trie, before, floor)
        fits = after[::-1] @ spoken / self.best
        order = fits.argsort()[-Phones.MOST_ENTRIES :]
        order = order[fits[order] > floor]
        # In rising order, so that an entry keeps its best pronunciation.
        return dict(zip(entries[order].tolist(), fits[order].tolist(), strict=True))

    def _walk(self, trie: Trie, start: Curve, floor: float) -> tuple[NDArray[np.int32], Curve, Curve]:
        """The entries reached, and for each count of frames the chance of being on, or past, their last phone."""
        chances = self.chances
        waited = np.r_[0.0, np.log(chances[:, 0].clip(1e-30)).cumsum()]
        through_blanks = np.tril(np.exp(np.minimum(waited[:, None] - waited, 0)), -1)
        nodes, blank = np.zeros(1, np.int32), start[:, None]
        spoken = np.zeros_like(blank)
        found = [(nodes[:0], spoken[:, :0], blank[:, :0])]
        while True:
            parents, children = _spread(trie.children, nodes)
            phones, either = trie.phone[children], spoken + blank
            bounds = (either[:-1].T @ chances)[parents, phones]
            kept = np.flatnonzero(
                bounds > floor * self.best / Phones.PHONE_BONUS ** max(len(self.sound) - len(found) + 1, 0)
            )
            if not len(kept):
                break
            if len(kept) > Phones.BEAM:
                kept = kept[bounds[kept].argpartition(-Phones.BEAM)[-Phones.BEAM :]]
            parents, phones = parents[kept], phones[kept]
            # The same phone twice needs a blank between.
            entering = np.where(trie.phone[nodes[parents]] == phones, blank[:, parents], either[:, parents])
            entering *= np.where(phones == WILD, 1, Phones.PHONE_BONUS)
            emitted, nodes = chances[:, phones], children[kept]
            spoken = np.zeros_like(entering)
            for now, before, entered, chance in zip(spoken[1:], spoken, entering, emitted, strict=False):
                np.multiply(before + entered, chance, out=now)
            blank = through_blanks @ spoken
            blank[:, phones == WILD] = 0  # it takes its own blanks
            owners, endings = _spread(trie.endings, nodes)
            found.append((trie.entries[endings], spoken[:, owners], blank[:, owners]))
        entries, on, past = zip(*found, strict=True)
        return np.concatenate(entries), np.hstack(on), np.hstack(past)


def _spread(bounds: NDArray[np.int32], nodes: NDArray[np.int32]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Every number in each node's range, beside that node's place in `nodes`."""
    starts = bounds[nodes]
    counts = bounds[nodes + 1] - starts
    places = np.arange(len(nodes)).repeat(counts)
    return places, (np.arange(len(places)) + (starts - counts.cumsum() + counts)[places]).astype(np.int32)
