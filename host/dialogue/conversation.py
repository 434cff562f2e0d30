"""The host's side of the evening. Words, moves and time go in, and speech comes out."""

from collections.abc import Iterator

from host.dialogue import button, rehearsal, requests
from host.dialogue.brief import Brief, Verdict
from host.dialogue.evening import Evening
from host.dialogue.listener import Listener, Taken
from host.dialogue.move_maker import MoveMaker
from host.dialogue.penalties import Penalties
from host.dialogue.timekeeper import Timekeeper
from host.dialogue.watch import Watch
from host.evidence import Heard
from host.game import moves
from host.game.game import Game
from host.game.moves import Move, Question
from host.game.state import Phase, State
from host.narrate import bans, briefing
from host.narrate.lines import ACK, HUSH, Cue, Lines, Say, Speech
from host.understand import questions
from host.understand.decide import Choice, Way
from host.understand.heckles import is_first_person
from host.understand.reading import CORRECTIONS, MAY_PAUSE, PUZZLED, Act, Intent, Remark
from host.understand.situation import Situation, sentence_owed
from host.understand.stakes import ends_the_game
from host.understand.transcript import in_words

ONE_SHOUT_S = 2  # the same command heard again this soon is one command
CORRECTION_S = 15  # how long "no" still corrects what the host read back
UNSURE_S = 4  # for which the board asks a guest to say it again
LONG_LIST = 1000  # members of a category


class Conversation:
    def __init__(self, game: Game, evening: Evening) -> None:
        self.evening, self.lines, self.time = evening, Lines(), Timekeeper()
        self.understood = ""  # the last utterance, as the host took it
        self.unsure_s = 0.0  # left, since words that may have been for the host were not taken
        self._maker = MoveMaker(game, evening, self.lines)
        self._listener, self._penalties = Listener(evening), Penalties()
        self.watch = Watch(evening.voices, self.time)
        self._last_speech: Speech = []
        self._last_shout: tuple[Act, float] = None, 0.0
        self._by_hand = False  # that last command was tapped or pressed
        self._unnamed: Intent | None = None
        self._told_of_pause: Game | None = None

    @property
    def game(self) -> Game:
        return self._maker.game

    @property
    def state(self) -> State:
        return self._maker.state

    @property
    def offering(self) -> bool:
        """A saved game is on offer, and must not be saved over."""
        return self._maker.offered is not None

    @property
    def progress(self) -> object:
        """It changes with each move, and with each question that is none."""
        return self.game, len(self.game.moves), self.offering, self._maker.switching_off

    @property
    def speaker(self) -> str:
        """Who said the last thing that the host took up, or "" if it has no good guess."""
        return self.evening.voices.speaker

    @property
    def listening_for(self) -> list[str]:
        """What the Jack rules forbid, in the words that the host uses."""
        return list(dict.fromkeys(word for rule in self.state.house_rules for word in bans.listened_for(rule)))

    @property
    def awards(self) -> dict[str, Speech]:
        return self._maker.awards

    @property
    def sentence_owed(self) -> bool:
        return sentence_owed(self.state, self._maker.tries)

    def greet(self, saved: Game | None = None) -> Speech:
        """With `saved`, first offers to carry on with that game."""
        self.time.unattended = saved is not None
        return self._said(self._maker.greet(saved))

    def resume(self) -> Speech:
        """In place of a greeting, for a saved game."""
        self.time.unattended = True
        return self.recall()

    def recall(self) -> Speech:
        """Says where the game was, after a restart or a lost device."""
        self.time.restart()
        return self._said(self._maker.recall())

    def rehearse(self) -> Iterator[str]:
        """The sentences that may be wanted next, for a voice that is slow to render. Any thread may draw on them."""
        return rehearsal.sentences(self._maker.rehearse(), self.evening.categories)

    @property
    def has_a_long_list(self) -> bool:
        """Whether the round's category has one, which takes seconds to make ready."""
        category = self.situation().category
        return category is not None and len(category.members) >= LONG_LIST

    def read(self, text: str, speaker: str = "") -> Speech:
        """Someone said exactly this: this player, if it is known who."""
        taken = self._listener.read(text, speaker, self.situation())
        if _is_next_name(taken.choice.act, self.state):
            self._maker.keep_doubted_name()
            taken = self._listener.read(text, speaker, self.situation())
        if taken.choice.act in (None, PUZZLED):
            self.watch.read(text, self.speaker, self.state)
        self.time.heard(self.state, _is_made_out(taken.choice, len(text.split()) == 1))
        return self._answer(taken.choice.act, taken) + self.raise_slip()

    def submit(self, move: Move) -> Speech:
        """A move from the board. An answer is ruled on here, whatever ruling came with it."""
        if isinstance(move, moves.Answer):
            return self._answer(self._listener.entered(move.text, self.situation()))
        self._last_shout, self._by_hand = (move, self.time.now), True  # people say "draw" as they tap it
        return self._answer(questions.first(move, self.state) if ends_the_game(move) else move)

    def press(self, long: bool) -> Speech:
        """The table's button."""
        (shout, at), spoken = self._last_shout, not self._by_hand
        self._by_hand = True
        if spoken and not long and shout in (moves.Draw(), moves.Reply(True)) and self.time.now - at < ONE_SHOUT_S:
            return []  # they said it as they pressed
        act = button.meaning(self.state, long)
        self._last_shout = act, self.time.now
        return [HUSH, ACK, *(part for part in self._answer(act) if part != HUSH)]

    def tell(self, speech: Speech, then_call: bool = False) -> Speech:
        """News from outside the game, which "say again" repeats."""
        return self._said(speech + (self._maker.call() if then_call else []))

    def brief(self, heard: Heard, ended: float) -> Brief:
        """For an utterance that ended at this time. Its verdict holds for as long as the state does."""
        return self._listener.brief(heard, ended, self.situation())

    def missed(self, why: str) -> None:
        """There was no time to hear something."""
        if self.evening.explain:
            self.evening.explain(f"Dropped unheard | {why}")
        self.time.heard(self.state, made_out=False)

    def hear(self, verdict: Verdict) -> Speech:
        choice, said, _ = taken = self._listener.hear(verdict)
        act = choice.act
        self.understood = in_words(act, self.game.setup.draw_word)
        if act is not None and not isinstance(act, Remark):
            self.watch.excuse((said.heard or verdict.brief.heard).seconds, verdict.brief.ended)
        if choice.way is Way.ASK or (choice.way is Way.LET_GO and choice.cost > 1):  # it was worth a question
            self.unsure_s = UNSURE_S
        lone = choice.reading is not None and " " not in choice.reading.words
        self.time.heard(self.state, _is_made_out(choice, lone))
        shout, at = self._last_shout
        if act is None or (act == shout and self.time.now - at < ONE_SHOUT_S):
            return []
        if not isinstance(act, Remark | moves.Ask | moves.Answer | moves.Statement):
            self._last_shout, self._by_hand = (act, self.time.now), False
        speech = self._answer(act, taken)
        return [HUSH, ACK, *speech[1:]] if speech[:1] == [HUSH] else speech

    def advance(
        self,
        seconds: float,
        noise_db: float,
        speech: bool = False,
        talking: bool = False,
        undecided_s: float | None = None,
    ) -> Speech:
        """Time passes. `speech` is a voice at the microphone, and `talking` is the host's own.

        `undecided_s` is the age of the oldest speech that the ear has yet to decide on.
        """
        calm = undecided_s is None
        state = self.state
        if not talking:
            self._listener.room.listen(seconds, noise_db)
            self.unsure_s = max(self.unsure_s - seconds, 0)
        judging = calm and state.task and state.task.is_round and not (state.paused or self.offering or speech)
        if judging and self._listener.room.can_judge(state.by_ear) != state.by_ear:
            return self._said(self._maker.make(moves.Referee(not state.by_ear)))
        due = self.time.advance(state, seconds, speech, talking, undecided_s or 0)
        if self.time.idle_s >= CORRECTION_S:
            self._maker.last_move = self._unnamed = None
        match due:
            case None:
                return self.raise_slip(speech) if calm and not talking else []
            case Remark("tick"):
                return [Cue("tick")]
            case Remark("nudge") if remark := self._maker.remarker.wake(self.evening.banter):
                return self._said(self._maker.call() + remark)
            case Remark(line):
                return self._said((self.lines.say(line) if line else []) + self._maker.call())
            case moves.Skip():
                return self._said(self.lines.say("abandoned") + self._maker.make(due))
            case moves.Reply() if state.asks(Question.SAID, Question.BROKE_RULE):
                return self._said(self._maker.make(due, call=state.task is not None))
        return self._said(self._maker.make(due))

    def raise_slip(self, speech: bool = False) -> Speech:
        """Asks about a forbidden word, if one was heard and this is the moment."""
        question = self.watch.question(self.state, speech)
        return self._said(self._maker.make(question)) if question else []

    def situation(self) -> Situation:
        maker, evening, time = self._maker, self.evening, self.time
        known = self.state, maker.before, evening.phrasebook(self.game), evening.categories, maker.tries
        last, unnamed, penalties = maker.last_move, self._unnamed, self._penalties.recent(self.state, time.now)
        return Situation(
            *known, last, time.idle_s, time.talking, unnamed, evening.hearing_s, evening.voices.words.kept, penalties
        )

    def _answer(self, act: Act, taken: Taken | None = None) -> Speech:
        """A player's word cuts short whatever the host is saying, unless the host only turns it down."""
        woken = self.time.unattended and act is not None and not isinstance(act, Remark | moves.Ask)
        self.time.unattended &= not woken
        if act == Intent("no") and isinstance(self._maker.last_move, moves.Open):
            act = questions.after_a_groan(self._maker.last_move)
        if taken and isinstance(act, Intent) and act.command in CORRECTIONS:
            return [HUSH, *self._said(self._correct(act, taken))]
        before = self.progress
        state, speech = self.state, self._act(act)
        self._penalties.note(self._maker.last_move, state, self.state, self.time.now)
        moved = before != self.progress
        if (moved and not isinstance(act, moves.Ask)) or isinstance(act, Intent):
            self.unsure_s = 0
        if woken and not moved and self.time.seconds_left(self.state) is not None:  # no clock starts unannounced
            call = self._maker.call()
            speech += [] if speech[-len(call) :] == call else call
        self._said(speech)
        if moved and not isinstance(act, moves.Pause | moves.Resume):
            self.time.restart()
        return [HUSH, *speech] if moved or isinstance(act, Intent) else speech

    def _said(self, speech: Speech) -> Speech:
        if any(isinstance(part, Say) for part in speech):
            self._last_speech = [part for part in speech if not (isinstance(part, Say) and part.remark)]
            self._maker.remarker.count(speech)
            self.time.spoke()
        return speech

    def _act(self, act: Act) -> Speech:
        if act is None:
            return []
        if act == MAY_PAUSE:
            told, self._told_of_pause = self._told_of_pause, self.game
            return [] if told is self.game else self.lines.say(MAY_PAUSE.line)
        if act == PUZZLED:
            return [Cue(PUZZLED.line)]
        if act == questions.NAME_AGAIN:
            self._maker.tries.failures += 1
            act = questions.another_way(self.situation())
        if isinstance(act, Remark):
            return self.lines.say(act.line)
        if isinstance(act, Intent):
            return self._request(act)
        self.time.moved(self.state, act)
        self._unnamed = None
        question = self.state.question
        if isinstance(act, moves.Report) and act.what == "rule":
            self.watch.stand_down()
        if question and question.kind is Question.BROKE_RULE and not question.yes and act == moves.Reply(True):
            return self._request(Intent("own-up"))
        if question and question.kind is Question.SAID and isinstance(question.no, moves.Answer):
            return self._maker.make(act)  # a command that rhymes, where a no is no wrong guess
        if question and question.kind in (Question.SAID, Question.RHYMES_WITH) and act == moves.Reply(False):
            return self._maker.make(act, call=False) + self._after_wrong_guess(question)
        if question and question.kind is Question.CALL_YOU and act == moves.Reply(False):
            return self._maker.make(act, call=False) + self._ask_afresh()
        if question and question.kind is Question.ALIKE and act == moves.Reply(False):
            return self._maker.make(act, call=False) + self.lines.say("nickname")
        return self._maker.make(act)

    def _request(self, intent: Intent) -> Speech:
        if intent.command == "again":
            return list(self._last_speech)
        if is_first_person(intent) and self.state.paused:
            return self.lines.say("in-a-pause")
        if is_first_person(intent):
            self._unnamed = intent
            self.time.restart()
            return self.lines.say("who-spoke")
        if intent.command == "stop-listening":
            number = self.watch.rule_meant(self.state)
            return self._act(moves.Overlook(number) if number else Remark("not-listening"))
        if intent.command == "switch-off" and intent.command in self.evening.errands:
            self._maker.switching_off = True
            return self._maker.call()
        if intent.command == "hello":
            return self.lines.say("paused" if self.state.paused else "here") + self._maker.call()
        if intent.command == "topic":
            self.time.restart()
            return briefing.topic(self.lines, self.state) + self._maker.call()
        return requests.answer(intent, self.state, self.game.setup.draw_word, self.evening, self.lines)

    def _correct(self, intent: Intent, taken: Taken) -> Speech:
        """Takes back what was read back, and puts in its place whatever came with the "no"."""
        self._maker.take_back()
        self.time.restart()
        instead: Act = moves.Draw(intent.values[0]) if intent.command == "correct-card" else None
        if intent.command in ("correct", "amend"):
            instead = self._listener.corrected(taken, self.situation())
        return self._act(instead) or self._ask_afresh()

    def _after_wrong_guess(self, question: moves.Ask) -> Speech:
        if question.yes == moves.Draw():
            return []
        self._maker.tries.rejected |= {question.text}
        if question.kind is Question.RHYMES_WITH:
            return self._act(self._listener.second_guess(self.situation()) or Remark("try-again"))
        return self._ask_afresh()

    def _ask_afresh(self) -> Speech:
        now = self.situation()
        return self._act(questions.once_more(now)) if now.owed is Phase.NAME else self._maker.call()


def _is_made_out(choice: Choice, lone: bool) -> bool:
    """Whether the words were surely no answer that has been passed over. A lone "help" may have been the film."""
    act = choice.act
    return choice.way is Way.ACT and not (isinstance(act, Remark) or (isinstance(act, Intent) and lone))


def _is_next_name(act: Act, state: State) -> bool:
    """While the host doubts a name: whether this is another player's, and not a nickname that begins as it does."""
    move = act.yes if isinstance(act, moves.Ask) else act
    if not state.question or state.question.kind is not Question.ALIKE or not isinstance(move, moves.Join | moves.Seat):
        return False
    return isinstance(move, moves.Seat) or move.player.name[0] != state.question.text[0]
