"""`step(state, move)`: the one way a game changes."""

from collections.abc import Callable
from typing import Any

from host.game import appeals, moves, reports, rounds, rules, seats, turns
from host.game.moves import Move, Question
from host.game.play import Event, Play, Refusal
from host.game.state import Setup, State


def begin(setup: Setup) -> State:
    """Refuses players who cannot sit at one table."""
    play = Play(State(setup.book, setup.deck, setup.real_cards))
    if setup.players:
        seats.seat(play, moves.Seat(setup.players))
        _start(play, moves.Start())
    return play.state


def step(state: State, move: Move) -> tuple[State, list[Event]]:
    """The state after the move, and what happened. Raises a Refusal for a move that cannot be made."""
    play = Play(state)
    _apply(play, move)
    after = play.state
    if _moved_past(state, after):
        play.set(question=None if after.question is state.question else after.question, invited=None)
    if not after.over and not after.tasks and (after.ending or not after.deck):
        _finish(play)
    return play.state, play.events


def _moved_past(before: State, after: State) -> bool:
    """Whether play has overtaken an open question. A change of seats has seen to that itself."""
    if before.question and before.question.kind is Question.OVERTURN and after.ruling != before.ruling:
        return True
    return after.present == before.present and (after.tasks, after.drawn) != (before.tasks, before.drawn)


def _apply(play: Play, move: Move) -> None:
    state = play.state
    if state.paused and not isinstance(move, WHILE_PAUSED):
        raise Refusal("in-a-pause")
    if not state.started and not isinstance(move, ANY_TIME + BEFORE_THE_START):
        raise Refusal("not-started")
    late_report = isinstance(move, moves.Report) and (state.reports or move.what == "has")  # for the last card
    if state.over and not isinstance(move, ANY_TIME + AFTER_THE_END) and not late_report:
        raise Refusal("game-over")
    HANDLERS[type(move)](play, move)


def _start(play: Play, move: moves.Start) -> None:
    if play.state.started:
        raise Refusal("already-started")
    if play.state.short_handed:
        raise Refusal("too-few")
    play.set(started=True, question=None)
    play.tell("started")


def _end(play: Play, move: moves.End) -> None:
    play.set(ruling=None, reports=())  # or an objection would start the game again
    _finish(play)


def _finish(play: Play) -> None:
    play.set(over=True, tasks=(), question=None, invited=None)
    play.tell("over")


def _ask(play: Play, move: moves.Ask) -> None:
    play.set(question=move)


def _reply(play: Play, move: moves.Reply) -> None:
    question = play.state.question
    if question is None:
        raise Refusal("no-question")
    play.set(question=None)
    play.tell("replied", question=question.kind, reply="yes" if move.yes else "no")
    if outcome := question.yes if move.yes else question.no:
        _apply(play, outcome)


def _pause(play: Play, move: moves.Pause) -> None:
    play.set(paused=True)
    play.tell("paused")


def _resume(play: Play, move: moves.Resume) -> None:
    if not play.state.paused:
        raise Refusal("not-paused")
    play.set(paused=False)
    play.tell("resumed")


def _use_book(play: Play, move: moves.UseBook) -> None:
    play.set(book=move.book)
    play.set(players=seats.declare_groups(play, play.state.players))
    play.tell("book-changed")


def _use_cards(play: Play, move: moves.UseCards) -> None:
    play.set(real_cards=move.real, question=None)
    play.tell("real-cards" if move.real else "host-cards")


def _referee(play: Play, move: moves.Referee) -> None:
    play.set(by_ear=move.by_ear)
    play.tell("can-hear" if move.by_ear else "too-loud")


def _several(play: Play, move: moves.Several) -> None:
    for each in move.moves:
        _apply(play, each)


def _new_game(play: Play, move: moves.NewGame) -> None:
    play.tell("new-game")  # a new game needs a new shuffle, which is the caller's


def _undo(play: Play, move: moves.Undo) -> None:
    raise Refusal("nothing-to-undo")  # a state alone has no past: see Game


ANY_TIME = (moves.Ask, moves.Reply, moves.NewGame, moves.UseBook, moves.UseCards, moves.Referee)
SEATING = (moves.Seat, moves.Join, moves.Leave, moves.Group, moves.Water, moves.Nickname, moves.First, moves.Several)
BEFORE_THE_START = (*SEATING, moves.Start)
WHILE_PAUSED = (*SEATING, moves.Away, moves.Back, moves.UseBook, moves.Resume)
AFTER_THE_END = (*SEATING, moves.Poured, moves.Objection, moves.Reassign)
HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    moves.Draw: turns.draw,
    moves.Choose: turns.choose,
    moves.Statement: turns.statement,
    moves.MakeRule: turns.make_rule,
    moves.CancelRule: turns.cancel_rule,
    moves.AmendRule: turns.amend_rule,
    moves.Overlook: turns.overlook,
    moves.Poured: turns.poured,
    moves.Skip: turns.skip,
    moves.Split: rules.split,
    moves.Open: rounds.open_round,
    moves.Answer: rounds.answer,
    moves.Lose: rounds.lose,
    moves.Challenge: rounds.challenge,
    moves.Report: reports.report,
    moves.Objection: appeals.objection,
    moves.Reassign: appeals.reassign,
    moves.Seat: seats.seat,
    moves.Join: seats.join,
    moves.Invite: seats.invite,
    moves.Leave: seats.leave,
    moves.Away: seats.away,
    moves.Back: seats.back,
    moves.Water: seats.water,
    moves.Group: seats.group,
    moves.Nickname: seats.nickname,
    moves.First: seats.first,
    moves.Several: _several,
    moves.Start: _start,
    moves.End: _end,
    moves.NewGame: _new_game,
    moves.Ask: _ask,
    moves.Reply: _reply,
    moves.Pause: _pause,
    moves.Resume: _resume,
    moves.UseBook: _use_book,
    moves.UseCards: _use_cards,
    moves.Referee: _referee,
    moves.Undo: _undo,
}
