"""Trains the phone head. Finished steps are kept in the work folder and not run again."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import torch

from . import bank, recordings, residue, train, voices, weights
from .export import export
from .lines import Writer

CROWD_LINES = 40_000


def write_lines(path: Path) -> None:
    writer = Writer(seed=3)
    path.write_text(json.dumps([writer.line().sounds for _ in range(CROWD_LINES)]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.recipe", description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder of recordings, with its index.csv")
    parser.add_argument("--work", type=Path, default=Path(".tools/head"), help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=Path("host/ear/data/head.onnx"), help="default: %(default)s")
    options = parser.parse_args()
    speech, work = options.speech, options.work
    if not (speech / "index.csv").is_file():
        parser.error(f"{speech} has no index.csv. Name the folder of recordings that models/README.md describes.")
    steps: dict[str, Callable[[Path], object]] = {
        "noise.json": lambda path: bank.save(recordings.noises(speech), path),
        "residue.json": lambda path: bank.save(residue.left_by_the_canceller(), path),
        "read.json": lambda path: bank.save(recordings.read_speech(speech), path),
        "spelled.json": lambda path: bank.save(recordings.spelled_speech(speech), path),
        "classic.json": lambda path: bank.save(voices.classic(seed=1), path),
        "piper.json": lambda path: bank.save(voices.piper(seed=2), path),
        "lines.json": write_lines,
        "moonshine.pt": lambda path: torch.save(weights.moonshine(), path),
        "kokoro.pt": lambda path: torch.save(weights.kokoro(), path),
        "styles.pt": lambda path: torch.save(weights.kokoro_styles(), path),
        "crowd.pickle": lambda path: train.synthesise(work, path),
        "head.pt": lambda path: torch.save(train.train(work), path),
    }
    work.mkdir(parents=True, exist_ok=True)
    for name, make in steps.items():
        if not (work / name).exists():
            print(f"Making {name}", flush=True)
            unfinished = (work / name).with_suffix(".part")
            make(unfinished)
            unfinished.replace(work / name)
    export(torch.load(work / "head.pt"), options.out)


main()
