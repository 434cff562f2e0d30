"""Kills the real host at random moments, and checks that resuming loses no announced move.

Run it as `uv run python -m tests.benchmarks.kills [KILLS]`.
"""

import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

RHYMES = ["night", "bright", "sight", "kite", "white", "fight"]
ANIMALS = ["elephant", "tiger", "horse", "rabbit", "zebra", "monkey"]
SETUP = ["--players", "Ann,Ben,Cy,Di", "--seed", "1", "--deck", "9H,10H,3H,9S,10S,6H,9D,10D,3S,9C,10C,6S"]
ROUNDS = ["draw", "light", *RHYMES[:3], "undo", *RHYMES[3:], "pass", "draw", "animals", *ANIMALS, "pass", "draw"]
SCRIPT = ROUNDS * 4
AHEAD = 6  # lines sent at once just before the kill, so that it finds the host at work
WORK_S = 0.03  # about what they take


def host(home, *flags):
    command = [sys.executable, "-m", "host", "play", "--script", "-", "--json", "--home", home, *flags]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, text=True, **pipes)


def send(process, lines):
    process.stdin.write("".join(f"{line}\n" for line in lines))
    process.stdin.flush()


def state_of(line):
    return json.loads(line)["state"]


def play_with_kills(home, states, rng):
    """Yields what became of each kill, until the script is used up. `states` are those of an undisturbed game."""
    process, at = host(home, *SETUP), 0
    assert state_of(process.stdout.readline()) == states[0]
    while at + 1 + AHEAD < len(SCRIPT):
        # The first line after a start loads the word lists, and most kills would fall in that.
        calm = rng.random() < 0.8
        if calm:
            send(process, SCRIPT[at : at + 1])
            at += 1
            assert state_of(process.stdout.readline()) == states[at]
        send(process, SCRIPT[at : at + AHEAD])
        time.sleep(rng.uniform(0, WORK_S))
        process.kill()
        announced = process.communicate()[0].count("\n")
        at += announced
        process = host(home, "--resume")
        resumed = state_of(process.stdout.readline())
        # One more move may have been saved and not yet announced.
        assert resumed in states[at : at + 2], f"after line {at}, {states[at]} came back as {resumed}"
        ahead = resumed != states[at]
        at += ahead
        yield {
            "kills": 1,
            "in mid-round": bool(resumed["round"]),
            "at work": announced < AHEAD,
            "saved but unsaid": ahead,
        }
    process.communicate()


def main(kills=200):
    rng, tally = random.Random(0), Counter()
    with tempfile.TemporaryDirectory() as folder:
        states = list(map(state_of, host(Path(folder, "calm"), *SETUP).communicate("\n".join(SCRIPT))[0].splitlines()))
        assert all(before != after for before, after in itertools.pairwise(states))
        games = (play_with_kills(Path(folder, str(number)), states, rng) for number in itertools.count())
        for outcome in itertools.islice(itertools.chain.from_iterable(games), kills):
            tally.update(outcome)
    print(dict(tally), "and no announced move lost")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
