"""Speech into sound, on a thread of its own so that the host goes on listening while a sentence is rendered."""

import threading
from collections import UserDict, deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

import numpy as np

from host import voice
from host.audio.card import SoundCard
from host.ear import protocol
from host.errors import Problem
from host.game.moves import Join, Player, Seat
from host.lang.en.saying import saying
from host.narrate.brevity import LONGEST_PAUSE_S, head_start_s, in_time, passages
from host.narrate.lines import ACK, HUSH, Cue, Say, stock
from host.session.session import Exchange, Session
from host.voice.cues import cue
from host.voice.speech import Voice
from host.voice.timing import spoken_s

VOLUME_STEP_DB, PACE_STEP = 3, 1.12
REST_S = 0.45  # between the numbers of a count
CLIP_PEAK = 0.5  # as loud as the host's own voice
Sound = tuple[protocol.Samples, int]


def at_volume(samples: protocol.Samples, steps: int) -> protocol.Samples:
    return np.asarray(np.tanh(samples * np.float32(10 ** (steps * VOLUME_STEP_DB / 20))))


def _silence(seconds: float) -> Sound:
    return np.zeros(round(seconds * voice.RATE), np.float32), voice.RATE


def _sound_of(part: Cue) -> Sound:
    return _silence(REST_S) if part.name == "rest" else (cue(part.name), voice.RATE)


class Sayings(UserDict[str, tuple[str, str]]):
    """How these players' names are said. That is slow to work out, so it is left to the thread that first asks."""

    def __init__(self, players: Iterable[Player]) -> None:
        self._players = tuple(players)

    @cached_property
    def data(self) -> dict[str, tuple[str, str]]:  # type: ignore[override]
        each = (saying(player.name, player.sound, player.spoken) for player in self._players)
        return {word: ways for said in each for word, ways in said.items()}


class Mouth:
    def __init__(self, session: Session, speaker: Voice, card: SoundCard) -> None:
        self._session, self._voice, self._card = session, speaker, card
        self._queue: deque[Iterator[Sound]] = deque()
        self._changed = threading.Condition()
        self._begun = False  # the table has heard something since the last hush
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
            reply = list(passages(exchange.speech))
            for place, passage in enumerate(reply, 1):
                if not isinstance(passage, Cue):
                    self._queue.append(
                        self._spoken(passage, [each for each in reply[place:] if isinstance(each, list)])
                    )
                elif passage == HUSH:
                    self.hush()
                elif passage == ACK and not self._queue:  # the table is waiting for this one, so it skips the thread
                    self._play(*_sound_of(passage))
                else:
                    self._queue.append(map(_sound_of, [passage]))
            self._changed.notify()

    def chime(self) -> None:
        """Shows that the host is awake. On a Pi, the voice needs some seconds more."""
        self._card.play(at_volume(cue("awake"), self._session.conversation.evening.volume), voice.RATE)

    def hush(self) -> None:
        with self._changed:
            self._queue.clear()
            self._card.stop()
            self._begun = False
            self._voice.abandon()

    def rehearse(self) -> None:
        """Only takes a copy of the game. The voice's own thread works out what may be said next."""
        conversation, speed = self._session.conversation, self._speed()
        lines = stock(conversation.game.setup.draw_word)
        slow = (text for text in lines if self._voice.timing.render_s(text, speed) > LONGEST_PAUSE_S)
        self._voice.prepare(conversation.rehearse(), speed, Sayings(self._players()), slow)

    def _spoken(self, passage: list[Say], following: list[list[Say]]) -> Iterator[Sound]:
        """Reads all that it needs from the session now, and leaves the slow part for the thread."""
        clips, speed = self._clips(passage), self._speed()
        text = " ".join(part.text for part in chain(passage, *following))
        names = Sayings(each for each in self._players() if each.name in text)

        def forecast(part: Say) -> tuple[float, float]:
            return 0 if part.clip in clips else self._voice.delay_s(part.text, speed, names), spoken_s(part.text, speed)

        def sounds() -> Iterator[Sound]:
            way = in_time(passage, self._card.queued_s, forecast)
            for part in way:
                sound = clips.get(part.clip) or (self._voice.render(part.text, speed, names), voice.RATE)
                if not self._begun and (
                    hold_s := head_start_s(part, [*([each] for each in way[1:]), *following], forecast)
                ):
                    yield _silence(hold_s)
                yield sound

        return sounds()

    def _clips(self, passage: list[Say]) -> dict[str, Sound]:
        return {
            part.clip: (clip * np.float32(CLIP_PEAK / max(float(np.abs(clip).max()), 1e-3)), protocol.RATE)
            for part in passage
            if part.clip and (clip := self._session.journal.clip(part.clip)) is not None
        }

    def _players(self) -> tuple[Player, ...]:
        """Those who are seated, and whoever would be on a "yes"."""
        state = self._session.conversation.state
        joining = state.question and state.question.yes
        players = (
            joining.players if isinstance(joining, Seat) else [joining.player] if isinstance(joining, Join) else []
        )
        return (*players, *state.players)

    def _speed(self) -> float:
        return float(PACE_STEP**self._session.conversation.evening.pace)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue)
                sounds = self._queue[0]
            try:
                sound = next(sounds, None)
            except Problem as problem:
                self._problem = problem
                return
            with self._changed:
                if not self._queue or self._queue[0] is not sounds:  # it was hushed meanwhile
                    continue
                if sound:
                    self._play(*sound)
                else:
                    self._queue.popleft()

    def _play(self, samples: protocol.Samples, rate: int) -> None:
        self._begun = True
        self._card.play(at_volume(samples, self._session.conversation.evening.volume), rate)
