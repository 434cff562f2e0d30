"""One open device, seen from the host's side. Nothing here blocks."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from host.audio import RATE
from host.audio.channels import Chooser
from host.audio.devices import NO_ANSWER, OPENING_S, WORKER, Device, Role
from host.audio.patience import Patience
from host.audio.worker import HEADER, LONGEST_MESSAGE

if sys.platform == "linux":
    import fcntl
    import termios

Samples = NDArray[np.float32]

# A stream that is silent this long, with nothing holding it up, has frozen. Shorter would drop it at a hiccup.
FROZEN_S = 1.5
# A sound server can take two seconds to wake a device that it had left idle.
FIRST_BLOCK_S = 4.0
PIPE_BYTES = 1 << 18  # the speaker plays on for over a second even if the host stalls
FULL_SCALE = 32768


@dataclass(frozen=True)
class Chunk:
    """What was recorded or played, at the ear's rate."""

    samples: Samples
    ends: float  # on the monotonic clock


class Stream:
    def __init__(self, role: Role, name: str | None, last: str = "") -> None:
        """`last` is the address that this role had before."""
        self.problem: str | None = None  # once set, the stream is over
        self.flowing = False
        self.device: Device | None = None  # once it is open
        self.rate = 0
        self.overruns = 0  # times that recorded sound was lost on its way here
        self._channels = 1
        self._chooser: Chooser
        self._resampler: soxr.ResampleStream | None = None
        self._next_block = 0
        self._unsent = bytearray()
        # The pipe is the speaker's queue. Holding its reading end too lets `drop` empty it at once.
        self._tap, self._pipe = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        with contextlib.suppress(PermissionError):  # over the user's quota, and the default size will do
            fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        self.socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self.socket.setblocking(False)
        with theirs:
            inherited = [theirs.fileno(), self._tap] if role == "speaker" else [theirs.fileno()]
            self.process = subprocess.Popen(
                [*WORKER, role, name or "", last, *map(str, inherited)],
                pass_fds=inherited,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # out of reach of the terminal's Ctrl-C
            )
        self._patience = Patience(self.process.pid, OPENING_S, time.monotonic())

    def receive(self, host_silent: bool) -> list[Chunk]:
        """What has come since the last call. It also keeps the speaker fed, and notices the stream's end."""
        chunks = []
        while not self.problem:
            overdue = self._patience.spent(time.monotonic())
            try:
                message = self.socket.recv(LONGEST_MESSAGE)
            except BlockingIOError:
                if overdue:
                    self.problem = NO_ANSWER
                break
            if not message:
                self.problem = NO_ANSWER
            elif message.startswith(b"{"):
                self._note(json.loads(message))
            else:
                chunks.append(self._decode(message, host_silent))
        self._feed()
        return chunks

    def queue(self, samples: Samples) -> None:
        """Takes samples at the device's own rate."""
        whole = np.clip(np.rint(samples * FULL_SCALE), -FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
        self._unsent += whole.repeat(self._channels).tobytes()
        self._feed()

    def drop(self) -> None:
        self._unsent.clear()
        with contextlib.suppress(BlockingIOError):
            os.read(self._tap, PIPE_BYTES)

    @property
    def queued_s(self) -> float:
        piped = int.from_bytes(fcntl.ioctl(self._tap, termios.FIONREAD, bytes(4)), sys.byteorder)
        return (piped + len(self._unsent)) / (2 * self._channels * self.rate)

    def close(self) -> None:
        self.process.kill()
        # A process inside a dead USB driver cannot even be killed.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(0.2)
        self.socket.close()
        os.close(self._tap)
        os.close(self._pipe)

    def _note(self, fields: dict[str, Any]) -> None:
        if "problem" in fields:
            self.problem = fields["problem"]
            return
        self.device, self.rate, self._channels = Device(**fields["device"]), fields["rate"], fields["channels"]
        self._chooser = Chooser(self._channels, self.rate)
        if self.rate != RATE:
            # "LQ" would be 10 ms quicker, but dulls the band where "s" and "f" differ.
            self._resampler = soxr.ResampleStream(self.rate, RATE, 1, quality="MQ")
        self._patience.renew(FIRST_BLOCK_S)

    def _decode(self, message: bytes, host_silent: bool) -> Chunk:
        self._patience.renew(FROZEN_S)
        _, at, number, self.overruns = HEADER.unpack_from(message)
        samples = np.frombuffer(message, np.int16, offset=HEADER.size) * np.float32(1 / FULL_SCALE)
        samples = self._chooser.take(samples.reshape(-1, self._channels), host_silent)
        if self.flowing and (missed := number - self._next_block):
            samples = np.pad(samples, (min(missed * len(samples), round(FROZEN_S * self.rate)), 0))
        self.flowing, self._next_block = True, number + 1
        if not self._resampler:
            return Chunk(samples, at)
        return Chunk(self._resampler.resample_chunk(samples), at - self._resampler.delay() / RATE)

    def _feed(self) -> None:
        if self._unsent:
            with contextlib.suppress(BlockingIOError):
                del self._unsent[: os.write(self._pipe, self._unsent)]
