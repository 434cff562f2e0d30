"""Trains the finder, and replaces the shipped one."""

import argparse
import random
from pathlib import Path

import torch

from . import network, stock
from .table import Table


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.recipe.finder", description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder of recordings, with its index.csv")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where Debian's recordings are")
    parser.add_argument("--out", type=Path, default=Path("host/ear/data/finder.onnx"), help="default: %(default)s")
    options = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    table = Table(stock.gather(options.speech, options.share))
    network.export(network.train(table), options.out)


main()
