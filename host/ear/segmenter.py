"""Cuts a stream of frames into utterances, and keeps an eye on the room's noise."""

from collections import deque
from dataclasses import dataclass
from math import log10

import numpy as np

from host.ear.detector import FRAME_S
from host.ear.protocol import Samples
from host.tuning import Segments

# All in frames of 32 ms.
LAG = 4  # the detector may report a sound this long after its power rose
LEAD_IN = 10  # kept before the onset
TAIL = 5  # kept after the end. Scoring starts here, so that it is done when the closing silence is
LOUDEST = 5  # an utterance's level is that of its loudest frames, however much noise is cut out with it
SHORTEST = 2
LONGEST = 500  # past 16 s it is a story or a song, and no more of it is stored
NOISE_FRAMES = 96
LULL_FRAMES = 24  # even running talk has a lull this often
SILENT_POWER = 1e-10


@dataclass(frozen=True, eq=False)
class Utterance:
    samples: Samples
    seconds: float
    level_db: float
    noise_db: float
    pause_s: float
    call: float | None = None
    talk_s: float = 0
    raised_db: float = 0
    glimpse: bool = False  # a call that seems to have ended, and will be given again once it surely has


def decibels(power: float) -> float:
    return 10 * log10(max(power, SILENT_POWER))


def level_of(powers: list[float]) -> float:
    return decibels(sum(sorted(powers)[-LOUDEST:]) / LOUDEST)


class Segmenter:
    def __init__(self) -> None:
        self.pending: Utterance | None = None  # has fallen silent, but may yet go on
        self._frames: list[Samples] = []
        self._powers: list[float] = []
        self._background: deque[float] = deque(maxlen=NOISE_FRAMES)
        self._latest: deque[float] = deque(maxlen=LULL_FRAMES)
        self._noise = self._peak = 0.0
        self._spoken = 0  # frames from the onset to the last that held speech
        self.silent = 1000  # frames since then
        self._pause = 0

    @property
    def speaking(self) -> bool:
        return self._spoken > 0

    @property
    def noise_db(self) -> float:
        return decibels(self._noise)

    def take(self, frame: Samples, power: float, chance: float, closing_s: float) -> Utterance | None:
        """Gives an utterance once `closing_s` of silence has followed it."""
        if self._spoken <= LONGEST:
            self._frames.append(frame)
            self._powers.append(power)
        self._latest.append(power)
        # The lulls in an endless din are the room's noise. So is a gap between words, if the noise was thought louder.
        if self._spoken > LONGEST or not self._background or (self.speaking and power < self._noise / 4):
            self._note_noise(min(self._latest))
        if self.speaking:
            voiced = chance > Segments.SUSTAIN and power > max(
                Segments.SUSTAIN_POWER * self._noise, Segments.FADED * self._peak
            )
        else:
            voiced = chance > Segments.ONSET and max(self._powers[-LAG:]) > Segments.ONSET_POWER * self._noise
        if voiced:
            if not self.speaking:
                self._pause, self.silent, self._peak = self.silent, 0, 0
            self._peak = max(self._peak, power)
            self._spoken += self.silent + 1
            self.silent, self.pending = 0, None
            return None
        self.silent += 1
        if not self.speaking:
            self._note_noise(power)
            del self._frames[:-LEAD_IN], self._powers[:-LEAD_IN]
        elif self.silent * FRAME_S >= closing_s:
            return self.close()
        elif self.silent == TAIL:
            self.pending = self._cut()
        return None

    def close(self) -> Utterance | None:
        """Ends whatever is being said."""
        utterance = self.pending or self._cut()
        kept = min(self.silent, LEAD_IN) if self._spoken <= LONGEST else 0
        for power in self._powers[len(self._powers) - kept // 2 :]:  # past the echo of the words
            self._note_noise(power)
        del self._frames[: len(self._frames) - kept], self._powers[: len(self._powers) - kept]
        self._spoken, self.pending = 0, None
        return utterance

    def skip(self, seconds: float) -> None:
        """Time passed unheard. Whatever was being said is lost."""
        self._frames, self._powers = [], []
        self._spoken, self.pending = 0, None
        self.silent += round(min(seconds, 60) / FRAME_S)

    def _note_noise(self, power: float) -> None:
        self._background.append(power)
        self._noise = sorted(self._background)[len(self._background) // 2]

    def _cut(self) -> Utterance | None:
        if self._spoken < SHORTEST:
            return None
        end = len(self._powers) - self.silent if self._spoken <= LONGEST else len(self._powers)
        return Utterance(
            samples=np.concatenate(self._frames[: end + TAIL]),
            seconds=self._spoken * FRAME_S,
            level_db=level_of(self._powers[max(end - self._spoken - LAG, 0) : end]),
            noise_db=self.noise_db,
            pause_s=self._pause * FRAME_S,
        )
