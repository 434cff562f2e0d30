"""Trains the head on from the shipped weights, and replaces it. Labelled speech is kept in the work folder."""

import argparse
import pickle
import random
from pathlib import Path

import torch

from ..export import export, read_back
from ..head import Head
from ..people import People
from ..scenes import Scenes
from . import sources
from .training import train

SHIPPED = Path("host/ear/data/head.onnx")
VARIETY = 2


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.recipe.refine", description=__doc__)
    parser.add_argument("speech", type=Path, help="the benchmarks' folder of recordings, with its index.csv")
    parser.add_argument("people", type=Path, help="the folder of words and sentences, with its index.csv")
    parser.add_argument("--start", type=Path, default=SHIPPED, help="a head, or float weights. Default: %(default)s")
    parser.add_argument("--steps", type=int, default=3000, help="of 40 s each. Default: %(default)s")
    parser.add_argument("--work", type=Path, default=Path(".tools/refine"), help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: %(default)s")
    options = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    options.work.mkdir(parents=True, exist_ok=True)
    banks = {}
    for name, make in sources.makers(options.speech, People(options.people), SHIPPED).items():
        if not (path := options.work / f"{name}.pickle").exists():
            print(f"Making {name}", flush=True)
            path.write_bytes(pickle.dumps(make()))
        banks[name] = pickle.loads(path.read_bytes())
    scenes = Scenes(banks | sources.varied(banks), sources.SHARES, 0, VARIETY)
    head, checkpoint = Head(), options.work / "head.pt"
    head.load_state_dict(read_back(options.start) if options.start.suffix == ".onnx" else torch.load(options.start))
    train(head, scenes, options.steps, checkpoint)
    export(torch.load(checkpoint), options.out)


main()
