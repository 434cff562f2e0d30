"""What the head learns from, and the share of examples that each source gives."""

import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

from .. import recordings, residue, voices
from ..bank import Take
from ..examples import raised, slowed
from ..people import People, held_out
from .labelling import Labeller

SHARES = {
    "stories": 0.23,
    "words": 0.06,
    "drawn out": 0.08,
    "high": 0.05,
    "read": 0.26,
    "read slowly": 0.07,
    "learners": 0.07,
    "excited": 0.06,
    "calls": 0.02,
    "draws": 0.005,
    "outbursts": 0.015,
    "synthetic": 0.08,
}


def makers(speech: Path, people: People, head: Path) -> dict[str, Callable[[], list[Take]]]:
    labeller = cache(lambda: Labeller(head))

    def labelled(kept: float, every: int, *sources: str) -> list[Take]:
        rows = [row for source in sources for row in people.rows(source) if not held_out(row) and row["group"] != "cut"]
        return labeller().takes(people.clips(rows, every), kept)

    return {
        "read": lambda: labelled(0.85, 1, "sentence/commonvoice1", "sentence/commonvoice13"),
        "stories": lambda: labeller().takes(people.clips(people.rows("word/robotutor")), 0.98),
        "words": lambda: labeller().takes(people.clips(people.taught_words()), 0.97),
        "learners": lambda: labelled(0.55, 2, "learner/speechocean"),
        "excited": lambda: labelled(0.9, 2, "acted/crema"),
        "calls": lambda: labelled(0.95, 1, "acted/dialogue"),
        "draws": lambda: labelled(0.8, 1, "draw/speechocean", "draw/robotutor"),
        "outbursts": lambda: [
            Take(samples, [(0, len(samples), [])]) for _, samples in people.clips(people.rows("outburst/dialogue"))
        ],
        "synthetic": lambda: voices.classic(seed=4, by_flite=1200, by_espeak=150, by_festival=0),
        "noise": lambda: recordings.noises(speech),
        "residue": residue.left_by_the_canceller,
    }


def varied(banks: dict[str, list[Take]]) -> dict[str, list[Take]]:
    lone = banks["stories"] + 3 * banks["words"] + 2 * banks["calls"] + banks["synthetic"]
    return {
        "drawn out": [slowed(take, random.uniform(1.4, 3)) for take in random.sample(lone, 2000)],
        "high": [raised(take, random.uniform(1.2, 1.7)) for take in random.sample(lone, 2000)],
        "read slowly": [slowed(take, random.uniform(1.25, 1.7)) for take in random.sample(banks["read"], 900)],
    }
