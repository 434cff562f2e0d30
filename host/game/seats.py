"""Who is at the table, which can change at any moment."""

from collections.abc import Iterable

from msgspec.structs import replace

from host.game import moves
from host.game.moves import Player, Question
from host.game.play import Play, Refusal
from host.game.reports import use_pass
from host.game.state import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS, Phase, State, Task
from host.lang.en.text import normalise


def seat(play: Play, move: moves.Seat) -> None:
    if play.state.started and len(move.players) < MIN_PLAYERS:
        raise Refusal("too-few")
    known = {player.name: player for player in play.state.players}
    _reseat(play, tuple(known.get(player.name, player) for player in move.players))
    play.tell("seated", players=play.state.names)


def join(play: Play, move: moves.Join) -> None:
    players = play.state.players
    place = len(players) if move.after is None else play.state.names.index(play.seated(move.after)) + 1
    _reseat(play, (*players[:place], move.player, *players[place:]))
    if play.state.started and players:
        play.tell("joined", player=move.player.name, other=players[place - 1].name)
    else:
        play.tell("named", player=move.player.name)


def first(play: Play, move: moves.First) -> None:
    if play.state.drawn:
        raise Refusal("already-started")
    play.set(first=play.present(move.player), turn=move.player)
    play.tell("goes-first", player=move.player)


def invite(play: Play, move: moves.Invite) -> None:
    if len(play.state.players) >= MAX_PLAYERS:
        raise Refusal("too-many")
    play.set(invited=move, question=None)


def leave(play: Play, move: moves.Leave) -> None:
    name = play.seated(move.player)
    play.tell("left", player=name)
    _reseat(play, tuple(player for player in play.state.players if player.name != name))


def away(play: Play, move: moves.Away) -> None:
    play.tell("away", player=play.present(move.player))
    use_pass(play, move.player)
    _change(play, move.player, away=True)


def back(play: Play, move: moves.Back) -> None:
    if play.seated(move.player) in play.state.present:
        raise Refusal("not-away", player=move.player)
    play.tell("back", player=move.player)
    _change(play, move.player, away=False)


def water(play: Play, move: moves.Water) -> None:
    _change(play, play.seated(move.player), water=True)
    play.tell("noted")


def group(play: Play, move: moves.Group) -> None:
    for name in move.players:
        _change(play, play.seated(name), group=move.group)
    play.tell("grouped", players=move.players, group=move.group)


def nickname(play: Play, move: moves.Nickname) -> None:
    state, name = play.state, play.seated(move.player)
    _check((*state.names, move.name))
    play.set(
        nicknames=(*(pair for pair in state.nicknames if pair[1] != name and pair[0] != move.name), (move.name, name))
    )
    play.tell("nicknamed", player=name, text=move.name)


def declare_groups(play: Play, players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Puts players who have no group yet in the one that the book gives them."""
    declared = {normalise(name): group for group, names in play.state.book.groups.items() for name in names}
    return tuple(replace(each, group=each.group or declared.get(normalise(each.name), "")) for each in players)


def _change(play: Play, name: str, **changes: object) -> None:
    _reseat(play, tuple(replace(each, **changes) if each.name == name else each for each in play.state.players))


def _check(names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        spelling = normalise(name)
        if not spelling or len(name) > MAX_NAME:
            raise Refusal("not-a-name")
        if spelling in seen:
            raise Refusal("name-taken", player=name)
        seen.add(spelling)


def _reseat(play: Play, players: tuple[Player, ...]) -> None:
    """Installs new seats, and lets go of whatever depended on someone who is no longer in one."""
    if len(players) > MAX_PLAYERS:
        raise Refusal("too-many")
    _check(player.name for player in players)
    before = play.state
    play.set(players=declare_groups(play, players))
    now = play.state
    names, ruling = now.names, now.ruling
    if ruling and ruling.reopens:
        reopens = _handed_on(ruling.reopens, before, now)
        ruling = replace(ruling, reopens=reopens) if reopens else None
    play.set(
        drinks=dict.fromkeys(names, 0) | now.drinks,
        roles={role: holder for role, holder in now.roles.items() if holder in names},
        nicknames=tuple(pair for pair in now.nicknames if pair[1] in names and pair[0] not in names),
        mates=tuple(pair for pair in now.mates if set(pair) <= set(names)),
        turn=_next_to_draw(before, now),
        tasks=tuple(task for each in now.tasks if (task := _handed_on(each, before, now))),
        ruling=ruling,
    )
    if now.present != before.present:
        play.set(question=_question_left(before, now), invited=None)


def _next_to_draw(before: State, now: State) -> str:
    """Until a card is done, nobody has been called, so the turn goes by the new seats."""
    if not now.drawn:
        return now.first if now.first in now.present else next(iter(now.present), "")
    if now.tasks and now.drawer in now.present:
        return now.after(now.drawer)
    return _stand_in(now.turn, before, now)


def _question_left(before: State, now: State) -> moves.Ask | None:
    """An open question stays open, unless it was about the seats or about someone who has gone."""
    gone, question, task = set(before.present) - set(now.present), before.question, before.task
    if gone and now.started and now.short_handed and not now.over:
        return moves.Ask(Question.TOO_FEW, yes=moves.End())
    if question is None or not now.started or question.kind in (Question.TOO_FEW, Question.ALIKE, Question.SAID):
        return None
    about = task.player if task else before.turn
    if task and task.answers and (question.kind is Question.FITS or question.yes == moves.Lose("repeated")):
        about = task.answers[-1].player
    return None if gone & {about, question.text} else question


def _stand_in(name: str, before: State, now: State) -> str:
    """That player if they are still at the table, or else the next one who is."""
    seats = before.names
    start = seats.index(name) if name in seats else 0
    around = [seats[(start + now.direction * n) % len(seats)] for n in range(len(seats))]
    return next((each for each in (*around, *now.present) if each in now.present), "")


def _handed_on(task: Task, before: State, now: State) -> Task | None:
    """A round goes on without its player. What only the drawer could give is dropped."""
    if task.player in now.present:
        return task
    following = _stand_in(task.player, before, now)
    if task.expects in (Phase.ANSWER, Phase.STATEMENT) and following and following not in task.done:
        return replace(task, player=following)
    return None
