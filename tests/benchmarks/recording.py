"""Records a short scripted game: flite's voices play, the host hears them, and it answers in its default voice."""

import argparse
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
import soxr

from host import voice
from host.ear import engines
from host.models import models_folder
from host.narrate.dial import Banter
from host.narrate.lines import Say
from host.voice.cues import CUES, cue
from host.voice.polish import polished
from host.voice.speech import Voice
from tests.speech import RATE, in_quiet_room, spoken
from tests.table import Table

PLAYERS = {"Anna": "slt", "Ben": "rms", "Charlie": "awb"}
DECK = "KH,10H,KS,KD,KC"
SCRIPT = """
Anna: draw
Ben: draw
Ben: animals
Charlie: elephant
Anna: tiger
Ben: penguin
Charlie: elephant
Charlie: draw
Anna: draw
Ben: draw
"""
BEAT = np.zeros(voice.RATE // 4, np.float32)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="an .mp3")
    parser.add_argument("--models", type=Path)
    asked = parser.parse_args()
    models, sounds = models_folder(asked.models), []
    with TemporaryDirectory() as home, closing(Voice(None, models, insist=True)) as host:
        engine = engines.start("moonshine", models)
        table = Table(Path(home), DECK, players=",".join(PLAYERS), engine=engine, banter=Banter.LOTS)

        def answer():
            print(" ", table.said)
            for part in table.speech:
                if isinstance(part, Say) or part.name in CUES:
                    sounds.append(host.render(part.text) if isinstance(part, Say) else cue(part.name))

        answer()
        for line in SCRIPT.strip().splitlines():
            print(line)
            player, words = line.split(": ")
            said = spoken(words, PLAYERS[player])
            soundfile.write(clip := f"{home}/said.wav", in_quiet_room(said), RATE)
            sounds += [BEAT, 0.7 * polished(soxr.resample(said, RATE, voice.RATE)), BEAT]
            table.say(f"@hear {clip}")
            answer()
        if not table.state["over"]:
            raise SystemExit("The game did not go as scripted.")
    whole = np.concatenate(sounds)
    soundfile.write(asked.file, 1.8 * whole, voice.RATE, bitrate_mode="CONSTANT", compression_level=0.85)
    print(f"{len(whole) / voice.RATE:.0f} s, {asked.file.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
