"""The host with other numbers, or on a recorded ear: `python -m tests.benchmarks.tuned [SETTING ...] play ...`.

Give a benchmark all that goes before "play" as its --host. A setting is one of:

Costs.DRINK=30  one number of host/tuning.py
shake=1         every number of understanding, each 5% up or down by this seed. -1 moves each the other way
replay=1        the ear remembers what it made of each sound, so that a second run is only understanding
"""

import ast
import sys
from random import Random

from host import cli, tuning
from models.weights import replay

OF_UNDERSTANDING = ("Costs", "Looks", "Lengths", "Priors", "Words", "Levels", "Names", "Rulings", "Voices", "Plain")


def shake(seed):
    random = Random(abs(seed))
    for group in (getattr(tuning, name) for name in OF_UNDERSTANDING):
        for name, value in [(name, value) for name, value in vars(group).items() if name.isupper()]:
            moved = value * (1 + random.choice([0.05, -0.05]) * (1 if seed > 0 else -1))
            counts = name.startswith(("MOST_", "FEWEST_")) or name in ("NOISE_SECONDS", "GUESSES", "FOLLOWED", "KEPT")
            setattr(group, name, round(moved) if counts else moved)


while "=" in sys.argv[1]:
    setting, _, value = sys.argv.pop(1).partition("=")
    if setting == "shake":
        shake(int(value))
    elif setting == "replay":
        replay.remember()
    else:
        group, name = setting.split(".")
        getattr(getattr(tuning, group), name)  # a mistyped name must not pass for a change that made no difference
        setattr(getattr(tuning, group), name, ast.literal_eval(value))
cli.main()
