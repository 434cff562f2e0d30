"""What the speaker played, lined up sample for sample with what the microphone recorded."""

from collections import deque

import numpy as np

from host.audio import RATE
from host.audio.stream import Chunk, Samples

KEPT_S = 4
# Two devices have two clocks. Lining them up again disturbs the canceller, so it waits for this much drift.
SLACK_S = 0.04
# The speaker reports a block at a time, so its very newest samples may not be here yet.
MARGIN_S = 0.02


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

    def played(self, chunk: Chunk) -> None:
        start = self._speaker.count
        self._speaker.advance(chunk)
        self._played.put(np.arange(start, self._speaker.count) % len(self._played), chunk.samples)
        if chunk.samples.any():
            self._sound_ends = self._speaker.count

    def during(self, chunk: Chunk) -> Samples:
        """What went to the speaker while this chunk was recorded. Its echo comes in this chunk or later ones."""
        start = self._microphone.count
        self._microphone.advance(chunk)
        offset = round((self._microphone.origin - self._speaker.origin - MARGIN_S) * RATE)
        if self._offset is None or abs(offset - self._offset) > SLACK_S * RATE:
            self._offset = offset
        if start + self._offset >= self._sound_ends:
            return np.zeros_like(chunk.samples)
        wanted = np.arange(start, self._microphone.count) + self._offset
        known = (wanted < self._speaker.count) & (wanted >= self._speaker.count - len(self._played))
        return np.asarray(self._played.take(wanted % len(self._played)) * known)
