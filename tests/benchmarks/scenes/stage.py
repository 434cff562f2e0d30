"""A host in a simulated room, and players who repeat themselves and answer its questions truthfully."""

import random
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile
import soxr
from scipy.signal import fftconvolve

from host.ear.moonshine.engine import MoonshineEngine
from tests.benchmarks.ears import rooms
from tests.speech import RATE, RECORDINGS, silence
from tests.table import Table

PLAYERS = "Ann,Ben,Cy,Dina,Omar"
TRIES = 3
# Debian's ktuberling-data and klettres-data: recorded people whom neither the training nor the benchmark has met.
OTHER_VOICES = Path("/usr/share")
ENGINE = MoonshineEngine()


@cache
def clips():
    return rooms.load_clips(RECORDINGS)


def recorded(kind, *texts):
    return [clip for clip in clips() if clip.kind == kind and (not texts or clip.text in texts)]


def load(path):
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, RATE)


def benchmark_room(name):
    """With only the last quarter of each noise, which the phone head was not trained on."""
    room = rooms.Room(name, clips(), seed=11)
    room.noises = [noise[len(noise) * 3 // 4 :] for noise in room.noises]
    return room


def kitchen():
    """Smaller and harder than the benchmark's rooms, with a dozen voices in other languages 12 dB down."""
    room = benchmark_room("quiet")
    size = [3.2, 3.6, 2.4]
    absorption, order = pyroomacoustics.inverse_sabine(0.5, size)
    box = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=order)
    box.add_microphone([1.5, 1.7, 0.78])
    for place in ([0.9, 1.6, 1.15], [2.2, 1.9, 1.25], [1.4, 1.0, 1.2], [1.7, 2.4, 1.1], [3.0, 0.3, 1.6]):
        box.add_source(place)
    box.compute_rir()
    *room.seats, doorway = box.rir[0]
    voices = []
    for language in ("de", "fr", "es", "it", "nl", "pt", "da", "sv", "el", "ru", "ca", "fi"):
        words = [load(path) for path in sorted((OTHER_VOICES / "ktuberling/sounds" / language).glob("*"))[:40]]
        voices.append(np.resize(np.concatenate([word / rooms.active_rms(word) for word in words]), 40 * RATE))
    room.noises, room.noise_rms = [fftconvolve(sum(voices), doorway)], rooms.SPEECH_RMS / 4
    return room


class Dry:
    """Samples, in the shape that a room takes a clip in."""

    def __init__(self, samples):
        self.samples = lambda: samples


class Stage:
    def __init__(self, room):
        self.room = kitchen() if room == "kitchen" else benchmark_room(room)
        self.random = random.Random(5)
        self.microphone = lambda samples: samples
        self.asks = 0
        self.notes = {}  # a scene's figures that are not shares of its trials
        self._folder = tempfile.TemporaryDirectory()

    def table(self, deck, *typed, **options):
        home = Path(tempfile.mkdtemp(dir=self._folder.name))
        table = Table(home, deck, engine=ENGINE, **{"players": PLAYERS, **options})
        table.say(*typed)
        return table

    def play(self, table, dry):
        path = Path(self._folder.name) / "heard.wav"
        soundfile.write(path, self.microphone(self.room.say(Dry(np.concatenate([dry, silence(0.1)])))), RATE)
        return table.say(f"@hear {path}")

    def answer(self, table, dry, repeat=False):
        """Gives "passed", "drank" or "astray". Replies to questions are typed, so that they add no errors."""
        asked, seats = table.state["asked"], table.state["players"]
        for attempt in range(TRIES):
            self.asks += attempt > 0
            self.play(table, dry)
            if question := table.state["question"]:
                self.asks += 1
                table.say("yes" if {"repeat": repeat, "said": False}.get(question["kind"], True) else "no")
            if table.drinks:
                return "drank"
            if table.state["asked"] != asked:
                break
        following = seats[(seats.index(asked) + 1) % len(seats)]
        return "passed" if table.state["round"] and table.state["asked"] == following else "astray"
