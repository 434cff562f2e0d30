"""Trains the finder on from the shipped one, and replaces it."""

import argparse
import random
import tempfile
from pathlib import Path

import torch

from ..people import People
from . import check, network, stock, training
from .table import Table

SHIPPED = Path("host/ear/data/finder.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.recipe.finder", description=__doc__)
    parser.add_argument("speech", type=Path, help="the benchmarks' folder of recordings, with its index.csv")
    parser.add_argument("people", type=Path, help="the folder of words and sentences, with its index.csv")
    parser.add_argument("--start", type=Path, default=SHIPPED, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: %(default)s")
    parser.add_argument("--check", action="store_true", help="only measure the file that --start names")
    options = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    people = People(options.people)
    held_out = Table(stock.for_checks(options.speech, people))
    measured, tuned = check.scenes(held_out), check.scenes(held_out)
    if not options.check:
        model, checkpoint = network.load(options.start), Path(tempfile.mkdtemp()) / "finder.pt"
        print(f"Checkpoints go to {checkpoint}")
        training.train(model, training.Evenings(Table(stock.for_training(options.speech, people))), checkpoint)
        check.calibrate(model, options.start, tuned)
        network.export(model, options.out)
    check.report(options.start if options.check else options.out, measured)


main()
