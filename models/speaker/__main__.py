"""Makes the speaker model: `uv run --group train python -m models.speaker SPEECH`."""

import sys
from pathlib import Path

import numpy as np
import onnx
from scipy.linalg import eigh

from host.ear.runtime import DATA, load
from host.ear.speaker import voiced_banks

from . import resnet, tables

TARGET = DATA / "speaker.onnx"
SIZE = 128  # of a print
WITHIN_FLOOR, BETWEEN_FLOOR = 0.3, 0.05  # added to the variances, since 200 speakers do not show every way to differ
CALIBRATION_STEP = 130  # one scrap in this many sets the 8-bit ranges
HELD_OUT = 5  # one table in this many is only scored


def less_means(rows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    means = {group: rows[groups == group].mean(axis=0) for group in set(groups)}
    return rows - np.array([means[group] for group in groups])


def discriminants(traits: np.ndarray, table: np.ndarray, speaker: np.ndarray) -> np.ndarray:
    """The axes along which the people at one table differ most, against how one person's words differ."""
    groups = np.split(traits.std(axis=0), np.cumsum(resnet.GROUPS)[:-1])
    scale = np.repeat([group.mean() for group in groups], resnet.GROUPS)
    within = less_means(traits / scale, speaker)
    between = less_means(traits / scale, table) - within
    floor = np.eye(len(scale))
    ratios, axes = eigh(
        between.T @ between / len(traits) + BETWEEN_FLOOR * floor,
        within.T @ within / len(traits) + WITHIN_FLOOR * floor,
    )
    return (axes * np.sqrt(ratios / (1 + ratios)))[:, -SIZE:] / scale[:, None]


def right_first(prints: np.ndarray, table: np.ndarray, known: int) -> float:
    """The share of scraps that are nearest their own speaker's first `known`, among the speakers at their table."""
    prints = prints / np.linalg.norm(prints, axis=1, keepdims=True)
    hits = []
    for number in set(table):
        people = prints[table == number].reshape(-1, tables.SCRAPS, prints.shape[1])
        nearest = (people[:, known:] @ people[:, :known].mean(axis=1).T).argmax(axis=2)
        hits.extend((nearest == np.arange(len(people))[:, None]).flat)
    return float(np.mean(hits))


def main(speech: str) -> None:
    table, speaker, banks = zip(
        *((*who, voiced_banks(sound)) for *who, sound in tables.scraps(Path(speech))), strict=True
    )
    table, speaker = np.array(table), np.array(speaker)
    model = resnet.in_eight_bits(resnet.rebuilt(), banks[::CALIBRATION_STEP])
    onnx.save(model, TARGET)
    network = load(TARGET)
    traits = np.array([network.run(None, {"banks": each[None]})[0][0] for each in banks])
    fitted = table % HELD_OUT != 1
    mean, axes = traits[fitted].mean(axis=0), discriminants(traits[fitted], table[fitted], speaker[fitted])
    resnet.project(model, mean, axes)
    onnx.save(model, TARGET)
    for name, prints in ("embedding", traits[:, : resnet.GROUPS[0]]), ("print", (traits - mean) @ axes):
        print(name, {known: round(right_first(prints[~fitted], table[~fitted], known), 3) for known in (1, 3, 6)})


if __name__ == "__main__":
    main(*sys.argv[1:])
