"""Fits the weights by maximum likelihood, and reports how well their chances hold."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from models.weights.examples import Example

SPREAD = 1.0  # nats: a weight is thought to lie this near 0. Wider or narrower does worse on the held-out scenes
MISLABELLED = (0.001, 0.05)  # of recordings, and of written lines, whose labels are a model's opinion
BANDS = (0.02, 0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 1.01)


class Sums:
    """All the examples' readings, one to a row."""

    def __init__(self, examples: list[Example], names: list[str]) -> None:
        columns = {name: n for n, name in enumerate(names)}
        rows = [(n, *reading) for n, each in enumerate(examples) for reading in each.readings]
        cells = [
            (float(value), row, columns[name])
            for row, (_, _, features, _) in enumerate(rows)
            for name, value in features.items()
            if value and name in columns
        ]
        values, *places = zip(*cells, strict=True)
        self.features = csr_matrix((values, places), shape=(len(rows), len(names)))
        self.example, self.fits, self.meaning = (np.array([row[n] for row in rows]) for n in (0, 1, 3))
        self.starts = np.flatnonzero(np.diff(self.example, prepend=-1))
        self.true = self.meaning == np.array([each.truth for each in examples])[self.example]
        self.counts = np.array([each.counts for each in examples])

    def chances(self, weights: np.ndarray, among: np.ndarray | bool = True) -> tuple[np.ndarray, np.ndarray]:
        """Of each reading, and the log of each example's total weight."""
        scores = np.where(among, self.fits + self.features @ weights, -np.inf)
        tops = np.maximum.reduceat(scores, self.starts)
        shares = np.exp(scores - tops[self.example])
        totals = np.add.reduceat(shares, self.starts)
        return shares / totals[self.example], tops + np.log(totals)


def fitted(examples: list[Example]) -> dict[str, float]:
    examples = [each for each in examples if each.truth >= 0]
    names = sorted({name for each in examples for _, features, _ in each.readings for name in features})
    sums = Sums(examples, names)
    slips = np.array([MISLABELLED[each.written] for each in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        (chances, total), (if_true, true) = sums.chances(weights), sums.chances(weights, sums.true)
        right = np.exp(true - total)
        pull = sums.counts * right / (right + slips)
        slope = sums.features.T @ ((chances - if_true) * pull[sums.example]) + weights / SPREAD**2
        return -sums.counts @ np.log(right + slips) + weights @ weights / SPREAD**2 / 2, slope

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 600}).x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True) if round(weight, 2)}


def calibration(folds: list[list[Example]]) -> str:
    """Of the meanings that are for the host. Each fold is weighed by a fit on the others."""
    rows = []
    for fold in folds:
        weights = fitted([each for other in folds if other is not fold for each in other])
        sums, meant = Sums(fold, list(weights)), Counter()
        for n, meaning, chance in zip(
            sums.example, sums.meaning, sums.chances(np.array([*weights.values()]))[0], strict=True
        ):
            meant[n, meaning] += chance * (meaning != fold[n].talk)
        rows += [(chance, meaning == fold[n].truth, fold[n].counts) for (n, meaning), chance in meant.items()]
    found = np.array(rows)
    table = [
        f"{sum(map(len, folds))} examples",
        "| Chance given | Readings | Their mean | Were right |",
        "|---|---|---|---|",
    ]
    for low, high in pairwise(BANDS):
        if len(band := found[(low <= found[:, 0]) & (found[:, 0] < high)]):
            given, right = np.average(band[:, :2], axis=0, weights=band[:, 2])
            table.append(f"| {low:.0%} to {min(high, 1):.0%} | {len(band):,} | {given:.0%} | {right:.0%} |")
    return "\n".join(table)


def outcomes(examples: list[Example]) -> str:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for each in examples:
        counts[each.kind][each.outcome] += 1
    return "\n".join(
        f"{kind:22} {count.total():5}  "
        + "  ".join(f"{name} {n / count.total():.1%}" for name, n in count.most_common())
        for kind, count in sorted(counts.items())
    )
