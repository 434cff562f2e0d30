"""What a second of talk costs to listen to, in ms of one core. Several hosts take turns, to compare fairly."""

import argparse
import json
import shlex
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import soundfile

from tests.benchmarks.ears.rooms import RATE, SEATS, load_clips
from tests.benchmarks.ears.talking import TalkingTable, count

# The cards on top, and what is typed before the talk.
MOMENTS = {
    "between cards": ("3H", ()),
    "in a round": ("10H", ("draw", "animals")),
    "a rule is owed": ("JH", ("draw",)),
    "a word is forbidden": ("JH", ("draw", "nobody can say drink")),
}
STEADY_S = 8


def sounds(table, kind, stretches):
    """Talk that never stops, or single turns with silence around them at a table that has been quiet."""
    for _ in range(stretches):
        if kind == "steady":
            yield table.mixed([(0, table.talk(count(STEADY_S), list(range(SEATS))))], count(STEADY_S))
        else:
            dry = table.rng.choice(table.find("conversation")).samples()
            yield table.mixed([(0, table.from_seat(dry, table.rng.randrange(SEATS)))], len(dry) + count(1.2))


def measure(table, hosts, typed, kind, stretches):
    """The first few stretches load the models, and are not counted."""
    spent_ms, seconds = np.zeros(len(hosts)), 0.0
    for n, samples in enumerate(sounds(table, kind, stretches + 3), -3):
        for place, host in enumerate(hosts):
            host.send("@restart", *typed)
            soundfile.write(host.folder / "talk.wav", samples, RATE)
            host.send(f"@hear {host.folder / 'talk.wav'}")
            spent_ms[place] += host.took_ms * (n >= 0)
        seconds += len(samples) / RATE * (n >= 0)
    return [round(each / seconds) for each in spent_ms]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder of recordings")
    parser.add_argument("--hosts", nargs="+", default=["kings-cup"], help="the commands that start them")
    parser.add_argument("--stretches", type=int, default=12, help="of each kind of talk, in each moment")
    options = parser.parse_args()
    clips = load_clips(options.speech)
    for moment, (deck, typed) in MOMENTS.items():
        table = TalkingTable([], clips, "table", 1, 1)
        with ExitStack() as stack:
            hosts = []
            for command in options.hosts:
                table.command = shlex.split(command)
                hosts.append(stack.enter_context(table.start("--deck", deck)))
            costs = {kind: measure(table, hosts, typed, kind, options.stretches) for kind in ("steady", "turns")}
        print(json.dumps({"moment": moment, **costs}), flush=True)


if __name__ == "__main__":
    main()
