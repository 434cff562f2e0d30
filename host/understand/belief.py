"""Weighs readings into chances, by the weights that models/weights has fitted. See models/README.md."""

import tomllib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path

from host.understand.reading import Act, Features, Reading, Readings
from host.understand.situation import Situation
from host.understand.stakes import upshot

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")


@dataclass(frozen=True)
class Meaning:
    """The readings that come to the same, the likeliest first, each with its chance."""

    upshot: Hashable
    readings: list[tuple[Reading, float]]

    @property
    def chance(self) -> float:
        return sum(chance for _, chance in self.readings)

    @property
    def likeliest(self) -> Reading:
        return self.readings[0][0]

    @property
    def act(self) -> Act:
        return self.likeliest.act


@dataclass(frozen=True)
class Belief:
    """The likeliest first. Their chances sum to 1."""

    meanings: list[Meaning]

    @property
    def for_the_host(self) -> list[Meaning]:
        return [each for each in self.meanings if each.act is not None]

    def chance(self, holds: Callable[[Reading], object]) -> float:
        return sum(chance for each in self.meanings for reading, chance in each.readings if holds(reading))

    def of(self, upshot: Hashable) -> Meaning | None:
        return next((each for each in self.meanings if each.upshot == upshot), None)


def weigh(readings: Readings, now: Situation) -> Belief:
    scores = [each.fit + score(each.features) for each in readings]
    top = max(scores, default=0)
    total = sum(exp(each - top) for each in scores)
    meanings: dict[Hashable, Meaning] = {}
    for reading, each in sorted(zip(readings, scores, strict=True), key=lambda pair: -pair[1]):
        key = upshot(reading.act, now)
        meanings.setdefault(key, Meaning(key, [])).readings.append((reading, exp(each - top) / total))
    return Belief(sorted(meanings.values(), key=lambda each: -each.chance))


def score(features: Features) -> float:
    """In nats. A feature that the fit has not met counts for nothing."""
    known = weights()
    return sum(known.get(name, 0) * value for name, value in features.items())


@cache
def weights() -> dict[str, float]:
    return dict(tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
