"""Speech into sound, on a thread of its own so that the host goes on listening while a sentence is rendered."""

import threading
from collections import deque
from collections.abc import Callable

import numpy as np

from host import voice
from host.audio.card import SoundCard
from host.ear import protocol
from host.errors import Problem
from host.game.moves import Join, Seat
from host.lang.en.saying import saying
from host.narrate.lines import ACK, HUSH, Cue, Say
from host.session.session import Exchange, Session
from host.voice.cues import cue
from host.voice.speech import Names, Voice

VOLUME_STEP_DB, PACE_STEP = 3, 1.12
REST_S = 0.45  # between the numbers of a count
CLIP_PEAK = 0.5  # as loud as the host's own voice
Sound = tuple[protocol.Samples, int]


def at_volume(samples: protocol.Samples, steps: int) -> protocol.Samples:
    return np.asarray(np.tanh(samples * np.float32(10 ** (steps * VOLUME_STEP_DB / 20))))


class Mouth:
    def __init__(self, session: Session, speaker: Voice, card: SoundCard) -> None:
        self._session, self._voice, self._card = session, speaker, card
        self._queue: deque[Callable[[], Sound]] = deque()
        self._changed = threading.Condition()
        self._problem: Problem | None = None
        threading.Thread(target=self._run, name="mouth", daemon=True).start()

    @property
    def busy(self) -> bool:
        return self.rendering or self._card.playing

    @property
    def rendering(self) -> bool:
        if self._problem:
            raise self._problem
        return bool(self._queue)

    def __call__(self, exchange: Exchange) -> None:
        with self._changed:
            for part in exchange.speech:
                if part == HUSH:
                    self.hush()
                elif part == ACK and not self._queue:  # the table is waiting for this one, so it skips the thread
                    self._play(*self._sound_of(part)())
                else:
                    self._queue.append(self._sound_of(part))
            self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._queue.clear()
            self._card.stop()
            self._voice.abandon()

    def rehearse(self) -> None:
        self._voice.prepare(self._session.conversation.rehearse(), self._speed(), self._names())

    def _sound_of(self, part: Say | Cue) -> Callable[[], Sound]:
        """Reads all that it needs from the session now, and leaves the slow part for the thread."""
        if isinstance(part, Cue):
            samples = np.zeros(round(REST_S * voice.RATE), np.float32) if part.name == "rest" else cue(part.name)
            return lambda: (samples, voice.RATE)
        if part.clip and (clip := self._session.journal.clip(part.clip)) is not None:
            return lambda: (clip * np.float32(CLIP_PEAK / max(float(np.abs(clip).max()), 1e-3)), protocol.RATE)
        text, speed, names = part.text, self._speed(), self._names()
        return lambda: (self._voice.render(text, speed, names), voice.RATE)

    def _names(self) -> Names:
        """Of those who are seated, and of whoever would be on a "yes"."""
        state = self._session.conversation.state
        joining = state.question and state.question.yes
        players = (
            joining.players if isinstance(joining, Seat) else [joining.player] if isinstance(joining, Join) else []
        )
        return {
            word: ways
            for player in (*players, *state.players)
            for word, ways in saying(player.name, player.sound, player.spoken).items()
        }

    def _speed(self) -> float:
        return float(PACE_STEP**self._session.conversation.evening.pace)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue)
                make = self._queue[0]
            try:
                samples, rate = make()
            except Problem as problem:
                self._problem = problem
                return
            with self._changed:
                if self._queue and self._queue[0] is make:  # else it was hushed meanwhile
                    self._play(samples, rate)
                    self._queue.popleft()

    def _play(self, samples: protocol.Samples, rate: int) -> None:
        self._card.play(at_volume(samples, self._session.conversation.evening.volume), rate)
