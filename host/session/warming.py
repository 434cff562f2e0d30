"""Loads and prepares, ahead of need, what a player would otherwise wait for."""

import threading

import numpy as np

from host.ear.protocol import RATE, Engine, Expectation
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

    def the_rest(self) -> None:
        """What only some words need. It waits, so as not to hold up the first."""
        assert self._engine
        self._ready.wait()
        silence = np.zeros(RATE // 2, np.float32)
        self._engine.transcribe(silence)
        voice_print(silence)
        meanings([["draw"]])
