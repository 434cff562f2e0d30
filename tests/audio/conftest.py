import os
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from shutil import which

import numpy as np
import onnxruntime
import pytest
import soxr

from host import voice
from host.audio import RATE
from host.voice.speech import Voice
from tests.host_voices import HOST_VOICES, MODELS

LINES = [
    "Welcome to Kings Cup.",
    "Put the cup in the middle.",
    "The youngest draws first, and play passes to the left.",
    "Say rules to agree them.",
    "Ace is waterfall, and everyone drinks.",
    "Four is floor: the last to touch it drinks.",
    "Say stop, or draw, whenever you like.",
    "Ten is categories.",
]


def spoken(name, lines, rate=RATE):
    speaker = Voice(name, MODELS, insist=True)
    samples = np.concatenate([speaker.render(line) for line in lines])
    speaker.close()
    return soxr.resample(samples, voice.RATE, rate)


@pytest.fixture(scope="session", params=HOST_VOICES)
def speech(request):
    """A quarter of a minute of the host."""
    return spoken(request.param, LINES)


@pytest.fixture(scope="session", params=HOST_VOICES)
def speech_48k(request):
    """The same, as a sound card gets it."""
    return spoken(request.param, LINES, 3 * RATE)


@pytest.fixture(scope="session")
def word():
    """A player, 6 dB softer than the host."""
    return 0.5 * spoken("en-gb-scotland", ["Objection"])


@pytest.fixture(scope="session")
def speech_s():
    """How many seconds of these samples Silero takes for speech."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession((resources.files("host.ear") / "data/silero_vad.onnx").read_bytes(), options)

    def measure(samples):
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, (64, 512)), 576)[::512]
        state = np.zeros((1, 1, 128), np.float32)
        chances = model.run(None, {"input": windows.astype(np.float32), "h": state, "c": state})[0]
        return (chances > 0.5).sum() * 512 / RATE

    return measure


class SoundServer:
    """A PulseAudio of our own. Its speaker is "out", and whatever is played to "room" reaches its microphone."""

    def __init__(self, folder):
        self.folder = folder
        self.process = None

    def start(self):
        modules = [f"module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1"]
        modules += [self.sink("out", "Speaker"), self.sink("room", "Table")]
        flags = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--realtime=no"]
        self.process = subprocess.Popen(
            ["pulseaudio", *flags, *(f"--load={module}" for module in modules)],
            env=os.environ | {"HOME": self.folder, "XDG_CONFIG_HOME": self.folder},
            stderr=subprocess.DEVNULL,
        )
        self.insist("set-default-source room.monitor")
        self.control("set-default-sink out")

    def kill(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()

    @staticmethod
    def sink(name, description, channels=1):
        properties = f"sink_properties=device.description={description}"
        return f"module-null-sink sink_name={name} {properties} rate=48000 channels={channels} norewinds=1"

    @staticmethod
    def control(command):
        return subprocess.run(["pactl", *command.split()], check=True, capture_output=True, text=True).stdout

    @staticmethod
    def insist(command):
        deadline = time.monotonic() + 20
        while subprocess.run(["pactl", *command.split()], capture_output=True).returncode:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def unplug(self, name):
        modules = self.control("list short modules").splitlines()
        self.control("unload-module " + next(line.split()[0] for line in modules if f"sink_name={name} " in line))

    def leak(self, milliseconds):
        self.control(
            f"load-module module-loopback source=out.monitor sink=room latency_msec={milliseconds} adjust_time=0"
        )

    def say(self, samples, into="room"):
        """Several channels have a row for each moment, and go to the sink's own in order."""
        path = Path(self.folder, "said.raw")
        path.write_bytes(samples.astype("<f4").tobytes())
        shape = ["--raw", f"--rate={RATE}", f"--channels={samples[0].size}", "--format=float32le"]
        shape += ["--no-remap"] if samples.ndim > 1 else []
        return subprocess.Popen(["pacat", "-d", into, "--latency-msec=100", *shape, path])


class PipeWire(SoundServer):
    """PipeWire and WirePlumber, as on Raspberry Pi OS. Its microphone is a true source, which hears "room"."""

    def start(self):
        # WirePlumber 0.4 and 0.5 each read one of these, and so leave the machine's own devices alone.
        kinds = "alsa", "v4l2", "libcamera"
        settings = {
            "main.lua.d/51-test.lua": "".join(f"{kind}_monitor.enabled = false\n" for kind in kinds),
            "main.lua.d/52-test.lua": 'default_access.properties["enable-flatpak-portal"] = false',
            "bluetooth.lua.d/90-enable-all.lua": "",
            "wireplumber.conf.d/test.conf": "wireplumber.profiles.main = { hardware.audio = disabled "
            "hardware.bluetooth = disabled hardware.video-capture = disabled }",
        }
        for name, text in settings.items():
            (file := Path(self.folder, "wireplumber", name)).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        env = os.environ | dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"], self.folder)
        self.processes = []
        for program in "pipewire", "pipewire-pulse", "wireplumber":
            self.processes.append(subprocess.Popen([program], env=env, stderr=subprocess.DEVNULL))
            deadline = time.monotonic() + 20
            while not Path(self.folder, "pipewire-0").exists():
                assert time.monotonic() < deadline
                time.sleep(0.05)
        self.insist("load-module " + self.sink("out", "Speaker"))
        self.control("load-module " + self.sink("room", "Table"))
        self.insist("set-default-sink out")
        self.plug_microphone()

    def kill(self):
        for process in self.processes:
            process.kill()
            process.wait()
        Path(self.folder, "pipewire-0").unlink(missing_ok=True)  # or `start` would not wait for the new one

    def plug_microphone(self):
        self._microphone = self.control("load-module module-remap-source source_name=mic master=room.monitor")
        self.insist("set-default-source mic")

    def unplug_microphone(self):
        self.control(f"unload-module {self._microphone}")


@contextmanager
def running(kind, socket, monkeypatch):
    # Not tmp_path: a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/{socket}")
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        server = kind(folder)
        try:
            server.start()
            yield server
        finally:
            server.kill()


@pytest.fixture
def server(monkeypatch):
    if not which("pulseaudio"):
        pytest.skip("needs pulseaudio")
    with running(SoundServer, "socket", monkeypatch) as server:
        yield server


@pytest.fixture
def pipewire(monkeypatch):
    if not all(map(which, ["pipewire-pulse", "wireplumber", "pactl"])):
        pytest.skip("needs pipewire-pulse and wireplumber")
    with running(PipeWire, "pulse/native", monkeypatch) as server:
        yield server
