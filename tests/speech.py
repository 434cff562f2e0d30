"""Speech for tests and benchmarks, made with flite, and a plain room to say it in."""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

RATE = 16000
# The recordings that docs/measurements.md describes. Tests that need them skip without them.
RECORDINGS = Path(os.environ.get("KINGS_CUP_SPEECH", Path(__file__).resolve().parents[2] / "shared/speech"))
SOUNDCARD = Path(__file__).resolve().with_name("soundcard")
VOICES = ("slt", "rms", "awb")


@cache
def spoken(text, voice="slt", *settings):
    """Dry, with the silence at both ends trimmed, at the level of a voice across a table.

    `settings` are flite's, such as "duration_stretch=3".
    """
    manner = [word for setting in settings for word in ("--setf", setting)]
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["flite", "-voice", voice, *manner, "-t", text, "-o", file.name], check=True)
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


GOSSIP = (
    "so we got to the station and the last train had already gone",
    "I told him that it would be cheaper on a Tuesday",
    "my sister is moving to the coast in the spring apparently",
    "they had painted the whole kitchen orange while we were away",
    "the second series was never going to be as good as the first",
    "somebody left a bicycle in the hall for about a month",
)


def chatter(seconds, decibels, first=0, voices=("slt", "awb")):
    """People who take turns with hardly a breath between, this much louder than `spoken`."""
    turns = [spoken(line, voices[n % len(voices)]) for n, line in enumerate(GOSSIP[first:] + GOSSIP[:first])]
    talk = np.concatenate([part for turn in turns for part in (turn, silence(0.12))])
    return np.resize(talk, round(seconds * RATE)) * np.float32(10 ** (decibels / 20))


def between_talk(call, first=0):
    return in_quiet_room(chatter(3, -4, first), silence(0.15), call, silence(0.25), chatter(1.5, -4, first + 2))


def over_talk(call, first=0):
    raised = np.concatenate([silence(3), call, silence(1.5)])
    return in_quiet_room(raised + chatter(len(raised) / RATE, -12, first))
