import argparse
import json

from tests.benchmarks.scenes.commands import commands, real_cards
from tests.benchmarks.scenes.rounds import SCENES
from tests.benchmarks.scenes.seating import seating
from tests.benchmarks.scenes.stage import Stage

scenes = {scene.__name__: scene for scene in (*SCENES, commands, seating, real_cards)}
parser = argparse.ArgumentParser(
    description="Prints, for each room and scene, its trials and their outcomes in percent."
)
parser.add_argument(
    "--rooms", nargs="+", choices=["quiet", "table", "party", "loud", "kitchen"], default=["table", "party"]
)
parser.add_argument("--scenes", nargs="+", choices=scenes, default=list(scenes))
options = parser.parse_args()
for room in options.rooms:
    stage = Stage(room)
    for name in options.scenes:
        stage.microphone, stage.notes = lambda samples: samples, {}
        count = scenes[name](stage)
        trials, repeats = count.pop("trials"), count.pop("repeats", 0)
        figures = {key: round(100 * n / (repeats if key == "repeats_caught" else trials)) for key, n in count.items()}
        print(json.dumps({"room": room, "scene": name, "trials": trials, **figures, **stage.notes}), flush=True)
