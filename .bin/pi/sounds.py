"""sounds.py MODELS FOLDER: renders what the appliance plays while the host is not running."""

import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import soundfile

from host.voice import RATE
from host.voice.cues import cue
from host.voice.speech import Voice

LINES = {
    "installing": "Kings Cup. I'm setting up, which takes a few minutes. Leave the power on.",
    "not-installed": "I couldn't set up. Copy my files to the card again, and switch on once more.",
    "restarting": "Something went wrong. I'm starting again.",
}
WAKING_S = 0.7  # HDMI swallows the first moment of a sound

models, folder = map(Path, sys.argv[1:])
with closing(Voice("piper", models, insist=True)) as voice:
    for name, line in {"chime": "", **LINES}.items():
        parts = np.zeros(round(WAKING_S * RATE)), cue("awake"), np.zeros(RATE // 4), voice.render(line)
        soundfile.write(folder / f"{name}.wav", np.concatenate(parts), RATE, "PCM_16")
