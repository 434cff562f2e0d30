"""What the speaker played, lined up sample for sample with what the microphone recorded."""

from collections import deque

import numpy as np

from host.audio import RATE
from host.audio.stream import Chunk, Samples

KEPT_S = 4
# Two devices have two clocks. Lining them up again disturbs the canceller, so it waits for this much drift.
SLACK_S = 0.03
IDLE_S = 0.1  # of silence, after which a speaker with nothing queued is taken to be silent still


class Clock:
    """When a stream's first sample was due, judged by its most punctual recent chunk."""

    def __init__(self) -> None:
        self.count = 0
        self._origins: deque[float] = deque(maxlen=50)

    def advance(self, chunk: Chunk) -> None:
        self.count += len(chunk.samples)
        self._origins.append(chunk.ends - self.count / RATE)

    @property
    def origin(self) -> float:
        return min(self._origins, default=0.0)


class Reference:
    def __init__(self) -> None:
        self._speaker, self._microphone = Clock(), Clock()
        self._played = np.zeros(KEPT_S * RATE, np.float32)  # a ring
        self._offset: int | None = None
        self._sound_ends = 0
        self._waiting: Samples = np.zeros(0, np.float32)

    def played(self, chunk: Chunk) -> None:
        start = self._speaker.count
        self._speaker.advance(chunk)
        self._played.put(np.arange(start, self._speaker.count) % len(self._played), chunk.samples)
        if chunk.samples.any():
            self._sound_ends = self._speaker.count

    def recorded(self, chunk: Chunk) -> None:
        self._microphone.advance(chunk)
        self._waiting = np.concatenate([self._waiting, chunk.samples])

    def take(self, queued: bool) -> tuple[Samples, Samples]:
        """What was recorded, and what went to the speaker meanwhile, as far as both are known."""
        offset = round((self._microphone.origin - self._speaker.origin) * RATE)
        if self._offset is None or abs(offset - self._offset) > SLACK_S * RATE:
            self._offset = offset
        start = self._microphone.count - len(self._waiting) + self._offset
        idle = not queued and self._speaker.count - self._sound_ends > IDLE_S * RATE
        known = len(self._waiting) if idle else max(0, self._speaker.count - start)
        heard, self._waiting = self._waiting[:known], self._waiting[known:]
        if start >= self._sound_ends:
            return heard, np.zeros_like(heard)
        wanted = np.arange(start, start + len(heard))
        kept = (wanted < self._speaker.count) & (wanted >= max(0, self._speaker.count - len(self._played)))
        return heard, self._played[wanted % len(self._played)] * kept
