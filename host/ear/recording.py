"""One utterance's sound, for the closer looks that understanding asks for."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from host.ear.protocol import Engine, Samples
from host.ear.rumble import without_rumble
from host.ear.segmenter import Utterance
from host.ear.speaker import voice_print
from host.evidence import Draft, Evidence, Expectation, Heard, Leaning, Print


def heard_by(engine: Engine, utterance: Utterance, keep: Callable[[Samples], str]) -> Heard:
    recording = Recording(engine, without_rumble(utterance.samples), keep)
    levels = utterance.level_db, utterance.noise_db
    return Heard(
        recording, utterance.seconds, *levels, utterance.pause_s, utterance.call, utterance.talk_s, utterance.raised_db
    )


class Recording:
    """A CloserLook that works out each answer once."""

    def __init__(self, engine: Engine, samples: Samples, keep: Callable[[Samples], str]) -> None:
        self._samples = samples
        self._then = cache(lambda rest: Recording(engine, np.concatenate([samples, rest._samples]), keep))
        self._weigh = cache(partial(engine.weigh, samples))
        self._drafts = cache(partial(engine.drafts, samples))
        self._transcribe = cache(partial(engine.transcribe, samples))
        self._voice = cache(partial(voice_print, samples))
        self._keep = partial(keep, samples)

    def weigh(self, expected: Expectation) -> Evidence:
        return self._weigh(expected)

    def transcribe(self) -> str:
        return self._transcribe()

    def drafts(self, leaning: Leaning) -> tuple[Draft, ...]:
        return self._drafts(leaning)

    def then(self, rest: "Recording") -> "Recording":
        return self._then(rest)

    def voice(self) -> Print:
        return self._voice()

    def keep(self) -> str:
        return self._keep()
