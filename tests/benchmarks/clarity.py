"""How much of the host's speech Whisper base writes down rightly, for each voice, in a noisy room.

`render SPEECH FOLDER` runs in the checkout's environment. `score FOLDER` runs in one of its own, with torch,
transformers and soundfile, since the host needs neither of the first two.
"""

import argparse
import json
import re
from collections import defaultdict
from contextlib import closing
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

RATE = 16000
TOGETHER = 3  # sentences in a clip, since Whisper takes as long over one
PLAYERS = "Anna,Ben,Charlie,Megan,Oliver,Lucy"


def sentences(count, seed):
    """From a typed game, so many each of remarks, plain sentences, and answers with the name that follows them."""
    from host.lang.en.text import normalise
    from host.narrate.dial import Banter
    from host.narrate.lines import Say
    from tests.guests import Guests
    from tests.table import Table

    kinds = defaultdict(dict)
    with TemporaryDirectory() as home:
        table = Table(Path(home), players=PLAYERS, seed=seed, banter=Banter.LOTS)
        for _ in Guests(table, seed).play():
            said = [part for part in table.speech if isinstance(part, Say)]
            if [len(part.text.split()) for part in said] == [1, 1]:
                kinds["word"][tuple(part.text for part in said)] = None
            for part in said:
                if len(part.text.split()) > 2 and normalise(part.text) == " ".join(words(part.text)):
                    kinds["remark" if part.remark else "plain"][part.text,] = None
    return {kind: Random(seed).sample(list(found), count) for kind, found in kinds.items()}


def words(text):
    return re.findall(r"[a-z']+", text.lower())


def render(asked):
    import soxr

    from host import voice
    from host.models import models_folder
    from host.voice.speech import Voice
    from tests.benchmarks.ears.rooms import Clip, Room, load_clips

    asked.folder.mkdir(exist_ok=True)
    chosen, index, dry = sentences(asked.clips * TOGETHER, asked.seed), [], asked.folder / "dry.wav"
    room = Room(asked.room, load_clips(asked.speech), asked.seed)

    def heard(speaker, texts):
        samples = np.concatenate([speaker.render(text) for text in texts])
        soundfile.write(dry, soxr.resample(samples, voice.RATE, RATE), RATE)
        return room.say(Clip("", "", "", "", dry))

    for name in asked.voices.split(","):
        with closing(Voice(name, models_folder(asked.models), insist=True)) as speaker:
            for (kind, found), number in product(chosen.items(), range(asked.clips)):
                room.rng = np.random.default_rng(len(index) % (len(chosen) * asked.clips))  # alike for each voice
                some, file = found[number :: asked.clips], f"{name} {kind} {number}.wav"
                soundfile.write(asked.folder / file, np.concatenate([heard(speaker, texts) for texts in some]), RATE)
                index.append([name, kind, " ".join(text for texts in some for text in texts), file])
    (asked.folder / "index.json").write_text(json.dumps(index))


def score(asked):
    """What is heard is kept, so a run that is cut short carries on."""
    from transformers import logging, pipeline

    logging.set_verbosity_error()

    whisper = pipeline("automatic-speech-recognition", "openai/whisper-base")
    settings = {"language": "en", "num_beams": 1, "max_new_tokens": 60}
    totals = defaultdict(lambda: np.zeros(2, int))
    for name, kind, text, file in json.loads((asked.folder / "index.json").read_text()):
        kept = (asked.folder / file).with_suffix(".txt")
        if not kept.exists():
            samples = soundfile.read(asked.folder / file, dtype="float32")[0]
            kept.write_text(whisper(samples, generate_kwargs=settings)["text"])
        said, heard = (words(whisper.tokenizer.normalize(each)) for each in (text, kept.read_text()))
        right = sum(block.size for block in SequenceMatcher(None, said, heard).get_matching_blocks())
        for group in kind, "all":
            totals[group, name] += right, len(said)
    for (group, name), (right, count) in sorted(totals.items()):
        print(f"{group:7}{name:12}{right:4} of {count} words, {right / count:.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    rendering, scoring = steps.add_parser("render"), steps.add_parser("score")
    rendering.add_argument("speech", type=Path, help="the folder of recordings")
    rendering.add_argument("--voices", default="en-us,piper,piper:cori")
    rendering.add_argument("--clips", type=int, default=4, help="of each of the three kinds")
    rendering.add_argument("--seed", type=int, default=1)
    rendering.add_argument("--room", default="party")
    rendering.add_argument("--models", type=Path)
    for step, run in (rendering, render), (scoring, score):
        step.add_argument("folder", type=Path)
        step.set_defaults(run=run)
    asked = parser.parse_args()
    asked.run(asked)


if __name__ == "__main__":
    main()
