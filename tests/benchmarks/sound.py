"""Measures the sound card on a virtual one: start-up, load, round trip, glitches and talking over the host.

Run it as `tests/soundcard .venv/bin/python tests/benchmarks/sound.py`.
"""

import os
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import soxr

from host import voice
from host.audio import RATE
from host.audio.card import SoundCard
from host.voice.cues import cue
from host.voice.speech import Voice

RAW = [f"--rate={RATE}", "--channels=1", "--format=float32le"]
LINES = ["Put the cup in the middle.", "The youngest draws first.", "Four is floor: the last to touch it drinks."]
TRIALS = 7
WHOLE = 0.9  # a word's correlation with what the ear gets


class Meter:
    def __init__(self, device):
        self.blocks = []
        self.process = subprocess.Popen(["parec", "-d", device, "--latency-msec=10", *RAW], stdout=subprocess.PIPE)
        threading.Thread(target=self.watch, daemon=True).start()

    def watch(self):
        while len(block := self.process.stdout.read(640)) == 640:
            self.blocks.append((time.monotonic(), np.frombuffer(block, "<f4")))

    def first_sound(self, since):
        return next(at for at, block in self.blocks if at > since and np.abs(block).max() > 0.01)


def listen(card, seconds):
    end, blocks = time.monotonic() + seconds, []
    while time.monotonic() < end:
        blocks.append(card.read(0.1))
    return [block for block in blocks if block]


def say(samples):
    def play():
        subprocess.run(["pacat", "-d", "mic", "--latency-msec=100", *RAW], input=samples.tobytes(), check=True)

    threading.Thread(target=play).start()


def gets_through(card, word):
    say(word)
    heard = np.concatenate([block.samples * (not block.echo) for block in listen(card, 2.5)])
    return np.correlate(heard, word).max() > WHOLE * np.linalg.norm(heard) * np.linalg.norm(word)


def processor_s(pids):
    files = (file for pid in pids for file in Path(f"/proc/{pid}/task").glob("*/schedstat"))
    return sum(int(file.read_text().split()[0]) for file in files) / 1e9


def load(card, pids, seconds):
    before = processor_s(pids)
    listen(card, seconds)
    return f"{100 * (processor_s(pids) - before) / seconds:.1f}% of a core"


def main():
    began = time.monotonic()
    speaker = Voice("en-us", Path())
    speaker.render("Hello.")
    print(f"first sentence {time.monotonic() - began:.2f} s")
    began = time.monotonic()
    speech = np.concatenate([speaker.render(line) for line in LINES])
    words = len(" ".join(LINES).split())
    print(
        f"a sentence {(time.monotonic() - began) / 3:.3f} s, {words * 60 * voice.RATE / len(speech):.0f} words a minute"
    )
    player = Voice("en-gb-scotland", Path())
    word = 0.5 * soxr.resample(player.render("Objection"), voice.RATE, RATE)
    player.close()
    began = time.monotonic()
    with SoundCard(None, None) as card:
        print(f"opening {time.monotonic() - began:.2f} s")
        lists = Path("/proc/self/task").glob("*/children")
        workers = [pid for path in lists for pid in path.read_text().split()]
        print("workers' MB", [int(Path(f"/proc/{pid}/statm").read_text().split()[1]) // 256 for pid in workers])
        print("listening", load(card, [os.getpid(), *workers], 5))

        mouth, ear = Meter("mic.monitor"), Meter("spk.monitor")
        trips = []
        for _ in range(7):
            listen(card, 0.7)
            began = time.monotonic()
            say(cue("ack"))
            while np.abs(card.read(2).samples).max() < 0.01:
                pass
            card.play(cue("ack"), voice.RATE)
            listen(card, 0.3)
            trips.append(ear.first_sound(began) - mouth.first_sound(began))
        print(f"round trip, median of 7: {1000 * np.median(trips):.0f} ms")

        began = time.monotonic()
        card.play(np.full(5 * RATE, 0.1, np.float32), RATE)
        while card.playing:
            sum(range(5_000_000))  # holds the interpreter for about 100 ms
        listen(card, 2)
        played = np.concatenate([block for at, block in ear.blocks if at > began])
        print("gaps in 5 s of sound while computing:", (np.diff(np.flatnonzero(played > 0.05)) > 16).sum())
        mouth.process.kill()
        ear.process.kill()

    for milliseconds in 30, 300:
        leak = f"module-loopback source=spk.monitor sink=mic latency_msec={milliseconds} adjust_time=0"
        module = subprocess.check_output(["pactl", "load-module", *leak.split()])
        with SoundCard(None, None) as card:
            card.play(np.tile(speech, 7), voice.RATE)
            deaf_s = sum(len(block.samples) for block in listen(card, 8) if block.echo) / RATE
            through = sum(gets_through(card, word) for _ in range(TRIALS))
            print(f"leak {milliseconds} ms: deaf {deaf_s:.1f} s, {through} of {TRIALS} words got through, {card.echo}")
            print("  speaking", load(card, [os.getpid()], 3), "in this process")
        subprocess.run(["pactl", "unload-module", module.strip()], check=True)
    speaker.close()


if __name__ == "__main__":
    main()
