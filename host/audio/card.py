"""The microphone and the speaker as one card, which reconnects by itself and never blocks its caller."""

import select
import threading
import time
from collections import deque
from typing import Self

import numpy as np
import soxr

from host.audio.devices import Role
from host.audio.echo import Block, Echo, EchoGuard
from host.audio.mute import MuteWatch
from host.audio.patience import POLL_S
from host.audio.reference import Reference
from host.audio.stream import Samples, Stream
from host.errors import Problem

__all__ = ["Block", "Echo", "SoundCard"]

RETRY_S = 1.0  # each try starts a process, which is a fair part of a second on a Pi
MOST_BLOCKS = 500  # ten seconds or more; a reader that is further behind loses the oldest


class SoundCard:
    """With `wait`, a missing device is news ("lost") and not a Problem. Without `settle`, call that before use."""

    def __init__(
        self, microphone: str | None = None, speaker: str | None = None, wait: bool = False, settle: bool = True
    ) -> None:
        self._wait = wait
        self.names: dict[Role, str | None] = {"speaker": speaker, "microphone": microphone}
        self._changes: deque[tuple[Role, str | None]] = deque()  # of those names, until its own thread makes them
        self._streams: dict[Role, Stream] = {}
        self._addresses: dict[Role, str] = {"speaker": "", "microphone": ""}  # as last opened
        self._speakerphone: str | None = None  # the open microphone's address, if it is to be the speaker too
        self._retry_at: dict[Role, float] = {"speaker": 0.0, "microphone": 0.0}
        self._lock = threading.Lock()  # over the streams
        self._blocks: deque[tuple[Block, float]] = deque(maxlen=MOST_BLOCKS)  # and when each could have been read
        self._arrived = threading.Condition()
        self._news: deque[str] = deque(maxlen=100)
        self._reference, self._guard = Reference(), EchoGuard()
        self._mute = MuteWatch()
        self._lost = self._half_duplex = self._closed = self._overflowing = self._woken = False
        self._recorded_at = 0.0
        self.overruns = 0  # times that some of the microphone's sound was lost, because the machine was too busy
        self.lag_s = 0.0  # for which the last block that was read had been kept waiting
        self.problem: str | None = None  # what to do about a card that is lost
        self._settled = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sound card", daemon=True)
        self._thread.start()
        if settle:
            self.settle()

    def settle(self) -> None:
        """Returns once both devices are open."""
        try:
            self._settled.wait()
            if self.problem and not self._wait:
                raise Problem(self.problem)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, timeout: float) -> Block | None:
        """The next microphone block, or None if none came in time or before `wake`. None come from a lost card."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._blocks or self._woken, timeout)
            self._woken = False
            if not self._blocks:
                return None
            block, due = self._blocks.popleft()
        self.lag_s = time.monotonic() - due
        return block

    def use(self, role: Role, name: str | None) -> None:
        """From any thread: opens that device in place of the present one. With no name, the likeliest there now is."""
        self._changes.append((role, name))

    def wake(self) -> None:
        """From any thread: the reader has something else to do."""
        with self._arrived:
            self._woken = True
            self._arrived.notify()

    def play(self, samples: Samples, rate: int) -> None:
        """Queues mono samples. They are dropped if there is no speaker: old news is worse than none."""
        speaker = self._flowing("speaker")
        if not speaker or not len(samples):
            return
        samples = np.nan_to_num(np.asarray(samples, np.float32), posinf=1, neginf=-1)
        if rate != speaker.rate:
            samples = soxr.resample(samples, rate, speaker.rate)
        with self._lock:
            if speaker is self._flowing("speaker"):
                speaker.queue(samples)

    def stop(self) -> None:
        with self._lock:
            if speaker := self._flowing("speaker"):
                speaker.drop()

    @property
    def queued_s(self) -> float:
        with self._lock:
            speaker = self._flowing("speaker")
            return speaker.queued_s if speaker else 0.0

    @property
    def playing(self) -> bool:
        return self.queued_s > 0

    @property
    def muted(self) -> bool:
        """Whether the microphone's zeros mean that it is off, and not that the room is quiet."""
        return self._mute.muted

    @property
    def echo(self) -> Echo:
        return self._guard.measured

    @property
    def devices(self) -> dict[Role, str]:
        """The names of the devices that are working."""
        return {role: stream.device.name for role in self.names if (stream := self._flowing(role)) and stream.device}

    def news(self) -> list[str]:
        """What has happened since the last call: "lost", "back", "mute" or "half-duplex"."""
        return [self._news.popleft() for _ in range(len(self._news))]

    def close(self) -> None:
        self._closed = True
        self._thread.join()

    def _flowing(self, role: Role) -> Stream | None:
        stream = self._streams.get(role)
        return stream if stream and stream.flowing else None

    def _run(self) -> None:
        try:
            while not self._closed:
                self._step()
        finally:
            for role in list(self._streams):
                self._shut(role)
            self._settled.set()

    def _step(self) -> None:
        while self._changes:
            self._change(*self._changes.popleft())
        self._open()
        # The microphone sets the pace, and the speaker is seen to on the way.
        pace = self._streams.get("microphone") or self._streams.get("speaker")
        select.select([pace.socket] if pace else [], [], [], POLL_S)
        queued = self.playing
        silent = not queued and self._guard.quiet
        microphone = self._streams.get("microphone")
        counted = microphone.overruns if microphone else 0
        with self._lock:
            chunks = {role: stream.receive(silent) for role, stream in reversed(self._streams.items())}
        self.overruns += microphone.overruns - counted if microphone else 0
        for role, stream in list(self._streams.items()):
            if stream.problem:
                self._shut(role)
                self._fail(role, stream.problem)
            elif stream.device:
                self._addresses[role] = stream.device.address
        self._follow_microphone()
        if not (self._flowing("microphone") and self._flowing("speaker")):
            return
        if self._lost:
            self._lost, self.problem = False, None
            self._reference, self._guard = Reference(), EchoGuard()  # they may be other devices
            self._news.append("back")
        self._settled.set()
        for chunk in chunks["speaker"]:
            self._reference.played(chunk)
        for chunk in chunks["microphone"]:
            self._reference.recorded(chunk)
        if chunks["microphone"]:
            self._recorded_at = chunks["microphone"][0].ends
        self._hear(*self._reference.take(queued))

    def _change(self, role: Role, name: str | None) -> None:
        self.names[role], self._speakerphone, self._lost = name, None, True  # so that it is "back", and learns its echo
        if role in self._streams:
            self._shut(role)

    def _follow_microphone(self) -> None:
        """The speaker opens first, so it is on the wrong card if a speakerphone came later, or was named."""
        microphone, speaker = (
            stream.device if (stream := self._streams.get(role)) else None for role in ("microphone", "speaker")
        )
        if not microphone or self.names["speaker"] or (speaker and speaker.chosen):
            self._speakerphone = None
        # A card whose speaker is open is listed as if it had none.
        elif speaker and speaker.address == microphone.address:
            self._speakerphone = microphone.address
        elif speaker and microphone.speakerphone and not self._speakerphone:
            self._speakerphone = microphone.address
            self._shut("speaker")

    def _open(self) -> None:
        for role, name in self.names.items():
            if role not in self._streams and time.monotonic() >= self._retry_at[role]:
                try:
                    self._streams[role] = Stream(role, name or self._speakerphone, self._addresses[role])
                except OSError as error:
                    self._fail(role, f"Sound cannot start ({error.strerror}): close other programs and try again.")
            # One at a time, since PortAudio probes a card by opening it, and misses one that is being probed.
            if role not in self._streams or not self._streams[role].rate:
                return

    def _shut(self, role: Role) -> None:
        with self._lock:
            stream = self._streams.pop(role)
        stream.close()

    def _fail(self, role: Role, problem: str) -> None:
        self._retry_at[role] = time.monotonic() + RETRY_S
        self.problem = problem
        if not self._lost:
            self._lost = True
            self._news.append("lost")
        self._settled.set()

    def _hear(self, heard: Samples, played: Samples) -> None:
        if self._mute.take(heard):
            self._news.append("mute")
        blocks = self._guard.process(heard, played)
        if self._guard.hopeless and not self._half_duplex:
            self._half_duplex = True  # said once in an evening
            self._news.append("half-duplex")
        if blocks:
            with self._arrived:
                overflowing = len(self._blocks) + len(blocks) > MOST_BLOCKS
                self.overruns += overflowing and not self._overflowing
                self._overflowing = overflowing
                self._blocks.extend((block, self._recorded_at) for block in blocks)
                self._arrived.notify()
