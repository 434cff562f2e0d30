"""Loads and prepares, ahead of need, what a player would otherwise wait for."""

import threading
import time

import numpy as np

from host.ear.protocol import RATE, Engine, Expectation, Samples
from host.ear.speaker import voice_print
from host.lang.en.meaning import meanings
from host.understand.odds import as_answer, in_talk
from host.understand.referee import Referee
from host.understand.situation import Situation
from host.understand.speech.expecting import expectation


class Warming:
    def __init__(self, engine: Engine | None) -> None:
        self._engine = engine
        self._expected: Expectation | None = None
        self._ready = threading.Event()

    @property
    def done(self) -> bool:
        """Whether a word can be heard with no model to load."""
        return self._ready.is_set()

    def for_the_next_word(self, now: Situation) -> None:
        if now.state.task and now.state.task.opening:
            Referee(now).prepare()
        if self._engine and (expected := expectation(now)) != self._expected:
            self._expected = expected
            self._engine.prepare(expected)
            in_talk(), as_answer()
            self._ready.set()

    def the_rest(self) -> float:
        """What only some words need. It waits, so as not to hold up the first. Gives the time to hear one."""
        assert self._engine
        self._ready.wait()
        self._engine.transcribe(_silence())
        voice_print(_silence())
        meanings([["draw"]])
        return min(self._time_a_word(self._engine) for _ in range(3))

    def _time_a_word(self, engine: Engine) -> float:
        began = time.monotonic()
        engine.weigh(_silence(), Expectation(()))
        return time.monotonic() - began


def _silence() -> Samples:
    return np.zeros(RATE // 2, np.float32)
