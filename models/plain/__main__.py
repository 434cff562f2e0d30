"""Trains the classifier of plain words, and writes host/lang/en/data/gist-1.npz and usage-1.npz.

uv run python -m models.plain
"""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit

from host.lang.en import gist
from host.lang.en.gist import BUCKETS, GIST_FILE, TALK, Moment
from host.lang.en.meaning import Meaning, meanings, pieces
from models.plain.examples import CORES, Example, Writer
from models.plain.labels import MOMENTS, UNTAUGHT
from models.plain.usage import write_usage

KEPT = Path(".tools/plain/meanings.pickle")
HIDDEN, EPOCHS, BATCH = 256, 6, 512
RATE, DECAY, FEATURE_RATE, CAUTION = 4e-3, 0.02, 0.15, 0.1
# Dropping most features keeps it from learning the templates by heart.
DROPPED_FEATURES, DROPPED_INPUTS, DROPPED_HIDDEN = 0.4, 0.15, 0.2
# Weights, at each moment, of talk and of a line that belongs to another moment. That often resembles one that belongs.
IDLE, MISTIMED = 0.7, np.array([0.6 if moment is Moment.PAUSED else 0.15 for moment in Moment])
MEANT = [label for label in MOMENTS if label != TALK]
# Each moment has a score of its own for talk.
LABELS = np.array(MEANT + [TALK] * len(Moment))
POSSIBLE = np.array([[m in MOMENTS[label] for label in MEANT] + [m is other for other in Moment] for m in Moment])
random = np.random.default_rng(0)


class Adam:
    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights.astype(np.float32)
        self._mean, self._power, self._steps = np.zeros_like(self.weights), np.zeros_like(self.weights), 0

    def step(self, slope: np.ndarray, pace: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (slope - self._mean)
        self._power += 0.01 * (slope**2 - self._power)
        move = self._mean / (np.sqrt(self._power / (1 - 0.99**self._steps)) + 1e-4)
        self.weights -= RATE * pace * (move + DECAY * self.weights)


class Adagrad:
    """For the features, most of which are seldom seen."""

    def __init__(self, *shape: int) -> None:
        self.weights, self._power = np.zeros(shape, np.float32), np.full(shape, CAUTION, np.float32)

    def step(self, slope: np.ndarray, rows: np.ndarray) -> None:
        power = self._power[rows] = self._power[rows] + slope**2
        self.weights[rows] -= FEATURE_RATE * slope / np.sqrt(power)


class Encoded:
    """Each distinct line once, with all the labels that it was given."""

    def __init__(self, examples: list[Example]) -> None:
        labels = defaultdict(set)
        for each in examples:
            labels[each.words].add(each.label)
        meaning = _meanings(list(labels))
        self.rows = np.array([gist.summary(meaning[words]) for words in labels])
        self.features = _sparse(list(map(gist.features, labels)))
        self.right = np.array([_right(frozenset(each)) for each in labels.values()])
        self.cores = {}  # for each label that has one: the words' rows, their features, and which are inside
        for label in CORES:
            lines = [each for each in examples if each.label == label and len(each.words) > 1]
            self.cores[label] = (
                np.concatenate([meaning[each.words].words for each in lines]),
                _sparse([word for each in lines for word in gist.word_features(each.words, label)]),
                np.concatenate([each.inside for each in lines]),
            )


def _meanings(lines: list[tuple[str, ...]]) -> dict[tuple[str, ...], Meaning]:
    """Most of the time goes here, so they are kept for the next run."""
    known = pickle.loads(KEPT.read_bytes()) if KEPT.exists() else {}
    new = sorted(set(lines) - known.keys(), key=lambda words: (sum(map(len, map(pieces, gist.readable(words)))), words))
    for start in range(0, len(new), 32):
        batch = new[start : start + 32]
        known |= zip(batch, meanings([gist.readable(words) for words in batch]), strict=True)
    if new:
        KEPT.parent.mkdir(parents=True, exist_ok=True)
        KEPT.write_bytes(pickle.dumps({words: known[words] for words in lines}))
    return known


@cache
def _right(labels: frozenset[str]) -> np.ndarray:
    """For each moment, the outputs that are right. None, where the line teaches nothing."""
    right = POSSIBLE & np.isin(LABELS, list(labels - {TALK}))
    for n, moment in enumerate(Moment):
        if not right[n].any() and not any(moment in UNTAUGHT.get(label, ()) for label in labels):
            right[n, len(MEANT) + n] = True
    return right


def _sparse(rows: list[list[int]]) -> sparse.csr_array:
    columns, ends = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), BUCKETS))


def _batches(count: int, size: int) -> Iterator[tuple[np.ndarray, float]]:
    """With a pace that falls from 1 to 0."""
    batches = [batch for _ in range(EPOCHS) for batch in np.array_split(random.permutation(count), count // size)]
    return ((batch, 1 - n / len(batches)) for n, batch in enumerate(batches))


def _kept(shape: tuple[int, ...], dropped: float) -> np.ndarray:
    return (random.random(shape, np.float32) > dropped) / np.float32(1 - dropped)


def _thinned(features: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    """With some dropped, and only the columns that are used."""
    used, columns = np.unique(features.indices, return_inverse=True)
    kept = _kept(features.data.shape, DROPPED_FEATURES)
    return sparse.csr_array((kept, columns, features.indptr), (features.shape[0], len(used))), used


def _slope(scores: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Of the log-loss, summed over the moments."""
    weights = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -40))
    meant = right[:, :, : len(MEANT)].any(axis=2)
    idle = right.any(axis=2) & ~meant
    shares = meant / np.sqrt(meant.sum(axis=1, keepdims=True).clip(1), dtype=np.float32)
    shares += idle * np.where(meant.any(axis=1, keepdims=True), MISTIMED, IDLE).astype(np.float32)
    possible, right = POSSIBLE.astype(np.float32), right.astype(np.float32)
    found = (shares / (weights @ possible.T)) @ possible
    wanted = (shares / ((right @ weights[:, :, None])[:, :, 0] + 1e-30))[:, None] @ right
    return weights * (found - wanted[:, 0])


def train_labels(data: Encoded) -> dict[str, np.ndarray]:
    width = data.rows.shape[1]
    first, first_bias = Adam(random.normal(0, width**-0.5, (width, HIDDEN))), Adam(np.zeros(HIDDEN))
    out, bias = Adam(np.zeros((HIDDEN, len(LABELS)))), Adam(np.zeros(len(LABELS)))
    direct = Adagrad(BUCKETS, len(LABELS))
    for batch, pace in _batches(len(data.rows), BATCH):
        rows = data.rows[batch] * _kept((width,), DROPPED_INPUTS)
        features, used = _thinned(data.features[batch])
        sums = rows @ first.weights + first_bias.weights
        gate = (sums > 0) * _kept(sums.shape, DROPPED_HIDDEN)
        scores = (sums * gate) @ out.weights + bias.weights + features @ direct.weights[used]
        slope = _slope(scores, data.right[batch])
        back = slope @ out.weights.T * gate
        out.step((sums * gate).T @ slope, pace)
        bias.step(slope.sum(axis=0), pace)
        first.step(rows.T @ back, pace)
        first_bias.step(back.sum(axis=0), pace)
        direct.step(features.T @ slope, used)
    step = np.abs(direct.weights).max() / 31
    halves = {"hidden": first, "hidden_bias": first_bias, "out": out, "bias": bias}
    return {name: each.weights.astype(np.float16) for name, each in halves.items()} | {
        "features": np.round(direct.weights / step).astype(np.int8),
        "step": step,
    }


def train_cores(data: Encoded) -> dict[str, np.ndarray]:
    direct, model = Adagrad(BUCKETS), {}
    for label, (all_rows, all_features, inside) in data.cores.items():
        dense = Adam(np.zeros(all_rows.shape[1]))
        for batch, pace in _batches(len(inside), BATCH // 8):
            rows, (features, used) = all_rows[batch], _thinned(all_features[batch])
            slope = expit(rows @ dense.weights + features @ direct.weights[used]) - inside[batch]
            dense.step(rows.T @ slope, 3 * pace)
            direct.step(features.T @ slope, used)
        model[f"core {label}"] = dense.weights.astype(np.float16)
    return model | {"core_features": direct.weights.astype(np.float16)}


def main() -> None:
    examples = Writer().examples()
    data = Encoded(examples)
    np.savez_compressed(GIST_FILE, labels=LABELS, possible=POSSIBLE, **train_labels(data), **train_cores(data))
    write_usage([each for each in examples if each.clean])
    print(f"Trained on {len(data.rows)} lines.")


if __name__ == "__main__":
    main()
