"""Says lines to a host in Piper's voices. Its phone head was trained on ljspeech, so use others."""

from hashlib import sha256
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr

from tests.benchmarks.scenes.stage import ENGINE, Stage
from tests.speech import RATE

KEPT = Path(__file__).parents[3] / ".tools" / "spoken"  # Piper never says a line the same way twice


class Speaker:
    engine = ENGINE

    def __init__(self, room, voices):
        self._stage, self._voices, self._loaded, self._turn = Stage(room), voices, {}, 0

    def saying(self, text):
        """Takes a table, and gives its reply."""
        self._turn += 1
        samples = self.samples(text, self._voices[self._turn % len(self._voices)])
        return lambda table: self._stage.play(table, samples)

    def samples(self, text, model):
        path = KEPT / f"{model.stem}-{sha256(text.encode()).hexdigest()[:16]}.flac"
        if not path.exists():
            chunks = list(self._voice(model).synthesize(text))
            samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
            KEPT.mkdir(parents=True, exist_ok=True)
            soundfile.write(path, soxr.resample(samples / 2, chunks[0].sample_rate, RATE), RATE)
        return soundfile.read(path, dtype="float32")[0]

    def _voice(self, model):
        from piper import PiperVoice

        if model not in self._loaded:
            voice, options = PiperVoice.load(model), onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            voice.session = onnxruntime.InferenceSession(model, options)
            self._loaded[model] = voice
        return self._loaded[model]
