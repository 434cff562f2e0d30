"""A short spoken game on one core, in each voice: how soon the host answers, and the memory of all its processes.

Run it as `tests/soundcard python -m tests.benchmarks.promptness`. The runs share a home, so Piper's first has a cold
cache and its second a warm one. The times run from the end of the player's word, to the acknowledging sound and to
the host's first word.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import soundfile

from tests.benchmarks.ears.live import Meter
from tests.speech import RATE, spoken

DECK = "3H,6H,3S,6S,3D,6D,3C,6C,9H,JH"
SENTENCES = (
    "go on then give me another card",
    "I think it's time for my card now",
    "can you tell us whose turn it is",
    "let's see what the next card is",
    "come on turn the next one over for me",
)
# What is timed, and what is said. With no kind it is typed. The rule loads the decoder, and needs the most memory.
GAME = [
    *[("draw", "draw")] * 4,
    *(("sentence", words) for words in SENTENCES),
    ("draw", "draw"),
    ("", "light"),
    *(("answer", word) for word in ("night", "fight", "white", "kite", "polite", "dynamite")),
    ("", "skip"),
    ("", "draw"),
    ("rule", "nobody may say the first name of anybody else who is sitting at this table"),
]
ACK_S = 0.11  # the acknowledging sound is over by then


def family(host):
    return [host, *(pid for file in Path(f"/proc/{host}/task").glob("*/children") for pid in file.read_text().split())]


def processor_s(host):
    """Which, unlike the time on the clock, does not count other programs' turns on the core."""
    ticks = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15] for pid in family(host))
    return sum(int(each) for four in ticks for each in four) / os.sysconf("SC_CLK_TCK")


def memory(host):
    """Resident and proportional megabytes. The first counts a shared library once for each process."""
    total = [0, 0]
    for pid in family(host):
        sizes = re.findall(r"^[RP]ss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)
        total = [sum_ + int(size) / 1024 for sum_, size in zip(total, sizes or [0, 0], strict=True)]
    return total


def play(voice, home, core, mouth, speaker):
    flags = ["--players", "Anna,Ben,Charlie", "--deck", DECK, "--seed", "1", "--voice", voice, "--home", home]
    for file in Path(home).glob("games/*"):
        file.unlink()
    started, times, sizes = time.monotonic(), defaultdict(list), []
    command = ["taskset", "-c", core, sys.executable, "-m", "host", "play", *flags]
    host = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True)

    def watch():
        while host.poll() is None:
            with suppress(OSError):
                sizes.append(memory(host.pid))
            time.sleep(0.1)

    threading.Thread(target=watch).start()
    with host:
        try:
            greeted = speaker.wait_for_greeting(started, 60)
            greeting_processor_s = processor_s(host.pid)
            for kind, words in GAME:
                speaker.wait_for_quiet(0.8)
                began = time.monotonic()
                if kind:
                    soundfile.write(clip := f"{home}/said.wav", 3 * spoken(words, "rms"), RATE)
                    subprocess.run(["paplay", "-d", "mouth", "--latency-msec=30", clip], check=True)
                else:
                    print(words, file=host.stdin, flush=True)
                if (sound := speaker.wait_for_sound(began, 8)) and kind in ("draw", "sentence", "answer"):
                    word = speaker.wait_for_sound(sound + ACK_S, 8)
                    times[f"{kind}_sound_ms"].append(1000 * (sound - mouth.loud[-1]))
                    times[f"{kind}_word_ms"].append(1000 * (word - mouth.loud[-1]))
            time.sleep(1)
        finally:
            host.terminate()
    return {
        "voice": voice,
        "greeting_s": round(greeted - started, 1),
        "greeting_processor_s": round(greeting_processor_s, 1),
        **{name: {"median": round(median(each)), "worst": round(max(each))} for name, each in times.items()},
        "resident_mb": {"median": round(median(rss for rss, _ in sizes)), "peak": round(max(sizes)[0])},
        "proportional_peak_mb": round(max(pss for _, pss in sizes)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voices", default="en-us,piper,piper")
    parser.add_argument("--core", default=str(max(os.sched_getaffinity(0))))
    asked = parser.parse_args()
    for module in (
        "module-null-sink sink_name=mouth norewinds=1",
        "module-loopback source=mouth.monitor sink=mic latency_msec=30 adjust_time=0",
    ):
        subprocess.run(["pactl", "load-module", *module.split()], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["pactl", "set-default-sink", "spk"], check=True)
    meters = Meter("mouth.monitor"), Meter("spk.monitor")
    with TemporaryDirectory() as home:
        for voice in asked.voices.split(","):
            print(json.dumps(play(voice, home, asked.core, *meters)), flush=True)
    for meter in meters:
        meter.process.kill()


if __name__ == "__main__":
    main()
