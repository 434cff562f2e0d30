"""How often a scene of table talk ends right: typed, or spoken by synthetic voices in a simulated room."""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from tests.scenes import playing


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", choices=["open", "kept"], help="the file in tests/scenes")
    parser.add_argument("--failures", action="store_true", help="also print each scene that went wrong, or asked")
    parser.add_argument("--room", choices=["quiet", "table", "party"], help="speak the lines there, in place of typing")
    parser.add_argument("--voices", nargs="+", type=Path, help="Piper models, which take the lines in turn")
    options = parser.parse_args()
    if options.room and not options.voices:
        parser.error("--room needs --voices")
    manner, counts = (), defaultdict(Counter)
    if options.room:
        from tests.benchmarks.scenes.plain import Speaker

        speaker = Speaker(options.room, options.voices)
        manner = (lambda table, _, words: speaker.saying(words)(table)), speaker.engine
    for scene in playing.scenes_in(options.scenes):
        if options.room and scene.get("typed"):
            continue
        with tempfile.TemporaryDirectory() as home:
            faults, wrong_drink, questions, transcript = playing.play(scene, Path(home), *manner)
        for kind in scene["kind"], "all":
            counts[kind].update(scenes=1, right=not faults, wrong_drinks=wrong_drink, questions=questions)
        if options.failures and (faults or questions):
            print(
                f"{scene['kind']} {scene.get('setup', '')}", *transcript, *(f"! {each}" for each in faults), sep="\n  "
            )
    for kind, count in sorted(counts.items(), key=lambda pair: pair[0] == "all"):
        shares = {key: round(100 * count[key] / count["scenes"], 1) for key in ("right", "questions")}
        print(json.dumps({"kind": kind, "scenes": count["scenes"], "wrong_drinks": +count["wrong_drinks"], **shares}))


if __name__ == "__main__":
    main()
