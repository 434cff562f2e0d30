"""Dry speech, with no labels: calls, which are a word or a few, and talk, which runs on."""

import random
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from .. import recordings
from ..bank import RATE, Samples, Take
from ..examples import slowed
from ..people import People, Row, held_out

STEP = 160  # samples in which levels are measured
SHORTEST_S, LONGEST_S = 0.22, 2.0  # of a call
LONGEST_PAUSE_S = 0.3  # inside one


@dataclass(frozen=True)
class Stock:
    calls: dict[str, list[Samples]]  # by source
    talk: dict[str, list[Samples]]
    noises: list[Samples]


def levels(samples: Samples) -> Samples:
    """In dB under the loudest moment."""
    power = np.convolve(samples[: len(samples) // STEP * STEP].reshape(-1, STEP).var(axis=1), np.ones(3), "same")
    return 10 * np.log10(power / (power.max() + 1e-12) + 1e-9)


def trimmed(samples: Samples, depth_db: float = 32) -> Samples:
    loud = np.flatnonzero(levels(samples) > -depth_db)
    return samples[max(loud[0] - 2, 0) * STEP : (loud[-1] + 3) * STEP] if len(loud) else samples[:0]


def dips(samples: Samples, depth_db: float) -> list[int]:
    """The quietest sample of each lull that is this deep."""
    level = levels(samples)
    low = np.flatnonzero(level < -depth_db)
    lulls = np.split(low, np.flatnonzero(np.diff(low) > 1) + 1)
    return [int(lull[level[lull].argmin()]) * STEP for lull in lulls if len(lull)]


def pieces(takes: list[Samples], depth_db: float, count: int) -> list[Samples]:
    """Stretches from one lull to another. Most are as short as a word."""
    found = [
        (take, start, end)
        for take in takes
        for start, end in combinations([0, *dips(take, depth_db), len(take)], 2)
        if SHORTEST_S * RATE < end - start < LONGEST_S * RATE
    ]
    odds = [min(0.6 * RATE / (end - start), 1) ** 2.5 for _, start, end in found]
    return [trimmed(take[start:end]) for take, start, end in random.choices(found, odds, k=count)]


def slow(takes: list[Samples], count: int, most: float) -> list[Samples]:
    return [slowed(Take(each, []), random.uniform(1.2, most)).samples for each in random.choices(takes, k=count)]


def could_be_a_call(samples: Samples) -> bool:
    if not SHORTEST_S < len(samples) / RATE < LONGEST_S:
        return False
    return np.diff(np.flatnonzero(levels(samples) > -24)).max(initial=0) * STEP < LONGEST_PAUSE_S * RATE


def read(people: People, rows: list[Row], every: int = 1) -> list[Samples]:
    clips = (trimmed(samples, 28) for _, samples in people.clips(rows, every))
    return [clip for clip in clips if len(clip) > SHORTEST_S * RATE]


def stocked(calls: dict[str, list[Samples]], talk: dict[str, list[Samples]], speech: Path) -> Stock:
    calls = {name: list(filter(could_be_a_call, takes)) for name, takes in calls.items()}
    return Stock(calls, talk, [take.samples for take in recordings.noises(speech)])


def for_training(speech: Path, people: People) -> Stock:
    training = recordings.rows(speech, "training")
    talkers = [row for row in recordings.rows(speech, "talk") if int(row["speaker"]) % recordings.HELD_OUT_EVERY]
    books = [recordings.read(speech, row) for row in talkers + training if not row["text"]]
    spelled = [trimmed(recordings.read(speech, row), 25) for row in training if row["text"]]
    named, learners = (
        read(people, [row for row in people.rows(source) if not held_out(row)], every)
        for source, every in (("sentence/commonvoice13", 1), ("learner/speechocean", 3))
    )
    home = named + read(people, people.rows("sentence/commonvoice1"), 2)
    stories, words = read(people, people.rows("word/robotutor")), read(people, people.taught_words())
    cut = pieces(books + home + learners, 24, 6000)
    calls = {
        "stories": stories,
        "words": words,
        "acted": read(people, people.rows("acted/dialogue")),
        "drawn out": slow(stories + 4 * words, 1000, 2.2),
        "cut": cut,
        "slowed": slow(cut, 2000, 1.6),
        "spelled": pieces(spelled, 20, 3000),
        "sentences": home + learners,
    }
    listed = [np.concatenate([trimmed(each, 14) for each in random.sample(stories + words, 8)]) for _ in range(400)]
    talk = {"read": books, "home": home, "learners": learners, "spelled": spelled, "listed": listed}
    return stocked(calls, talk | {"slowed": slow(home, 300, 1.7)}, speech)


def for_checks(speech: Path, people: People) -> Stock:
    """Nobody whom it was trained on. The share-alike sources serve here alone."""
    home, learners = (
        read(people, list(filter(held_out, people.rows(source))), every)
        for source, every in (("sentence/commonvoice13", 2), ("learner/speechocean", 8))
    )
    excited = read(people, people.rows("acted/crema"), 10)
    words = read(people, people.untaught_words())
    calls = {"words": words, "sentences": home + learners + excited}
    return stocked(calls, {"read": home, "learners": learners, "excited": excited}, speech)
