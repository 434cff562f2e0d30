"""Makes each move and announces it, and leads the table from the greeting to the recap."""

from contextlib import suppress

from msgspec.structs import replace

from host.dialogue.evening import Evening
from host.dialogue.rehearsal import Scene
from host.game import moves
from host.game.game import Game
from host.game.moves import Move, Question
from host.game.play import Event, Refusal
from host.game.state import MIN_PLAYERS, State
from host.lang.en.grammar import counted
from host.narrate import bans
from host.narrate.briefing import topic
from host.narrate.lines import Lines, Speech
from host.narrate.narrator import Narrator, explained
from host.narrate.recap import recap
from host.narrate.remarks import Remarker
from host.understand import questions
from host.understand.situation import Tries


class MoveMaker:
    def __init__(self, game: Game, evening: Evening, lines: Lines) -> None:
        self.game = game
        self.last_move: Move | None = None  # for a reply, the move that it made
        self.tries = Tries().carried_to(game.state)
        self.offered: Game | None = None  # a saved game, until the table says whether to carry on with it
        self.switching_off = False  # that question is open
        self.remarker = Remarker(game, evening.remarks)
        self.awards: dict[str, Speech] = {}  # as given at the end of the last game
        self._evening, self._lines, self._earlier_tries = evening, lines, Tries()
        self._heard_before: set[object] = set()  # what was explained in this evening's earlier games

    @property
    def state(self) -> State:
        if self.switching_off:  # no move either, or it would be waiting at the next start
            return replace((self.offered or self.game).state, paused=False, question=questions.switch_off())
        if self.offered is None:
            return self.game.state
        # The offer is no move of either game, so that a second power cut finds the saved one as it was.
        saved = self.offered.state
        return replace(saved, paused=False, question=questions.carry_on(saved))

    @property
    def before(self) -> State:
        """The state to which a correction goes back."""
        return replace(self.game.before_last_move or self.game.state, question=None)

    def call(self) -> Speech:
        return self._narrator(self._lines).call(self.state)

    def greet(self, saved: Game | None) -> Speech:
        self.offered = saved
        return self._lines.say("hello") + (self.call() if saved else self._open())

    def recall(self) -> Speech:
        state, say = self.state, self._lines.say
        speech = say("welcome-back", cards=counted(len(state.deck), "card")) if state.drawn and not state.over else []
        speech += topic(self._lines, state)
        if state.paused or state.over:
            speech += say("paused" if state.paused else "game-over")
        return speech + self.call()

    def rehearse(self) -> Scene:
        """A copy of this moment, on which moves can be tried."""
        return Scene(self.state, self._lines.copy(), self.game.setup.draw_word, self._explained())

    def make(self, move: Move, call: bool = True) -> Speech:
        """The announcement, or the reason why not."""
        asked_to_stop, self.switching_off = self.switching_off, False
        if asked_to_stop and isinstance(move, moves.Reply):
            return self._evening.errands["switch-off"]() if move.yes else self._lines.say("staying-on") + self.call()
        if self.offered:
            return self._settle_offer(self.offered, move.yes) if isinstance(move, moves.Reply) else self.call()
        game, before, narrator = self.game, self.game.state, self._narrator(self._lines)
        if isinstance(move, moves.Draw | moves.Start) and not before.started:
            self.keep_doubted_name()
            move, before = moves.Start(), game.state
        if (
            isinstance(move, moves.Reply)
            and (asked := before.question)
            and moves.Undo() == (asked.no, asked.yes)[move.yes]
        ):
            self._make(moves.Undo())  # of the question. A reply cannot undo, as a state has no past
            move, before = moves.Undo(), game.state
        known = self._explained()
        try:
            events = self._make(move)
        except Refusal as refusal:
            moot = isinstance(move, moves.Reply) and before.asks(Question.SAID)  # it would be refused at every yes
            if moot:
                self._make(moves.Undo())
            return narrator.refuse(refusal, before) + (self.call() if moot or refusal.reason == "still-owed" else [])
        self.last_move = move
        if before.question and isinstance(move, moves.Reply):
            self.last_move = before.question.yes if move.yes else before.question.no
        speech = narrator.tell(events, before, game.state, known)
        if events and events[-1].kind in ("rule-made", "rule-amended"):
            speech += bans.warning(self._lines, game.state.house_rules[int(str(events[-1].facts["number"])) - 1])
        if follow_up := self._follow_up(events):
            return speech + follow_up
        # Whoever was waited for is called again after an interruption, so that no clock runs unannounced.
        waiting = game.state.question or game.state.task
        if call and (_calls(before) != _calls(game.state) or waiting or isinstance(move, moves.Undo)):
            speech += narrator.call(game.state, events)
        return speech + (self.remarker.after(events, before, self._evening.banter) if call else [])

    def keep_doubted_name(self) -> None:
        """A table that just goes on, when asked about a name, means to keep it."""
        with suppress(Refusal):
            while (asked := self.state.question) and _is_about_a_name(asked):
                self._make(moves.Reply(True))

    def take_back(self) -> None:
        """Quietly undoes the last move, for a correction. Its word or name is not guessed again."""
        wrong, self.last_move = self.last_move, None
        self._make(moves.Undo())
        if self.state.question:
            self._make(moves.Undo())
        if isinstance(wrong, moves.Join) and self.state.started and not self.state.invited:
            self._make(moves.Invite(wrong.after))
        if isinstance(wrong, moves.Open | moves.Join):
            self.tries.rejected |= {wrong.topic if isinstance(wrong, moves.Open) else wrong.player.name}

    def _make(self, move: Move) -> list[Event]:
        events = self.game.make(move)
        tries = self.tries.carried_to(self.game.state)
        if tries is not self.tries:  # a word or a name that is taken back leaves what earlier tries at it had shown
            again = isinstance(move, moves.Undo) and tries.at == self._earlier_tries.at
            self.tries, self._earlier_tries = self._earlier_tries if again else tries, self.tries
        return events

    def _explained(self) -> set[object]:
        return self._heard_before | explained(self.game.story)

    def _narrator(self, lines: Lines) -> Narrator:
        return Narrator(lines, self.game.setup.draw_word)

    def _settle_offer(self, saved: Game, carry_on: bool) -> Speech:
        self.offered = None
        if not carry_on:
            return self._open()
        self.game, self.tries = saved, Tries().carried_to(saved.state)
        self.remarker = Remarker(saved, self._evening.remarks)
        return self.recall()

    def _follow_up(self, events: list[Event]) -> Speech:
        """The next step of opening or closing a game."""
        kinds, state = {event.kind for event in events}, self.state
        settled = {event.facts["question"] for event in events if event.kind == "replied"}
        if "new-game" in kinds:
            return self._new_game()
        if "over" in kinds:
            send_off = self.remarker.send_off(self._evening.banter)
            self.awards = self.remarker.awards(self._evening.banter)
            return send_off + recap(self._lines, state, self.game.story, self.awards)
        if "started" in kinds and "drew" not in kinds:
            return self._open()
        if Question.CARDS in settled:
            return self._offer_regulars()
        if Question.SAME_PLAYERS in settled and state.players:
            return self.make(moves.Start())
        return []

    def _open(self) -> Speech:
        state, say, evening = self.state, self._lines.say, self._evening
        if not state.started:
            if state.real_cards:
                return self._offer_regulars()
            return self.make(questions.whose_cards())
        if evening.seasoned and set(state.names) <= {player.name for player in evening.regulars}:
            speech = say("welcome-regulars")
        else:
            speech = say("welcome-can" if state.book.options.centre == "can" else "welcome")
            speech += say("ring-rule") if state.real_cards and state.book.options.ring_penalty else []
        for name, number in evening.phrasebook(self.game).by_number.items():
            speech += say("cannot-hear-name", player=name, number=number)
        return speech + self.call()

    def _offer_regulars(self) -> Speech:
        players = tuple(replace(player, away=False, water=False) for player in self._evening.regulars)
        if len(players) < MIN_PLAYERS:
            return self.call()
        return self.make(questions.same_players(players))

    def _new_game(self) -> Speech:
        state = self.state
        players = tuple(replace(player, away=False) for player in state.players)
        setup = replace(
            self.game.setup,
            book=state.book,
            deck=self._evening.shuffle(),
            players=players if len(players) >= MIN_PLAYERS else (),
            real_cards=state.real_cards,
        )
        self._heard_before = self._explained()
        self.game, self.last_move = Game(setup), None
        self.remarker = self.remarker.for_next(self.game)
        return self._lines.say("new-game") + self.call()


def _is_about_a_name(asked: moves.Ask) -> bool:
    """A doubtful name may also sound like another's, which is a second question inside the first."""
    if asked.kind is Question.ALIKE or isinstance(asked.yes, moves.Join):
        return True
    return isinstance(asked.yes, moves.Ask) and _is_about_a_name(asked.yes)


def _calls(state: State) -> object:
    """When this changes, the table needs telling who is up."""
    seats = state.started or state.names, state.invited, state.short_handed
    manner = state.paused, state.table_referees, state.real_cards
    return state.question, state.task, state.turn, len(state.drawn), seats, manner
