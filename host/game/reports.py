"""What the host cannot see, as the table reports it."""

from host.game import moves
from host.game.cards import rank_of
from host.game.play import Play, Refusal
from host.game.rounds import lose_round
from host.game.state import State

RACES = ("floor", "heaven", "nose")  # the cards where the last one drinks
GESTURES = ("thumb", "floor", "heaven")  # each can have a master


def report(play: Play, move: moves.Report) -> None:
    names = tuple(dict.fromkeys(move.players))
    if move.what == "has" and names:
        _confess(play, tuple(map(play.present, names)))
        return
    if move.what == "rule" and names:
        _broke_rule(play, tuple(map(play.present, names)))
        return
    if len(names) != 1:
        raise Refusal("name-one")
    name, options = play.present(names[0]), play.state.book.options
    match move.what:
        case "last" | "floor" | "heaven" | "thumb":
            _was_last(play, move.what, name)
        case "lost":
            _lost(play, name)
        case "answered":
            if not _settles(play, ("questions",), name):
                _caught_by(play, "question-master", name, "answered-question")
        case "ring":
            if not options.ring_penalty:
                raise Refusal("no-ring")
            play.tell("broke-ring", player=name)
            play.rule_against(name)
        case "can":
            if options.centre != "can":
                raise Refusal("no-can")
            play.tell("opened-can", player=name)
            play.drink([name])
            play.set(tasks=(), ruling=None, ending=True)
        case "toilet":
            if play.state.roles.get("toilet-pass") != name:
                raise Refusal("no-pass", player=name)
            use_pass(play, name)


def use_pass(play: Play, name: str) -> None:
    play.set(roles={role: holder for role, holder in play.state.roles.items() if role != "toilet-pass"})
    play.tell("pass-used", player=name)


def card_carries(state: State, *rules: str) -> bool:
    return bool(state.drawn) and any(rule in rules for rule in state.book.cards[rank_of(state.drawn[-1])])


def _settles(play: Play, rules: tuple[str, ...], name: str) -> bool:
    """Takes the one report that the current card waits for, if it waits for one of these."""
    waiting = play.state.reports
    rule = next((rule for rule in waiting if rule in rules), None)
    if rule:
        play.set(reports=tuple(other for other in waiting if other != rule))
        play.tell("was-last" if rule in RACES else "chosen", player=name)
        play.rule_against(name, report=rule)
    return rule is not None


def _was_last(play: Play, gesture: str, name: str) -> None:
    races = RACES if gesture == "last" else (gesture,)
    if _settles(play, races, name):
        return
    if card_carries(play.state, *races) and f"{gesture}-master" not in play.state.roles:
        raise Refusal("already-reported")
    if set(races) & set(play.state.overdue):
        play.set(overdue=())
        play.tell("was-last", player=name)
        play.rule_against(name)
        return
    if gesture != "last":
        _caught_by(play, f"{gesture}-master", name, "was-last")
        return
    masters = [role for each in GESTURES if (role := f"{each}-master") in play.state.roles]
    if not masters:
        raise Refusal("no-race")
    _caught_by(play, min(masters, key=lambda role: play.state.roles[role] == name), name, "was-last")


def _caught_by(play: Play, role: str, name: str, event: str) -> None:
    holder = play.state.roles.get(role)
    if holder is None:
        raise Refusal("no-master", role=role)
    if holder == name:
        raise Refusal("is-master", role=role, player=name)
    play.tell(event, player=name)
    play.rule_against(name)


def _lost(play: Play, name: str) -> None:
    task = play.state.task
    if task and task.is_round:
        lose_round(play, name, "by-table", task)
    elif not _settles(play, (*RACES, "questions"), name):
        raise Refusal("already-reported" if card_carries(play.state, *RACES) else "nothing-lost")


def _broke_rule(play: Play, names: tuple[str, ...]) -> None:
    if not play.state.house_rules:
        raise Refusal("no-house-rules")
    penalty = play.state.book.options.rule_penalty
    if len(names) == 1:
        play.tell("broke-rule", player=names[0], drinks=penalty)
    else:
        play.tell("several-broke-rule", players=names, drinks=penalty)
    if penalty:
        _penalise(play, names, penalty)


def _confess(play: Play, names: tuple[str, ...]) -> None:
    if not card_carries(play.state, "never-have-i-ever"):
        raise Refusal("no-statement")
    fresh = tuple(name for name in names if name not in play.state.confessed)
    if not fresh:
        raise Refusal("already-reported")
    play.set(confessed=(*play.state.confessed, *fresh))
    play.tell("confessed", players=fresh)
    _penalise(play, fresh, 1)


def _penalise(play: Play, names: tuple[str, ...], count: int) -> None:
    """An appeal is one player's, so a report of several can only be undone."""
    if len(names) == 1:
        play.rule_against(names[0], count)
    else:
        play.set(ruling=None)
        play.drink(names, count)
