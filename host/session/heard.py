"""Hands an utterance to the conversation, which asks the engine about it as it needs."""

from collections.abc import Callable
from functools import cache, partial

from host.ear.listener import Utterance
from host.ear.protocol import Engine, Samples
from host.words.evidence import Heard


def heard_by(engine: Engine, utterance: Utterance, keep: Callable[[Samples], str]) -> Heard:
    samples = utterance.samples
    return Heard(
        utterance.seconds,
        utterance.level_db,
        utterance.noise_db,
        utterance.pause_s,
        weigh=cache(partial(engine.weigh, samples)),
        transcribe=cache(partial(engine.transcribe, samples)),
        keep=partial(keep, samples),
    )
