"""Speech for tests and benchmarks, made with flite, and a plain room to say it in."""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from host.models import catalogue, models_folder

RATE = 16000
# The recordings that docs/benchmarks.md describes. Tests that need them skip without them.
RECORDINGS = Path(os.environ.get("KINGS_CUP_SPEECH", Path(__file__).resolve().parents[2] / "shared/speech"))
SOUNDCARD = Path(__file__).resolve().with_name("soundcard")
VOICES = ("slt", "rms", "awb")
MODELS = models_folder(None)
needs_piper = pytest.mark.skipif(not catalogue()["piper"].is_in(MODELS), reason="needs `models install piper`")
HOST_VOICES = ["en-us", pytest.param("piper", marks=needs_piper)]


@cache
def spoken(text, voice="slt"):
    """Dry, with the silence at both ends trimmed, at the level of a voice across a table."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file.name], check=True)
        samples, rate = soundfile.read(file.name, dtype="float32")
    samples = soxr.resample(samples, rate, RATE)
    loud = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    samples = samples[loud[0] : loud[-1]]
    return samples * np.float32(0.04 / samples.std())


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def hiss(seconds, rms, seed=0):
    return np.random.default_rng(seed).normal(0, rms, round(seconds * RATE)).astype(np.float32)


def in_quiet_room(*parts, noise=0.001):
    samples = np.concatenate([silence(0.7), *parts, silence(1.3)])
    return samples + hiss(len(samples) / RATE, noise)
