"""Fits host/understand/weights.toml: `python -m models.weights SPEECH`. See models/README.md."""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from zlib import crc32

import tomli_w

from host.understand import belief
from models.weights import examples, fit, replay, scenes
from models.weights.sounds import WORK, Corpus

TABLES = 140  # of recorded people
LINES_TO_A_TABLE = 10
FOLDS = 5
HEADER = "# In nats. Written by `python -m models.weights`, and never by hand: see models/README.md.\n"
corpus_in = cache(Corpus)


def played(speech: Path, table: int | tuple[scenes.Scene, list[scenes.Take]]) -> list[examples.Example]:
    """A table's sound is made and cut up once. After that only understanding runs again."""
    seed = f"table {table}" if isinstance(table, int) else repr((table[0].deck, table[0].before, table[1]))
    kept = WORK / "tables" / f"{replay.name_for(seed)}.pickle"
    if not kept.exists():
        made = scenes.Table(corpus_in(speech), seed)
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(list(made.evening() if isinstance(table, int) else made.spoken_lines(*table))))
    return [each for scene in pickle.loads(kept.read_bytes()) for each in examples.spoken(scene)]


def gathered(speech: Path, share: float, jobs: int) -> list[list[examples.Example]]:
    """In folds, each of which is held out in turn for the report."""
    belief.weights.cache_clear()
    lines = scenes.written_lines(scenes.LINES)
    typed = [each for file in scenes.TYPED for each in scenes.written_lines(file)]
    # No recorded word is a category or a title, so the typed ones are spoken too.
    more = [replace(each, takes=[one for one in each.takes if one.meant]) for each in typed if each.deck == "10H"]
    # A section's lines are dealt out in turn, so that each table gets commands and talk.
    hands = [(each, max(len(each.takes) // LINES_TO_A_TABLE, 1)) for each in lines + more]
    spoken = [(each, each.takes[n::count]) for each, count in hands for n in range(count)]
    tables = [*range(TABLES), *spoken][:: round(1 / share)]
    with ProcessPoolExecutor(jobs, initializer=replay.remember) as pool:
        groups = list(pool.map(partial(played, speech), tables))
        groups += pool.map(_typed, lines + typed)
    folds = [[] for _ in range(FOLDS)]
    for n, group in enumerate(groups):
        for each in group:  # a line is in the same fold whether it is typed or spoken
            folds[(crc32(each.text.encode()) if each.written else n) % FOLDS].append(each)
    return folds


def _typed(scene: scenes.Scene) -> list[examples.Example]:
    return list(examples.typed(scene))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder of recordings to fit on")
    parser.add_argument("--rounds", type=int, default=3, help="the weights choose the closer looks, so it fits again")
    parser.add_argument("--share", type=float, default=1, help="of the tables, for a quick look")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for _ in range(options.rounds):
        folds = gathered(options.speech, options.share, options.jobs)
        belief.WEIGHTS_FILE.write_text(HEADER + tomli_w.dumps(fit.fitted([*chain(*folds)])), encoding="utf-8")
    print(f"With the weights before the last fit:\n{fit.outcomes([*chain(*folds)])}\n\n{fit.calibration(folds)}")


if __name__ == "__main__":
    main()
