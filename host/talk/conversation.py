"""The host's side of the evening. Words, moves and time go in, and speech comes out."""

from collections.abc import Callable
from dataclasses import replace

from host.game import moves
from host.game.game import Game
from host.game.moves import Move, Sighting
from host.game.state import State
from host.talk import briefing, listening, naming, openings, reading
from host.talk.commands import MAY_PAUSE, OWNING_UP, in_words
from host.talk.expecting import expectation
from host.talk.lines import Cue, Lines, Say, Speech
from host.talk.phrasebook import Intent
from host.talk.proceedings import Proceedings
from host.talk.room import Room
from host.talk.situation import Act, Remark, Situation
from host.talk.timekeeper import Timekeeper
from host.talk.tries import Tries
from host.talk.venue import Venue
from host.words.evidence import Heard

ONE_SHOUT_S = 2  # the same command heard again this soon is one command
CORRECTION_S = 15  # how long "no" still corrects what the host read back
STEPS = range(-3, 4)  # of volume and of pace
# The silence that ends an utterance. A sentence has pauses in it; a word should be answered at once.
CLOSING_WORD_S, CLOSING_SENTENCE_S = 0.25, 0.8
BRIEFINGS = {
    "rules": briefing.rules,
    "explain": briefing.explain,
    "turn": briefing.turn,
    "status": briefing.status,
    "score": briefing.score,
    "house-rules": briefing.house_rules,
}
ADJUSTMENTS = {"louder": ("volume", 1), "quieter": ("volume", -1), "faster": ("pace", 1), "slower": ("pace", -1)}
HUSH, ACK = Cue("hush"), Cue("ack")  # the first cuts short whatever the host is saying


class Conversation:
    def __init__(self, game: Game, venue: Venue) -> None:
        self.venue, self.lines, self.time = venue, Lines(), Timekeeper()
        self.understood = ""  # the last utterance, as the host took it
        self._proceedings = Proceedings(game, venue, self.lines)
        self._room, self._tries = Room(), Tries()
        self._last_speech: Speech = []
        self._last_shout: tuple[Act, float] = None, 0.0
        self._unnamed: Sighting | None = None
        self._told_of_pause: Game | None = None

    @property
    def game(self) -> Game:
        return self._proceedings.game

    @property
    def state(self) -> State:
        return self._proceedings.state

    @property
    def offering(self) -> bool:
        """A saved game is on offer, and must not be saved over."""
        return self._proceedings.offered is not None

    @property
    def closing_s(self) -> float:
        state = self.state
        spelling = len(self._tries.rejected) >= naming.GUESSES and (state.invited or not state.started)
        free = spelling or (state.task and state.task.expects in ("rule", "statement"))
        return CLOSING_SENTENCE_S if free and not state.question and not state.paused else CLOSING_WORD_S

    def greet(self, saved: Game | None = None) -> Speech:
        """With `saved`, first offers to carry on with that game."""
        return self._said(self._proceedings.greet(saved))

    def recall(self) -> Speech:
        """Says where the game was, after a restart or a lost device."""
        self.time.restart()
        return self._said(self._proceedings.recall())

    def rehearse(self) -> Speech:
        """What the next draw would be announced with, for a voice that is slow to render."""
        return self._proceedings.rehearse()

    def read(self, text: str) -> Speech:
        """Someone said exactly this."""
        act = reading.read(text, self.situation(), self._tries)
        if reading.is_next_name(act, self.state):
            self._proceedings.keep_doubted_name()
            act = reading.read(text, self.situation(), self._tries)
        if isinstance(act, Intent) and act.name in ("correct", "amend"):
            words, tries, now = act.values[-1], self._tries, self.situation()
            instead = reading.correction(words, replace(now, state=self._proceedings.before), tries)
            if act.name == "amend" and not reading.plainly_corrects(words, instead, now):
                return [] if now.owed == "answer" else self._answer(reading.given(text, now, tries))
            if not instead:
                return []  # "I said I was sorry" is only talk
            return self._correct(lambda now: reading.correction(words, now, tries))
        return self._answer(act)

    def submit(self, move: Move) -> Speech:
        """A move from the board. An answer is ruled on here, whatever ruling came with it."""
        if isinstance(move, moves.Answer):
            return self._answer(reading.given(move.text, self.situation(), self._tries))
        self._last_shout = move, self.time.now  # people say "draw" as they tap it
        return self._answer(move)

    def anticipate(self, heard: Heard) -> bool:
        """Weighs an utterance while its closing silence runs. True for a sure "draw", which need not wait it out."""
        now = self.situation()
        if now.owed == "draw":
            return listening.listen(heard, now, self._room.nearness(heard), self._tries).act == moves.Draw()
        if listening.worth_weighing(heard, now):
            heard.weigh(expectation(now))
        return False

    def hear(self, heard: Heard) -> Speech:
        act, was_speech = listening.listen(heard, self.situation(), self._room.nearness(heard), self._tries)
        understood = act is not None and not isinstance(act, Remark | moves.Ask)
        self._room.note(heard, understood, was_speech)
        self.understood = in_words(act, self.game.setup.draw_word)
        shout, at = self._last_shout
        if act is None or (act == shout and self.time.now - at < ONE_SHOUT_S):
            return []
        if understood and not isinstance(act, moves.Answer | moves.Statement):
            self._last_shout = act, self.time.now
            self.time.made_out()
        if isinstance(act, Intent) and act.name == "correct":
            rest = listening.without_correction(heard)
            speech = self._correct(lambda now: listening.listen(rest, now, 1, self._tries).act)
        else:
            speech = self._answer(act)
        return [HUSH, ACK, *speech[1:]] if speech[:1] == [HUSH] else speech

    def advance(self, seconds: float, noise_db: float, speech: bool = False, talking: bool = False) -> Speech:
        """Time passes. `speech` is a voice at the microphone, and `talking` is the host's own."""
        state = self.state
        if not talking:
            self._room.listen(seconds, noise_db)
        judging = state.task and state.task.is_round and not (state.paused or self.offering or speech)
        if judging and self._room.can_judge(state.by_ear) != state.by_ear:
            return self._said(self._proceedings.make(moves.Referee(not state.by_ear)))
        due = self.time.advance(state, seconds, speech, talking)
        if self.time.idle_s >= CORRECTION_S:
            self._proceedings.last_move = self._unnamed = None
        match due:
            case None:
                return []
            case Remark("tick"):
                return [Cue("tick")]
            case Remark(line):
                return self._said((self.lines.say(line) if line else []) + self._proceedings.call())
            case moves.Skip():
                return self._said(self.lines.say("abandoned") + self._proceedings.make(due))
            case moves.Reply() if state.question and state.question.kind == "said":
                return self._said(self._proceedings.make(due, call=state.task is not None))
        return self._said(self._proceedings.make(due))

    def situation(self) -> Situation:
        state = self.state
        at = (len(state.drawn), state.task, state.names, state.invited)
        if self._tries.at != at:
            self._tries = Tries(at)
        return Situation(
            state,
            self.venue.phrasebook(self.game),
            self.venue.categories,
            last=self._proceedings.last_move,
            idle_s=self.time.idle_s,
            talking=self.time.talking,
            unnamed=self._unnamed,
        )

    def _answer(self, act: Act) -> Speech:
        """A player's word cuts short whatever the host is saying, unless the host only turns it down."""
        if act == Intent("no"):
            return self._correct(lambda now: None)
        if isinstance(act, Intent) and act.name == "correct-card":
            return self._correct(lambda now: moves.Draw(act.values[0]))
        before = self.game, len(self.game.moves), self.offering
        speech = self._said(self._act(act))
        moved = before != (self.game, len(self.game.moves), self.offering)
        if moved and not isinstance(act, moves.Pause | moves.Resume):
            self.time.restart()
        return [HUSH, *speech] if moved or isinstance(act, Intent) else speech

    def _said(self, speech: Speech) -> Speech:
        if any(isinstance(part, Say) for part in speech):
            self._last_speech = speech
            self.time.spoke()
        return speech

    def _act(self, act: Act) -> Speech:
        if act is None:
            return []
        if act == MAY_PAUSE:
            told, self._told_of_pause = self._told_of_pause, self.game
            return [] if told is self.game else self.lines.say(MAY_PAUSE.line)
        if isinstance(act, Remark):
            return self.lines.say(act.line)
        if isinstance(act, Intent):
            return self._request(act)
        self.time.moved()
        self._unnamed = None
        question = self.state.question
        if question and question.kind in ("said", "rhymes-with") and act == moves.Reply(False):
            return self._proceedings.make(act, call=False) + self._after_wrong_guess(question)
        if question and question.kind == "alike" and act == moves.Reply(False):
            return self._proceedings.make(act, call=False) + self.lines.say("nickname")
        return self._proceedings.make(act)

    def _request(self, intent: Intent) -> Speech:
        state, name = self.state, intent.name
        if name in BRIEFINGS:
            return BRIEFINGS[name](self.lines, state)
        if name in OWNING_UP:
            self._unnamed = OWNING_UP[name]
            self.time.restart()
            return self.lines.say("who-spoke")
        if name in ADJUSTMENTS:
            setting, change = ADJUSTMENTS[name]
            if (value := getattr(self.venue, setting) + change) not in STEPS:
                return self.lines.say("at-the-limit")
            setattr(self.venue, setting, value)
            return self.lines.say(name)
        match name:
            case "card-rule":
                return briefing.card(self.lines, state, intent.values[0])
            case "topic":
                self.time.restart()
                return briefing.topic(self.lines, state) + self._proceedings.call()
            case "help":
                return briefing.help_now(self.lines, state, self.game.setup.draw_word)
            case "again":
                return list(self._last_speech)
            case "board":
                return [Say(self.venue.board)] if self.venue.board else self.lines.say("no-board")
        return []  # "stop" asks for just that

    def _correct(self, instead: Callable[[Situation], Act]) -> Speech:
        """Takes back what was read back, and hears the words that follow "no, I said" in its place."""
        wrong = self._proceedings.take_back()
        self.time.restart()
        now = self.situation()
        if isinstance(wrong, moves.Open | moves.Join):
            self._tries.rejected.add(wrong.topic if isinstance(wrong, moves.Open) else wrong.player.name)
        return [HUSH, *self._said(self._act(instead(now)) or self._ask_afresh())]

    def _after_wrong_guess(self, question: moves.Ask) -> Speech:
        if question.yes == moves.Draw():
            return []
        self.situation()
        self._tries.rejected.add(question.text)
        if question.kind == "rhymes-with":
            return self._act(openings.first_word(self._tries, after_no=True))
        return self._ask_afresh()

    def _ask_afresh(self) -> Speech:
        if self.situation().owed == "name":
            return self.lines.say("spell-it" if len(self._tries.rejected) >= naming.GUESSES else "name-again")
        return self._proceedings.call()
