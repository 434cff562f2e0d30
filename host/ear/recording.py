"""One utterance's sound, for the closer looks that understanding asks for."""

from collections.abc import Callable
from functools import cache, partial

from host.ear.protocol import Engine, Samples
from host.ear.rumble import without_rumble
from host.ear.segmenter import Utterance
from host.ear.speaker import voice_print
from host.evidence import Evidence, Expectation, Heard, Print


def heard_by(engine: Engine, utterance: Utterance, keep: Callable[[Samples], str]) -> Heard:
    recording = Recording(engine, without_rumble(utterance.samples), keep)
    return Heard(
        recording, utterance.seconds, utterance.level_db, utterance.noise_db, utterance.pause_s, utterance.call
    )


class Recording:
    """A CloserLook that works out each answer once."""

    def __init__(self, engine: Engine, samples: Samples, keep: Callable[[Samples], str]) -> None:
        self._weigh = cache(partial(engine.weigh, samples))
        self._transcribe = cache(partial(engine.transcribe, samples))
        self._voice = cache(partial(voice_print, samples))
        self._keep = partial(keep, samples)

    def weigh(self, expected: Expectation) -> Evidence:
        return self._weigh(expected)

    def transcribe(self, names: tuple[str, ...] = ()) -> str:
        return self._transcribe(names)

    def voice(self) -> Print:
        return self._voice()

    def keep(self) -> str:
        return self._keep()
