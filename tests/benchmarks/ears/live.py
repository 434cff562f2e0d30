"""Plays "draw" into the virtual microphone and times the host's first sound from the speaker.

Run it as `tests/soundcard python -m tests.benchmarks.ears.live SPEECH`.
The time runs from the end of the word, and includes the virtual
card's own delay. With --echo the speaker leaks into the microphone: the host must still draw
exactly one card for each "draw", and none while it reads the rules.
"""

import argparse
import json
import shlex
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import soundfile

from tests.benchmarks.ears.rooms import RATE, active_rms

BLOCK = 160  # 10 ms
AUDIBLE = 300  # of 32,767
CHIME_S = 0.2


class Meter:
    """When a device was last, and first, audible."""

    def __init__(self, device: str) -> None:
        self.loud: list[float] = []
        self.process = subprocess.Popen(
            ["parec", "-d", device, "--rate=16000", "--channels=1", "--format=s16le", "--latency-msec=10"],
            stdout=subprocess.PIPE,
        )
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        assert self.process.stdout
        while len(block := self.process.stdout.read(2 * BLOCK)) == 2 * BLOCK:
            if np.abs(np.frombuffer(block, "<i2").astype(int)).max() > AUDIBLE:
                self.loud.append(time.monotonic())

    def wait_for_sound(self, since: float, limit_s: float) -> float | None:
        while time.monotonic() < since + limit_s:
            if self.loud and self.loud[-1] > since:
                return next(at for at in self.loud if at > since)
            time.sleep(0.01)
        return None

    def wait_for_greeting(self, since: float, limit_s: float) -> float | None:
        """The host's first word, which follows its chime."""
        chime = self.wait_for_sound(since, limit_s)
        return chime and self.wait_for_sound(chime + CHIME_S, limit_s)

    def wait_for_quiet(self, quiet_s: float = 1.5, limit_s: float = 90) -> None:
        deadline = time.monotonic() + limit_s
        while time.monotonic() < min(self.loud[-1] + quiet_s, deadline):
            time.sleep(0.05)


def start_talk(speech: Path, calls: list[Path], folder: Path) -> subprocess.Popen:
    level = statistics.mean(active_rms(soundfile.read(call)[0]) for call in calls) * 10 ** (-8 / 20)
    turns = [soundfile.read(path)[0] for path in sorted(speech.glob("conversation/*"))]
    soundfile.write(folder / "talk.wav", np.concatenate([each * level / active_rms(each) for each in turns * 2]), RATE)
    return subprocess.Popen(["paplay", "-d", "mic", folder / "talk.wav"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="kings-cup")
    parser.add_argument("--echo", action="store_true")
    parser.add_argument("--talk", action="store_true", help="with talk running under the players, 8 dB softer")
    parser.add_argument("speech", type=Path, help="the folder of recordings")
    options = parser.parse_args()
    draws = sorted(options.speech.glob("synthetic/draw-*.flac"))[:6]
    rules = sorted(options.speech.glob("synthetic/rules-*.flac"))[0]
    for module in [
        "module-null-sink sink_name=mouth norewinds=1",
        "module-loopback source=mouth.monitor sink=mic latency_msec=30 adjust_time=0",
        *["module-loopback source=spk.monitor sink=mic latency_msec=30 adjust_time=0"] * options.echo,
    ]:
        subprocess.run(["pactl", "load-module", *module.split()], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["pactl", "set-default-sink", "spk"], check=True)
    mouth, speaker = Meter("mouth.monitor"), Meter("spk.monitor")

    def say(clip: Path) -> float | None:
        began = time.monotonic()
        subprocess.run(["paplay", "-d", "mouth", "--latency-msec=30", clip], check=True)
        answered = speaker.wait_for_sound(began, 8)
        speaker.wait_for_quiet()
        return answered and 1000 * (answered - mouth.loud[-1])

    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output, ExitStack() as stack:
        started = time.monotonic()
        flags = ["--json", "--players", "Ann,Ben,Cy", "--deck", "3H,6H,3S,6S,3D,6D,3C,6C", "--home", home]
        host = subprocess.Popen([*shlex.split(options.host), "play", *flags], stdin=subprocess.DEVNULL, stdout=output)
        try:
            greeted = speaker.wait_for_greeting(started, 60)
            if greeted is None:
                raise SystemExit("the host made no sound in 60 s")
            speaker.wait_for_quiet()
            if options.talk:
                talk = start_talk(options.speech, draws, Path(home))
                stack.callback(talk.kill)
                time.sleep(3)
            replies = [ms for clip in draws if (ms := say(clip)) is not None]
            began = time.monotonic()
            rules_s = say(rules) and speaker.loud[-1] - began
        finally:
            host.send_signal(signal.SIGTERM)
            host.wait(10)
            mouth.process.kill()
            speaker.process.kill()
        output.seek(0)
        state = json.loads(output.read().splitlines()[-1])["state"]
    print(
        json.dumps(
            {
                "start_s": round(greeted - started, 1),
                "draws_said": len(draws),
                "cards_drawn": 52 - state["cards_left"],
                "rules_read_s": rules_s and round(rules_s),
                "reply_median_ms": round(statistics.median(replies)) if replies else None,
            }
        )
    )


if __name__ == "__main__":
    main()
