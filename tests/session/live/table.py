"""The real command at a virtual sound card, and players who follow the game and speak to it."""

import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from shutil import which

import numpy as np
import soundfile

from host.game.view import view
from host.journal import Journal
from tests.speech import RATE, SOUNDCARD

COMMAND = [sys.executable, "-m", "host"]
VOICES = ("slt", "rms", "awb")
PATIENCE_S = 60  # for what must happen, on a slow and busy machine
IGNORED_S = 4  # before a player repeats a word
AUDIBLE = 300


def available():
    return which("pulseaudio") and which("flite")


def happens(condition, within_s):
    deadline = time.monotonic() + within_s
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.03)
    return True


def until(condition):
    assert happens(condition, PATIENCE_S)


def members(variable):
    """The living processes that have this in their environment."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if variable.encode() in (folder / "environ").read_bytes().split(b"\0"):
                found.append(int(folder.name))
    return found


def favour(pid):
    """A real sound server has a high priority. Without it, a busy machine leaves gaps in the sound."""
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, int(thread.name), -15)


class VirtualCard:
    def __init__(self, folder):
        self.folder = folder
        self.sounded = 0.0  # when the speaker was last audible
        self.audible_s = 0.0  # in all
        hold = 'echo "$SOUNDCARD_PID $PULSE_SERVER $XDG_RUNTIME_DIR"; read'
        self._holder = subprocess.Popen(
            [SOUNDCARD, "bash", "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        pid, server, runtime = self._holder.stdout.readline().split()
        self._pid = int(pid)
        self._command = Path(f"/proc/{pid}/cmdline").read_text().split("\0")[:-1]
        self.env = os.environ | {
            "PULSE_SERVER": server,
            "XDG_RUNTIME_DIR": runtime,
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }
        self._children = []
        favour(self._pid)
        self._watch()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.thaw()
        for child in self._children:
            child.kill()
            child.wait()
        self._holder.communicate("\n")

    def control(self, command):
        return subprocess.check_output(["pactl", *command.split()], env=self.env, text=True)

    def freeze(self):
        os.kill(self._pid, signal.SIGSTOP)

    def thaw(self):
        if self._pid:
            os.kill(self._pid, signal.SIGCONT)

    def kill(self):
        os.kill(self._pid, signal.SIGKILL)
        self._pid = None

    def restart(self):
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), self.env["XDG_RUNTIME_DIR"])
        self._children.append(subprocess.Popen(self._command, env=self.env | home, stderr=subprocess.DEVNULL))
        self._pid = self._children[-1].pid
        choose = ["pactl", "set-default-source", "mic.monitor"]
        until(lambda: not subprocess.run(choose, env=self.env, capture_output=True).returncode)
        self.control("set-default-sink spk")
        favour(self._pid)
        self._watch()

    def unplug_microphone(self):
        modules = self.control("list short modules").splitlines()
        self.control("unload-module " + next(line.split()[0] for line in modules if "sink_name=mic " in line))

    def plug_microphone(self):
        self.control("load-module module-null-sink sink_name=mic rate=48000 channels=1 norewinds=1")
        self.control("set-default-source mic.monitor")
        self._meter.kill()  # the server has moved it along with the default
        self._watch()

    def leak(self, milliseconds):
        self.control(
            f"load-module module-loopback source=spk.monitor sink=mic latency_msec={milliseconds} adjust_time=0"
        )

    def leak_adrift(self):
        """As from a Bluetooth speaker, whose clock is not the microphone's."""
        shape = ["--channels=1", "--format=s16le", "--latency-msec=100"]
        source = subprocess.Popen(
            ["parec", "-d", "spk.monitor", "--rate=16000", *shape], env=self.env, stdout=subprocess.PIPE
        )
        with source.stdout:
            sink = subprocess.Popen(["pacat", "-d", "mic", "--rate=15985", *shape], env=self.env, stdin=source.stdout)
        self._children += [source, sink]
        favour(source.pid)
        favour(sink.pid)

    def say(self, words, voice):
        file = self.folder / f"{voice} {words}.wav"
        if not file.exists():
            subprocess.run(["flite", "-voice", voice, "-t", words, "-o", file], check=True)
        subprocess.run(["paplay", "-d", "mic", "--latency-msec=100", file], env=self.env, check=True)

    def keep_talking(self, samples):
        file = self.folder / "talk.wav"
        soundfile.write(file, samples, RATE)
        self._children.append(subprocess.Popen(["paplay", "-d", "mic", file], env=self.env))
        return self._children[-1]

    def wait_for_quiet(self, seconds=0.6):
        until(lambda: time.monotonic() > self.sounded + seconds)

    def _watch(self):
        shape = ["--rate=16000", "--channels=1", "--format=s16le", "--latency-msec=50"]
        self._meter = meter = subprocess.Popen(
            ["parec", "-d", "spk.monitor", *shape], env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._children.append(meter)

        def watch():
            with meter.stdout:
                while len(block := meter.stdout.read(1600)) == 1600:
                    if np.frombuffer(block, "<i2").max() > AUDIBLE:
                        self.sounded, self.audible_s = time.monotonic(), self.audible_s + 0.05

        threading.Thread(target=watch, daemon=True).start()


class Host:
    def __init__(self, card, home, *flags, command=(*COMMAND, "play"), env=None, **pipes):
        self.card, self.home = card, home
        self.text = ""  # both outputs so far
        self.mark = f"LIVE_TEST_HOST={home}:{time.monotonic()}"  # its workers inherit this
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | pipes
        env = card.env | dict([self.mark.split("=", 1)]) | (env or {})
        self.process = subprocess.Popen([*command, "--home", home, *flags], env=env, text=True, **pipes)
        self._voices = itertools.cycle(VOICES)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def state(self):
        """As it is on disk, which is never behind what was announced."""
        game = Journal(self.home).load()
        return view(game.state) if game else {}

    def wait_for(self, words, times=1):
        until(lambda: self.text.count(words) >= times or self.process.poll() is not None)
        assert happens(lambda: self.text.count(words) >= times, 1), words

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def say(self, words, over=False):
        """Once. Gives whether the host took it for anything."""
        if not over:
            self.card.wait_for_quiet()
        before = len(self.text)
        self.card.say(words, next(self._voices))
        answered = happens(lambda: "> " in self.text[before:], IGNORED_S)
        if answered and not over:
            since = time.monotonic()
            happens(lambda: self.card.sounded > since, 1)
        return answered

    def insist(self, words, done, over=False):
        """Says it until that is so, and answers the questions on the way as an honest player would."""
        for _ in range(12):
            if done(state := self.state):
                return
            question = state.get("question")
            if question and question["kind"] == "said":
                self.say("yes" if question["text"].lower() in words.lower() else "no", over)
            elif question and question["kind"] in ("answered", "repeat") and words == "undo":
                self.say("no", over)
            elif question and question["kind"] in ("rhymes", "rhymes-with", "answered", "fits", "alike"):
                self.say("yes", over)
            else:
                self.say(words, over)
        assert done(self.state), words

    def draw(self, over=False):
        left = self.state["cards_left"]
        self.insist("draw", lambda state: state["cards_left"] < left, over)

    def ended(self):
        """The exit status, once the host and all of its workers have gone."""
        status = self.process.wait(PATIENCE_S)
        until(lambda: not members(self.mark))
        self._reader.join()
        return status

    def close(self):
        self.process.kill()
        self.ended()
        if self.process.stdin:
            with suppress(BrokenPipeError):
                self.process.stdin.close()

    def _read(self):
        with self.process.stdout or self.process.stderr or open(os.devnull) as output:  # noqa: PTH123
            for line in output:
                self.text += line
