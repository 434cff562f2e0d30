"""The command line that the benchmarks of suites share."""

import argparse
from collections.abc import Collection
from pathlib import Path

from tests.benchmarks.ears.rooms import ROOMS


def suite_parser(description: str, suites: Collection[str], rooms: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--host", default="kings-cup", help="the command that starts the host")
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=rooms)
    parser.add_argument("--suites", nargs="+", choices=suites, default=list(suites))
    parser.add_argument("--share", type=float, default=1.0, help="run this share of the trials, for a quick look")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speakerphone", action="store_true", help="hear through gain control and a noise gate")
    parser.add_argument("speech", type=Path, help="the folder of recordings")
    return parser
