"""What telling voices apart and listening for forbidden words cost, in processor time and memory. Linux only."""

import argparse
import json
import re
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from host.ear.moonshine.engine import MoonshineEngine
from host.ear.speaker import voice_print
from tests.benchmarks.ears.rooms import RATE, Room, load_clips
from tests.speech import RECORDINGS, hiss
from tests.table import Table

RULES = ("no pointing", "nobody can say drink", "no swearing")


def megabytes(kind):
    return int(re.search(rf"{kind}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def milliseconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def prints():
    import onnxruntime  # noqa: F401  (the host has it loaded in any case)

    before = megabytes("VmRSS")
    times = {seconds: median(milliseconds(voice_print, hiss(seconds, 0.1)) for _ in range(9)) for seconds in (0.6, 5)}
    memory = {"mb": megabytes("VmRSS") - before, "peak_mb": megabytes("VmHWM") - before}
    return {"word_ms": times[0.6], "sentence_ms": times[5], **memory}


def listening(engine, rule, talk):
    """Milliseconds for each second of talk."""
    with TemporaryDirectory() as home:
        game = Table(Path(home), "JH", engine=engine)
        spent = 0.0
        for samples in talk:
            game.say("@restart", "draw", rule)
            spent += sum(milliseconds(game.session.ears.hear, block) for block in np.array_split(samples, 20))
    return spent / (sum(map(len, talk)) / RATE)


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(json.dumps({key: round(value) for key, value in prints().items()}))
    engine, clips = MoonshineEngine(), load_clips(RECORDINGS)
    for name in ("table", "party"):
        room = Room(name, clips, 1)
        talk = [room.say(clip) for clip in [clip for clip in clips if clip.kind == "talk"][::45]]
        listening(engine, RULES[-1], talk[:1])  # loads the models
        print(json.dumps({"room": name, **{rule: round(listening(engine, rule, talk)) for rule in RULES}}), flush=True)


if __name__ == "__main__":
    main()
