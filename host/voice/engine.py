"""One running speech engine, seen from the host's side."""

import io
import json
import os
import socket
import subprocess
import sys
import threading
import wave
from contextlib import suppress
from typing import TYPE_CHECKING, TypeAlias

from host.voice import RATE
from host.voice.worker import GAVE_WAY, LARGEST_MESSAGE

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Samples: TypeAlias = "NDArray[np.float32]"
FULL_SCALE = 32767

# Seconds to start, and to render 200 characters. Shorter would kill a healthy engine on a busy Pi;
# longer leaves the table waiting when one sticks.
PATIENCE_S = {"espeak": (10.0, 2.0), "piper": (30.0, 30.0), "piper-tts": (60.0, 30.0)}
ENVIRONMENT = {
    # espeak-ng connects to the sound server even when it only renders, and would wait on a frozen one.
    "PULSE_SERVER": "unix:/dev/null",
    "OPENBLAS_NUM_THREADS": "1",
    # Fresh pages for each tensor would make a render half as slow again. The worker gives the heap back when it rests.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "MALLOC_ARENA_MAX": "1",
}


def from_pcm(data: bytes, rate: int = RATE) -> Samples:
    import numpy as np

    samples = np.frombuffer(data, "<i2").astype(np.float32) / np.float32(FULL_SCALE)
    if rate == RATE:
        return samples
    import soxr

    return np.asarray(soxr.resample(samples, rate, RATE))


class Lane:
    """One request at a time. A call raises OSError if the engine has died or does not answer in time."""

    def __init__(self, start_s: float | None = None, render_s: float | None = None) -> None:
        self._start_s, self._render_s = start_s, render_s
        self._voices: list[str] | None = None
        self._lock = threading.RLock()
        # In memory, so that a full or read-only disk does not silence the host.
        self._wav = io.FileIO(os.memfd_create("speech"), "r+")
        self._socket, self.far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self.descriptors = self.far_end.fileno(), self._wav.fileno()

    def voices(self) -> list[str]:
        with self._lock:
            if self._voices is None:
                self._voices = list(json.loads(self._answer(self._start_s)))
            return self._voices

    def render(self, text: str, speed: float) -> Samples:
        """Raises InterruptedError if it gave way."""
        with self._lock:
            self.voices()
            self._socket.send(json.dumps([text, speed]).encode())
            if self._answer(self._render_s and self._render_s * max(1, len(text) / 200)) == GAVE_WAY:
                raise InterruptedError
            self._wav.seek(0)
            data = self._wav.readall()
            self._wav.truncate(0)
        try:
            with wave.open(io.BytesIO(data)) as file:
                return from_pcm(file.readframes(file.getnframes()), file.getframerate())
        except (EOFError, wave.Error) as error:
            raise ConnectionError("the speech engine wrote no sound") from error

    def close(self) -> None:
        with self._lock:
            self._socket.close()
            self._wav.close()

    def _answer(self, patience_s: float | None) -> bytes:
        self._socket.settimeout(patience_s)
        if answer := self._socket.recv(LARGEST_MESSAGE):
            return answer
        raise ConnectionError("the speech engine ended")


class Engine:
    """Starts at once and without blocking. Its lane `ahead` has no time limit, since a busy machine starves it."""

    def __init__(self, kind: str, voice: str) -> None:
        self.kind, self.voice = kind, voice
        self.now, self.ahead = lanes = Lane(*PATIENCE_S[kind]), Lane()
        arguments = [kind, voice, *(",".join(map(str, lane.descriptors)) for lane in lanes)]
        with self.now.far_end, self.ahead.far_end:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "host.voice.worker", *arguments],
                pass_fds=[descriptor for lane in lanes for descriptor in lane.descriptors],
                stdin=subprocess.PIPE,
                bufsize=0,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | ENVIRONMENT,
                # Out of reach of the terminal's Ctrl-C. A new session would get a share of the core to itself.
                process_group=0,
            )

    def interrupt(self) -> None:
        """Has the lane `now` give way, if the engine is slow enough for that to matter."""
        assert self.process.stdin
        with suppress(OSError, ValueError):  # it has ended, or been closed
            self.process.stdin.write(b".")

    def close(self) -> None:
        with self.process:
            self.process.kill()  # which ends any render that holds a lane
        self.now.close()
        self.ahead.close()
