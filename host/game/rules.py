"""What each card rule does. A new rule is an entry in RULES here, and its lines in talk/data/lines.toml."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from host.game.book import OwnRule
from host.game.moves import Ask, Split
from host.game.play import Play, Refusal
from host.game.state import Pour, Task

KINGS = 4
Drawn = Callable[[Play, str, str], None]  # the play, the rule's name, the drawer
Chosen = Callable[[Play, Task, tuple[str, ...]], None]


@dataclass(frozen=True)
class Rule:
    drawn: Drawn
    chosen: Chosen | None = None  # for a rule that asks "who?"


def _everyone_drinks(play: Play, rule: str, drawer: str) -> None:
    play.drink(play.state.present)


def _drawer_drinks(count: int) -> Drawn:
    def drawn(play: Play, rule: str, drawer: str) -> None:
        play.drink([drawer], count)

    return drawn


def _group_drinks(play: Play, rule: str, drawer: str) -> None:
    play.drink(player.name for player in play.state.players if player.group == rule)


def _awaits_report(play: Play, rule: str, drawer: str) -> None:
    play.set(reports=(*play.state.reports, rule))


def _gives_role(play: Play, rule: str, drawer: str) -> None:
    play.set(roles={**play.state.roles, rule: drawer})


def _asks(expects: Literal["player", "word", "category", "rule", "statement"]) -> Drawn:
    def drawn(play: Play, rule: str, drawer: str) -> None:
        play.add_task(Task(rule, expects, drawer))

    return drawn


def _reverse(play: Play, rule: str, drawer: str) -> None:
    play.set(direction=-play.state.direction)
    play.set(turn=play.state.after(drawer))


def _just_one(names: tuple[str, ...]) -> str:
    if len(names) != 1:
        raise Refusal("name-one")
    return names[0]


def _you(play: Play, task: Task, names: tuple[str, ...]) -> None:
    name = _just_one(names)
    play.finish_task()
    play.tell("chosen", player=name)
    play.rule_against(name, reopens=task)


def _give(play: Play, task: Task, names: tuple[str, ...]) -> None:
    play.finish_task()
    if len(names) == 2:
        play.tell("given-each", players=names)
        play.drink(names)
    else:
        play.tell("given-both", player=_just_one(names))
        play.rule_against(names[0], 2, reopens=task)


def _mate_drawn(play: Play, rule: str, drawer: str) -> None:
    if play.state.book.options.mates == "latest":
        play.set(mates=())
    play.add_task(Task(rule, "player", drawer))


def _mate_chosen(play: Play, task: Task, names: tuple[str, ...]) -> None:
    mate = _just_one(names)
    if mate == task.player:
        raise Refusal("not-yourself")
    mutual = play.state.book.options.mutual_mates
    pairs = [(task.player, mate), (mate, task.player)] if mutual else [(task.player, mate)]
    play.set(mates=tuple(dict.fromkeys([*play.state.mates, *pairs])))
    play.finish_task()
    play.tell("mutual-mates" if mutual else "mates", player=task.player, mate=mate)


def _king(play: Play, rule: str, drawer: str) -> None:
    play.set(kings=(*play.state.kings, Pour(drawer)))
    count, options = len(play.state.kings), play.state.book.options
    if options.centre == "can":
        play.tell("king-can", player=drawer)
    elif count % KINGS:
        play.tell("king", player=drawer)
    else:
        play.set(ending=options.ends == "fourth-king")
        play.tell("fourth-king", player=drawer)
        if options.split_cup:
            play.add_task(Task(rule, "player", drawer))
        else:
            drink_the_cup(play, drawer, None)


def _partner(play: Play, task: Task, names: tuple[str, ...]) -> None:
    if names and (partner := _just_one(names)) != task.player:
        play.set(question=Ask("accept", partner, yes=Split(partner), no=Split(None)))
    else:
        split(play, Split(None))


def split(play: Play, move: Split) -> None:
    task = play.owed("player", refusal="no-cup")
    if task.rule != "kings-cup":
        raise Refusal("no-cup")
    play.finish_task()
    drink_the_cup(play, task.player, move.partner and play.present(move.partner))


def drink_the_cup(play: Play, drawer: str, partner: str | None) -> None:
    drinkers = (drawer, partner) if partner else (drawer,)
    play.tell("cup-split" if partner else "cup", players=drinkers)
    play.drink(drinkers)


RULES = {
    "waterfall": Rule(_everyone_drinks),
    "waterfall-drawer-last": Rule(_everyone_drinks),
    "you": Rule(_asks("player"), _you),
    "me": Rule(_drawer_drinks(1)),
    "floor": Rule(_awaits_report),
    "thumb-master": Rule(_gives_role),
    "guys": Rule(_group_drinks),
    "social": Rule(_everyone_drinks),
    "girls": Rule(_group_drinks),
    "heaven": Rule(_awaits_report),
    "mate": Rule(_mate_drawn, _mate_chosen),
    "rhyme": Rule(_asks("word")),
    "categories": Rule(_asks("category")),
    "make-a-rule": Rule(_asks("rule")),
    "never-have-i-ever": Rule(_asks("statement")),
    "question-master": Rule(_gives_role),
    "kings-cup": Rule(_king, _partner),
    "give": Rule(_asks("player"), _give),
    "take": Rule(_drawer_drinks(2)),
    "floor-master": Rule(_gives_role),
    "heaven-master": Rule(_gives_role),
    "nose": Rule(_awaits_report),
    "reverse": Rule(_reverse),
    "questions": Rule(_awaits_report),
    "toilet-pass": Rule(_gives_role),
}


def play_rule(play: Play, rule: str | OwnRule, drawer: str) -> None:
    if isinstance(rule, str):
        play.tell("rule", rule=rule, player=drawer)
        RULES[rule].drawn(play, rule, drawer)
        return
    play.tell("own-rule", title=rule.title, text=rule.say)
    state = play.state
    if rule.drinks == "chosen":
        play.add_task(Task("you", "player", drawer))
    elif rule.drinks == "everyone":
        play.tell("everyone-drinks")
        play.drink(state.present)
    elif rule.drinks != "nobody":
        name = {"drawer": drawer, "left": state.after(drawer, 1), "right": state.after(drawer, -1)}[rule.drinks]
        play.tell("chosen", player=name)
        play.drink([name])
