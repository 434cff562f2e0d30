"""What the host cannot see, as the table reports it."""

from host.game import moves
from host.game.moves import Sighting
from host.game.play import Play, Refusal
from host.game.rounds import lose_round
from host.game.rules import RACES, RULES, roles_held, rules_on
from host.game.state import Phase, State


def report(play: Play, move: moves.Report) -> None:
    names = tuple(dict.fromkeys(move.players))
    if move.what == "has" and names:
        _confess(play, tuple(map(play.present, names)))
        return
    if move.what == "rule" and names:
        _broke_rule(play, tuple(map(play.present, names)), move.number)
        return
    if move.what in RACES and len(names) > 1:
        _tied(play, tuple(map(play.present, names)))
        return
    if len(names) != 1:
        raise Refusal("name-one")
    name, options = play.present(names[0]), play.state.book.options
    match move.what:
        case "last" | "floor" | "heaven" | "thumb":
            _was_last(play, move.what, name)
        case "lost":
            _lost(play, name)
        case "ruled":
            play.tell("table-rules", player=name)
            play.rule_against(name)
        case "answered":
            if not _settles(play, ("answered",), name):
                _caught_by(play, ("answered",), name, "answered-question")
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
            if not use_pass(play, name):
                raise Refusal("no-pass", player=name)


def use_pass(play: Play, name: str) -> bool:
    """Whether they had one."""
    roles = play.state.roles
    if spent := next((role for role in roles_held(play.state, "toilet") if roles[role] == name), None):
        play.set(roles={role: holder for role, holder in roles.items() if role != spent})
        play.tell("pass-used", player=name)
    return spent is not None


def is_race(state: State, races: tuple[Sighting, ...] = RACES) -> bool:
    """Whether the card on the table is one."""
    return any(rule.awaits in races for rule in rules_on(state))


def takes_confessions(state: State) -> bool:
    as_drawn = (RULES[rule] for rule in state.card_rules if isinstance(rule, str))  # the book may have changed since
    return any(rule.asks is Phase.STATEMENT for rule in (*as_drawn, *rules_on(state)))


def _settles(play: Play, sightings: tuple[Sighting, ...], name: str) -> bool:
    """Takes the one report that the current card waits for, if it waits for one of these."""
    waiting = play.state.reports
    rule = next((rule for rule in waiting if RULES[rule].awaits in sightings), None)
    if rule:
        play.set(reports=tuple(other for other in waiting if other != rule))
        play.tell("was-last" if RULES[rule].awaits in RACES else "chosen", player=name)
        play.rule_against(name, report=rule)
    return rule is not None


def _was_last(play: Play, gesture: Sighting, name: str) -> None:
    races = RACES if gesture == "last" else (gesture,)
    if _settles(play, races, name):
        return
    if is_race(play.state, races) and not roles_held(play.state, gesture):
        raise Refusal("already-reported")
    if any(RULES[rule].awaits in races for rule in play.state.overdue):
        play.set(overdue=())
        play.tell("was-last", player=name)
        play.rule_against(name)
        return
    if gesture == "last" and not roles_held(play.state, *RACES):
        raise Refusal("no-race")
    _caught_by(play, races, name, "was-last")


def _tied(play: Play, names: tuple[str, ...]) -> None:
    state = play.state
    races = [rule for rule in (*state.reports, *state.overdue) if RULES[rule].awaits in RACES]
    if not races and not roles_held(state, *RACES):
        raise Refusal("already-reported" if is_race(state) else "no-race")
    play.set(reports=tuple(rule for rule in state.reports if rule not in races), overdue=())
    play.tell("tied", players=names)
    _penalise(play, names, 1)


def _caught_by(play: Play, sightings: tuple[Sighting, ...], name: str, event: str) -> None:
    held = roles_held(play.state, *sightings)
    if not held:
        raise Refusal("no-master", role=next(role for role, rule in RULES.items() if rule.role in sightings))
    if all(play.state.roles[role] == name for role in held):
        raise Refusal("is-master", role=held[0], player=name)
    play.tell(event, player=name, roles=tuple(held))
    play.rule_against(name)


def _lost(play: Play, name: str) -> None:
    task = play.state.task
    if task and task.is_round:
        lose_round(play, name, "by-table", task)
    elif not _settles(play, (*RACES, "answered"), name):
        raise Refusal("already-reported" if is_race(play.state) else "nothing-lost")


def _broke_rule(play: Play, names: tuple[str, ...], number: int) -> None:
    if not (count := len(play.state.house_rules)):
        raise Refusal("no-house-rules")
    if play.state.asks(moves.Question.BROKE_RULE):
        play.set(question=None)
    penalty = play.state.book.options.rule_penalty
    number = 1 if count == 1 else number * (0 < number <= count)
    if len(names) == 1:
        play.tell("broke-rule", player=names[0], drinks=penalty, number=number)
    else:
        play.tell("several-broke-rule", players=names, drinks=penalty, number=number)
    if penalty:
        _penalise(play, names, penalty)


def _confess(play: Play, names: tuple[str, ...]) -> None:
    if not takes_confessions(play.state):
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
