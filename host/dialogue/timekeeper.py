"""What the passing of time does: a round's clock, an unanswered question, a nudge."""

from host.dialogue.clock import Clock
from host.game import moves
from host.game.moves import Move, Question
from host.game.state import Phase, State, Task
from host.understand import questions
from host.understand.reading import Remark

QUESTION_S = 8
NUDGE_S = 60
MOST_UNANSWERED = 3  # "Did Cy answer?" with no reply from anyone, before the round is given up


class Timekeeper:
    def __init__(self) -> None:
        self.now = 0.0
        self.idle_s = 0.0  # since the host last spoke
        self.talking = False
        self.unattended = False  # after a restart the room may be empty, so no clock runs until someone acts
        self._timing: object = None
        self._clock: Clock | None = None
        self._asked_again = self._nudged = False
        self._unanswered = 0
        self._voice_in: Task | None = None  # the turn in which a voice has sounded, until that is made out
        self._passed_over_in: Task | None = None  # the turn in which words came to nothing

    def seconds_left(self, state: State) -> float | None:
        """On a round's clock, if one is running."""
        clock = self._clock_for(state)
        return max(clock.left, 0) if clock and not state.question else None

    def restart(self) -> None:
        """Whatever is being timed gets a fresh clock."""
        self._timing = None

    def spoke(self) -> None:
        self.idle_s = 0

    def moved(self, state: State, move: Move) -> None:
        """A player makes a move, so the table is still there."""
        self._nudged, self._unanswered = False, 0
        if move == moves.Reply(False) and state.asks(Question.ANSWERED):
            self._voice_in = self._passed_over_in = None

    def heard(self, state: State, made_out: bool) -> None:
        """What was not made out may have been the answer, so in this turn the host asks before it rules on time."""
        self._voice_in = None
        if not (made_out or state.paused or self.unattended):
            self._passed_over_in = state.task

    def waiting(self, state: State) -> bool:
        """Whether more time could still bring anything."""
        return not state.paused and (self._clock_for(state) is not None or self._may_nudge(state))

    def advance(
        self, state: State, seconds: float, speech: bool, talking: bool, undecided_s: float = 0
    ) -> Move | Remark | None:
        """A Remark asks for that line, if it names one, and then for the call again."""
        self.now += seconds
        self.talking = talking
        clock = self._clock_for(state)
        if talking or state.paused:
            return None
        self.idle_s += seconds
        if clock is None:
            if self.idle_s >= NUDGE_S and not speech and self._may_nudge(state):
                self._nudged = True
                return Remark("nudge")
            return None
        if speech:
            self._voice_in = state.task
        tick = clock.run(seconds, speech)
        if not clock.out:
            return Remark("tick") if tick and not state.question else None
        if undecided_s and undecided_s >= -clock.left:  # it was said in time
            return None
        if state.question:
            return self._unanswered_question(state, state.question)
        if state.task not in (self._voice_in, self._passed_over_in):
            return moves.Lose("time")
        if self._unanswered >= MOST_UNANSWERED:
            return moves.Skip()
        self._unanswered += 1
        return questions.before_time_is_called()

    def _unanswered_question(self, state: State, question: moves.Ask) -> Move | Remark:
        # "Draw?" or a forbidden word was perhaps only talk, and is not worth asking twice.
        in_passing = question.kind in (Question.SAID, Question.BROKE_RULE) and state.started and not state.task
        if self._asked_again or in_passing:
            self.restart()
            return moves.Reply(question.default)
        self._asked_again, self._clock = True, Clock(QUESTION_S)
        return Remark("")

    def _may_nudge(self, state: State) -> bool:
        return not (self._nudged or state.over or state.table_referees)

    def _clock_for(self, state: State) -> Clock | None:
        """Each question, and each turn of a round, gets a fresh clock."""
        task = state.task
        timed = task and task.expects is Phase.ANSWER and state.by_ear and not state.short_handed and not state.invited
        timing = None if self.unattended else state.question or (task if timed else None)
        if timing != self._timing:
            self._timing, self._asked_again = timing, False
            self._clock = Clock(QUESTION_S if state.question else state.answer_seconds)
        return self._clock if timing else None
