"""What each card rule does. A new rule is an entry in RULES here, and its lines in lang/en/data/lines.toml."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from host.game.book import OwnRule
from host.game.cards import rank_of
from host.game.moves import Ask, Question, Sighting, Split
from host.game.play import Play, Refusal
from host.game.state import Phase, Pour, State, Task

KINGS = 4
RACES: tuple[Sighting, ...] = ("last", "thumb", "floor", "heaven")  # the last one drinks; all but the first say at what


@dataclass(frozen=True)
class Rule:
    """A rule is its traits. Nothing outside this file knows a rule by its name."""

    drinks: Literal["everyone", "drawer", "group"] | None = None  # a group is the one with the rule's name
    count: int = 1  # of those drinks, or of the players who may be chosen
    counted: bool = False  # the host may count aloud until all can stop
    cup: bool = False  # it fills the cup in the middle
    role: Sighting | None = None  # the drawer holds a role, about which this can be reported
    awaits: Sighting | None = None  # the one report that settles it
    asks: Phase | None = None  # of the drawer
    drawn: Callable[[Play, str, str], None] | None = None  # whatever else it does, given its name and the drawer
    chosen: Callable[[Play, Task, tuple[str, ...]], None] | None = None  # for a rule that asks "who?"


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
            play.add_task(Task(rule, Phase.PLAYER, drawer))
        else:
            drink_the_cup(play, drawer, None)


def _partner(play: Play, task: Task, names: tuple[str, ...]) -> None:
    if names and (partner := _just_one(names)) != task.player:
        play.set(question=Ask(Question.ACCEPT, partner, yes=Split(partner), no=Split(None)))
    else:
        split(play, Split(None))


def split(play: Play, move: Split) -> None:
    task = play.owed(Phase.PLAYER, refusal="no-cup")
    if not RULES[task.rule].cup:
        raise Refusal("no-cup")
    play.finish_task()
    drink_the_cup(play, task.player, move.partner and play.present(move.partner))


def drink_the_cup(play: Play, drawer: str, partner: str | None) -> None:
    drinkers = (drawer, partner) if partner else (drawer,)
    play.tell("cup-split" if partner else "cup", players=drinkers)
    play.drink(drinkers)


RULES = {
    "waterfall": Rule(drinks="everyone", counted=True),
    "waterfall-drawer-last": Rule(drinks="everyone", counted=True),
    "you": Rule(asks=Phase.PLAYER, chosen=_you),
    "me": Rule(drinks="drawer"),
    "floor": Rule(awaits="floor"),
    "thumb-master": Rule(role="thumb"),
    "guys": Rule(drinks="group"),
    "social": Rule(drinks="everyone"),
    "girls": Rule(drinks="group"),
    "heaven": Rule(awaits="heaven"),
    "mate": Rule(asks=Phase.PLAYER, drawn=_mate_drawn, chosen=_mate_chosen),
    "rhyme": Rule(asks=Phase.WORD),
    "categories": Rule(asks=Phase.CATEGORY),
    "make-a-rule": Rule(asks=Phase.RULE),
    "never-have-i-ever": Rule(asks=Phase.STATEMENT),
    "question-master": Rule(role="answered"),
    "kings-cup": Rule(cup=True, drawn=_king, chosen=_partner),
    "give": Rule(asks=Phase.PLAYER, count=2, chosen=_give),
    "take": Rule(drinks="drawer", count=2),
    "floor-master": Rule(role="floor"),
    "heaven-master": Rule(role="heaven"),
    "nose": Rule(awaits="last"),
    "reverse": Rule(drawn=_reverse),
    "questions": Rule(awaits="answered"),
    "toilet-pass": Rule(role="toilet"),
}


def rules_on(state: State, *ranks: str) -> list[Rule]:
    """Those of these ranks, or else of the card on the table."""
    ranks = ranks or tuple(map(rank_of, state.drawn[-1:]))
    return [RULES[rule] for rank in ranks for rule in state.book.cards[rank] if isinstance(rule, str)]


def roles_held(state: State, *sightings: Sighting) -> list[str]:
    return [name for name, rule in RULES.items() if rule.role in sightings and name in state.roles]


def play_rule(play: Play, rule: str | OwnRule, drawer: str) -> None:
    if isinstance(rule, OwnRule):
        return _play_own(play, rule, drawer)
    traits, state = RULES[rule], play.state
    play.tell("rule", rule=rule, player=drawer)
    if traits.drinks:
        group = (player.name for player in state.players if player.group == rule)
        play.drink({"everyone": state.present, "drawer": (drawer,), "group": group}[traits.drinks], traits.count)
    if traits.role:
        play.set(roles={**state.roles, rule: drawer})
    if traits.awaits:
        play.set(reports=(*state.reports, rule))
    if traits.asks:
        play.add_task(Task(rule, traits.asks, drawer, rhyming=traits.asks is Phase.WORD))
    return traits.drawn(play, rule, drawer) if traits.drawn else None


def _play_own(play: Play, rule: OwnRule, drawer: str) -> None:
    play.tell("own-rule", title=rule.title, text=rule.say)
    state = play.state
    if rule.drinks == "chosen":
        play.add_task(Task("you", Phase.PLAYER, drawer))
    elif rule.drinks == "everyone":
        play.tell("everyone-drinks")
        play.drink(state.present)
    elif rule.drinks != "nobody":
        name = {"drawer": drawer, "left": state.after(drawer, 1), "right": state.after(drawer, -1)}[rule.drinks]
        play.tell("chosen", player=name)
        play.drink([name])
