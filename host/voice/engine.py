"""One running speech engine, seen from the host's side."""

import io
import json
import os
import socket
import subprocess
import sys

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from host.voice import RATE
from host.voice.worker import LARGEST_MESSAGE

# Seconds to start, and to render 200 characters. Shorter would kill a healthy engine on a busy Pi;
# longer leaves the table waiting when one sticks.
PATIENCE_S = {"espeak": (10.0, 2.0), "piper": (60.0, 30.0)}


class Engine:
    """Starts at once and without blocking. A call raises OSError if the engine has died or does not answer in time."""

    def __init__(self, kind: str, voice: str) -> None:
        self._start_s, self._render_s = PATIENCE_S[kind]
        self._voices: list[str] | None = None
        # In memory, so that a full or read-only disk does not silence the host.
        self._wav = io.FileIO(os.memfd_create("speech"), "r+")
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            inherited = (theirs.fileno(), self._wav.fileno())
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "host.voice.worker", *map(str, inherited), kind, voice],
                pass_fds=inherited,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                # espeak-ng connects to the sound server even when it only renders, and would wait on a frozen one.
                env=os.environ | {"PULSE_SERVER": "unix:/dev/null"},
                start_new_session=True,  # out of reach of the terminal's Ctrl-C
            )

    def voices(self) -> list[str]:
        if self._voices is None:
            self._voices = list(json.loads(self._answer(self._start_s)))
        return self._voices

    def render(self, text: str, speed: float) -> NDArray[np.float32]:
        self.voices()
        self._wav.truncate(0)
        self._socket.send(json.dumps([text, speed]).encode())
        self._answer(self._render_s * max(1, len(text) / 200))
        self._wav.seek(0)
        samples, rate = soundfile.read(io.BytesIO(self._wav.readall()), dtype="float32")
        return np.asarray(samples if rate == RATE else soxr.resample(samples, rate, RATE))

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self._socket.close()
        self._wav.close()

    def _answer(self, patience_s: float) -> bytes:
        self._socket.settimeout(patience_s)
        if answer := self._socket.recv(LARGEST_MESSAGE):
            return answer
        raise ConnectionError("the speech engine ended")
