"""From the microphone's samples to the conversation. The gate runs here, on the loop, and the models on a lane."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Protocol

from host.dialogue.brief import Verdict
from host.dialogue.conversation import Conversation
from host.ear.detector import FRAME_S
from host.ear.protocol import RATE, Engine, Samples
from host.ear.recording import heard_by
from host.ear.segmenter import SILENT_POWER, Utterance, decibels
from host.ear.stream import Stream
from host.game.state import State
from host.journal import Journal
from host.narrate.lines import HUSH, Speech
from host.session import memory
from host.session.backlog import Backlog, Stage, Waiting
from host.session.lane import InTurn, Lane
from host.session.lookout import Lookout
from host.session.warming import Warming
from host.tuning import Pace
from host.understand.decide import Way
from host.understand.speech import patience

QUIET_DB = decibels(SILENT_POWER)
SENTENCE_S = 1.0  # a shorter utterance needs little memory
Chore = tuple[Callable[[], object], Callable[[object], None]]  # as a lane starts them


class Table(Protocol):
    conversation: Conversation
    journal: Journal

    def reply(self, speech: Speech, heard: str = "") -> None: ...


class Ears:
    def __init__(self, table: Table, engine: Engine | None) -> None:
        """Without an engine, nothing may be heard."""
        self._table, self._engine = table, engine
        self._lane: Lane = InTurn()
        self._stream, self._backlog = Stream(), Backlog()
        self._lookout, self._warming = Lookout(engine), Warming(engine)
        self._chores: deque[Chore] = deque()  # they go before any utterance
        self._lull: tuple[Utterance, Waiting] | None = None
        self._state: State | None = None  # in which all that is waiting was heard
        self._lag_s = 0.0
        self._catching_up = self._printing = False
        self._losses: deque[float] | None = deque(maxlen=Pace.LOSSES)  # when each was, until the table has been told

    def go_live(self, lane: Lane, spare: Lane) -> None:
        """The spare lane is for what nobody waits for."""
        self._lane, self._lookout.lane = lane, spare
        spare.start(self._warming.the_rest, self._note_speed)

    def reset(self) -> None:
        self._stream.reset()
        self._backlog.drop(everything=True)
        self._lookout.reset()

    def hear(self, samples: Samples, talking: bool = False, lag_s: float = 0) -> None:
        """The microphone's next samples, which have waited for `lag_s`. They are the clock: no samples, no time."""
        if self._skips(lag_s):
            self.miss(len(samples) / RATE, lag_s)
            return
        stream, self._lag_s = self._stream, lag_s
        for frame in stream.frames(samples):
            conversation = self._table.conversation
            self._follow_lull()
            for utterance in stream.finished(conversation.sentence_owed):
                self._add(utterance, Stage.GLIMPSE if utterance.glimpse else Stage.CLOSED)
            self._lookout.take(frame, stream.speaking, talking, conversation, self._backlog.undecided_s)
            self._advance(FRAME_S, stream.noise_db, stream.speaking, talking)

    def close(self) -> None:
        """The sound has ended, and with it whatever was being said."""
        if utterance := self._stream.close():
            self._add(utterance, Stage.CLOSED)
        self._lookout.close(self._table.conversation)
        self._table.reply(self._table.conversation.raise_slip())

    def miss(self, seconds: float, lag_s: float = 0) -> None:
        """It hears nothing, as when its own voice fills the microphone, and so no clock runs."""
        self._lag_s = lag_s
        self._lookout.close(self._table.conversation)
        self.skip(seconds)
        self._advance(seconds, QUIET_DB, False, True)

    def skip(self, seconds: float) -> None:
        self._stream.skip(seconds)
        self._follow_lull()

    def collect(self) -> None:
        """Takes up whatever the lanes have finished."""
        self._lookout.collect()
        self._lane.collect()
        self._work()

    def follow(self) -> None:
        """After each reply, whoever caused it."""
        conversation = self._table.conversation
        moved, self._state = self._state is not conversation.game.state, conversation.game.state
        if moved:
            self._move_on()
        prints = conversation.evening.voices.prints
        if moved and prints.offered and not self._printing:
            self._printing = True
            self._chores.append((prints.offered, self._printed))
            self._work()
        elif not self._printing:
            prints.follow(conversation.game)

    def warm_up(self, at_once: bool = False) -> None:
        """Loads the models and prepares this table's phrases, which the next word would otherwise wait for."""
        work = partial(self._warming.for_the_next_word, self._table.conversation.situation())
        if at_once:
            work()
        else:
            self._chores.append((work, lambda _: None))
            self._work()

    def _skips(self, lag_s: float) -> bool:
        """Old sound is let go, all at once and not in shreds."""
        was, self._catching_up = self._catching_up, lag_s > (FRAME_S * 4 if self._catching_up else Pace.OVERDUE_S)
        if self._catching_up and not was:
            self._lost()
        return self._catching_up

    def _advance(self, seconds: float, noise_db: float, speech: bool, talking: bool) -> None:
        conversation, backlog = self._table.conversation, self._backlog
        backlog.now = conversation.time.now + seconds + self._lag_s
        if backlog.drop(everything=False):
            self._lost()
        self._table.reply(conversation.advance(seconds, noise_db, speech, talking, backlog.undecided_s))

    def _lost(self) -> None:
        conversation = self._table.conversation
        conversation.missed("it had waited too long")
        if self._losses is not None and self._warming.done:
            self._losses.append(self._backlog.now)
            if len(self._losses) == Pace.LOSSES and self._losses[-1] - self._losses[0] < Pace.LOSSES_WITHIN_S:
                self._losses = None
                self._table.reply(conversation.lines.say("cannot-keep-up"))

    def _move_on(self) -> None:
        """Sound from before this moment was not said to the game as it now is."""
        self._stream.answered(self._lag_s)
        if self._backlog.drop(everything=True):
            self._table.conversation.missed("the game had moved on")

    def _follow_lull(self) -> None:
        stream, lull = self._stream, self._stream.lull
        if self._lull and self._lull[0] is not lull:
            self._lull[1].dropped, self._lull = True, None  # no audio is kept
        if lull and lull.call != 0 and not self._lull:
            first_look_s, stream.closing_s = patience.limits_s(lull.seconds, self._table.conversation.sentence_owed)
            if stream.silent_s >= first_look_s:
                self._add(lull, Stage.LULL)

    def _add(self, utterance: Utterance, stage: Stage) -> None:
        assert self._engine
        if self._lull and self._lull[0] is utterance:  # what was weighed in its closing silence is kept
            heard, self._lull[1].dropped, self._lull = self._lull[1].heard, True, None
        else:
            heard = heard_by(self._engine, utterance, self._table.journal.keep_clip)
        waiting = Waiting(heard, stage, self._table.conversation.time.now)
        self._lull = (utterance, waiting) if stage is Stage.LULL else self._lull
        self._backlog.add(waiting)
        self._work()

    def _work(self) -> None:
        while not self._lane.busy:
            if self._chores:
                self._lane.start(*self._chores.popleft())
            elif waiting := self._backlog.next():
                self._start(waiting)
            else:
                break

    def _start(self, waiting: Waiting) -> None:
        brief = self._table.conversation.brief(waiting.heard, waiting.since)
        affordable = partial(self._backlog.affordable, waiting)
        if waiting.stage is Stage.LULL:
            self._lane.start(partial(brief.closing_s, affordable), partial(self._wait_for_more, waiting))
        else:
            judge = brief.at_a_glimpse if waiting.stage is Stage.GLIMPSE else brief.verdict
            self._lane.start(partial(judge, affordable), partial(self._take, waiting))

    def _wait_for_more(self, waiting: Waiting, closing_s: float) -> None:
        self._backlog.current = None
        if not waiting.dropped:
            self._stream.closing_s = closing_s
            if utterance := self._stream.closed():
                self._add(utterance, Stage.CLOSED)

    def _take(self, waiting: Waiting, verdict: Verdict | None) -> None:
        self._backlog.current, conversation = None, self._table.conversation
        if verdict and verdict.decision.chosen.way is not Way.ACT and self._backlog.outranks(waiting):
            self._backlog.put_back(waiting)  # a question now would drop the likelier one
        elif verdict and not waiting.dropped:
            speech = conversation.hear(verdict)
            if conversation.understood:  # what is said to the host never counts
                self._lookout.drop()
            if speech[:1] == [HUSH] or (conversation.understood and waiting.stage is Stage.GLIMPSE):
                self._move_on()
                if waiting.heard.call is None and not verdict.brief.heard.chatty:
                    self._stream.start_afresh()
            self._table.reply(speech, conversation.understood)
        if waiting.heard.seconds > SENTENCE_S and waiting.heard.call != 0:
            memory.release()

    def _note_speed(self, hearing_s: float) -> None:
        self._table.conversation.evening.hearing_s = hearing_s

    def _printed(self, _: object) -> None:
        self._printing, conversation = False, self._table.conversation
        conversation.evening.voices.prints.follow(conversation.game)
