"""Hours of party through the live path, faster than real time, and then sound that no table should make.

Run it as `uv run python -m tests.benchmarks.soak [HOURS] [MINUTES]`, where 0 leaves out that part. It needs
docs/measurements.md, and flite.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from host.audio.recording import read_blocks
from host.ear.moonshine.engine import MoonshineEngine
from host.ear.protocol import RATE
from host.errors import Problem
from host.home import Home
from host.session.options import Options
from host.session.script import obey
from host.session.session import Session
from tests.speech import RECORDINGS

BLOCK = 512  # the microphone's
SPEECH_RMS, NOISE_RMS, TALK_RMS = 0.04, 0.0126, 0.025  # the noise is 10 dB under the players
UNDER_RMS = 0.016
NAMES = ["Ann", "Ben", "Michael", "Rachel"]
WORDS = {
    "draw": ["draw"],
    "player": NAMES,
    "word": ["light", "you pick"],
    "category": ["animals", "fruit"],
    "answer": ["night", "bright", "elephant", "banana", "I give up", "I give up"],
    "rule": ["nobody may point with a finger", "you must drink with your left hand"],
    "yes-no": ["yes"],
    "nothing": ["new game"],
}
STUCK = 4  # words in a row that changed nothing, after which a player types one
rng = np.random.default_rng(0)


def load(path, rms):
    samples = np.concatenate(list(read_blocks(path)))
    return samples * np.float32(rms / samples[np.abs(samples) > 0.05 * np.abs(samples).max()].std())


@cache
def spoken(words, voice):
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["flite", "-voice", voice, "-t", words, "-o", file.name], check=True)
        return load(file.name, SPEECH_RMS).astype(np.float16)  # so that this cache is not taken for the host's growth


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


engine = MoonshineEngine()


class Table:
    def __init__(self, home):
        options = Options(players=",".join(NAMES), seed=1)
        self.session = Session(options, home, engine)
        self.session.start()
        self.heard_s = self.processor_s = self.slowest_s = 0.0
        self._prepared = None

    def hear(self, samples):
        """As the live loop does."""
        session = self.session
        for start in range(0, len(samples), BLOCK):
            began = time.process_time()
            session.ears.hear(samples[start : start + BLOCK].astype(np.float32))
            if self._prepared is not session.conversation.game.state:
                self._prepared = session.conversation.game.state
                list(session.conversation.rehearse())
                session.ears.warm_up()
            spent = time.process_time() - began
            self.processor_s, self.slowest_s = self.processor_s + spent, max(self.slowest_s, spent)
        self.heard_s += len(samples) / RATE

    def report(self):
        return (
            f"{100 * self.processor_s / self.heard_s:.1f}% of a core, slowest block {self.slowest_s:.2f} s, "
            f"{resident_mb():.0f} MB"
        )


def party(home, hours):
    table, cafe, talk = Table(home), load(RECORDINGS / "noise/cafe.flac", 1), sorted(RECORDINGS.glob("talk/*.ogg"))
    cafe *= NOISE_RMS / cafe.std()
    began, sizes, said, typed, stuck = time.monotonic(), [], 0, 0, 0
    while table.heard_s < hours * 3600:
        before = table.session.state()
        words = "resume" if before["paused"] else rng.choice(WORDS.get(before["expects"], ["skip"]))
        if stuck >= STUCK:
            table.session.type(str(words) if stuck == STUCK else "skip")
            typed += 1
        parts = [
            np.zeros(rng.integers(RATE, 3 * RATE), np.float32),
            spoken(words, rng.choice(["slt", "rms", "awb"])),
            np.zeros(RATE, np.float32),
        ]
        if before["expects"] == "draw" and rng.random() < 0.5:
            parts.append(load(rng.choice(talk), TALK_RMS)[: rng.integers(2 * RATE, 12 * RATE)])
        sound = np.concatenate(parts)
        if rng.random() < 0.5:  # the talk runs on under the word
            sound += np.resize(load(rng.choice(talk), UNDER_RMS), len(sound))
        table.hear(sound + cafe.take(np.arange(len(sound), dtype=np.int32) + int(rng.integers(len(cafe))), mode="wrap"))
        said, stuck = said + 1, stuck + 1 if table.session.state() == before else 0
        if table.heard_s >= 600 * (len(sizes) + 1):
            sizes.append(resident_mb())
            print(f"{10 * len(sizes)} min: {table.report()}", flush=True)
    print(
        f"party: {table.report()}, at most {100 * (max(sizes) / sizes[0] - 1):.1f}% over the first ten minutes' "
        f"{sizes[0]:.0f} MB; {home.settings.games} games finished, {said} things said and {typed} typed, "
        f"{table.heard_s / (time.monotonic() - began):.0f} times real time"
    )


def ordeal(home, name, source, minutes):
    table = Table(home)
    while table.heard_s < minutes * 60:
        table.hear(source()[: round((minutes * 60 - table.heard_s) * RATE) + 1])
    print(f"{name}: {table.report()}, {52 - table.session.state()['cards_left']} cards drawn by it;", end=" ")
    before, table.slowest_s = table.session.state(), 0
    for tries in range(1, 6):
        table.hear(np.pad(spoken("draw", "rms"), RATE))
        if table.session.state()["cards_left"] < before["cards_left"]:
            print(f'"draw" a second later took {tries} try, slowest block {table.slowest_s:.2f} s', flush=True)
            return
    sys.exit(f'"draw" was not obeyed: {table.session.state()}')


def refusals(home):
    session, file = Table(home).session, home.folder / "long.flac"
    with soundfile.SoundFile(file, "w", 8000, 1) as recording:
        for _ in range(61):
            recording.write(np.zeros(60 * 8000, np.int16))
    for line in "draw " * 2001, f"@hear {file}":
        began = time.monotonic()
        try:
            obey(session, line)
        except Problem as problem:
            print(f"refused in {1000 * (time.monotonic() - began):.1f} ms: {problem}")
        else:
            sys.exit(f"not refused: {line[:40]}")


def main(hours=4.0, minutes=10.0):
    talk = sorted(RECORDINGS.glob("talk/*.ogg"))

    def speech():
        return load(rng.choice(talk), SPEECH_RMS)

    sources = {
        "unbroken talk": lambda: sum(np.resize(speech(), 10 * RATE) for _ in range(2)),
        "music": lambda: load(RECORDINGS / "noise/music.flac", SPEECH_RMS),
        "digital silence": lambda: np.zeros(10 * RATE, np.float32),
        "clipped talk": lambda: np.clip(100 * speech(), -1, 1),
    }
    with tempfile.TemporaryDirectory() as folder, Home(Path(folder)) as home:
        if hours:
            party(home, hours)
        if not minutes:
            return
        for name, source in sources.items():
            ordeal(home, name, source, minutes)
        refusals(home)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
