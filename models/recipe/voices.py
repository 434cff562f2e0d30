"""Synthetic speech from flite, espeak-ng, Festival and Piper."""

import subprocess
import tempfile
from pathlib import Path

import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from .bank import RATE, Take, trimmed
from .lines import Writer

PIPER_VOICE, PIPER_TAKES = "en/en_US/ljspeech/medium/en_US-ljspeech-medium", 1200


def classic(seed: int, by_flite: int = 3000, by_espeak: int = 300, by_festival: int = 400) -> list[Take]:
    writer = Writer(seed)
    rng = writer.rng
    lines = [writer.spelled_line() for _ in range(by_flite + by_espeak + by_festival)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.wav") for number in range(len(lines))]
        script = "(voice_ked_diphone)"
        for number, (line, path) in enumerate(zip(lines, paths, strict=True)):
            stretch = f"{rng.uniform(0.8, 1.35):.2f}"
            if number < by_flite:
                voice = ["-voice", rng.choice(["awb", "slt", "rms", "kal16"]), "--setf", f"duration_stretch={stretch}"]
                subprocess.run(["flite", *voice, "-o", path, "-t", line.text], check=True)
            elif number < by_flite + by_espeak:
                voice = ["-v", f"en-us+{rng.choice('mf')}{rng.randint(1, 4)}"]
                subprocess.run(["espeak-ng", *voice, "-w", path, line.text], check=True)
            else:
                script += f"(Parameter.set 'Duration_Stretch {stretch})"
                script += f'(utt.save.wave (utt.synth (Utterance Text "{line.text}")) "{path}" "riff")\n'
        if by_festival:
            subprocess.run(["festival", "--pipe"], input=script, text=True, check=True)
        spoken = [soxr.resample(*soundfile.read(path, dtype="float32"), RATE) for path in paths]
    return [trimmed(samples, line.sounds) for samples, line in zip(spoken, lines, strict=True)]


def piper(seed: int) -> list[Take]:
    writer, takes = Writer(seed), []
    onnxruntime.set_seed(seed)
    one_thread = onnxruntime.SessionOptions()
    one_thread.intra_op_num_threads = 1
    hf_hub_download("rhasspy/piper-voices", f"{PIPER_VOICE}.onnx.json")
    path = hf_hub_download("rhasspy/piper-voices", f"{PIPER_VOICE}.onnx")
    voice = PiperVoice.load(path)
    voice.session = onnxruntime.InferenceSession(path, one_thread)
    for _ in range(PIPER_TAKES):
        line = writer.spelled_line()
        manner = SynthesisConfig(length_scale=writer.rng.uniform(0.9, 1.35))
        (chunk,) = voice.synthesize(line.text.capitalize() + writer.rng.choice("..!?"), manner)
        takes.append(trimmed(soxr.resample(chunk.audio_float_array, chunk.sample_rate, RATE), line.sounds))
    return takes
