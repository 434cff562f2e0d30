"""When a command may be said: the conditions that the table in commands.py is written in."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from host.game import moves
from host.game.cards import RANKS
from host.game.moves import Question, Sighting
from host.game.reports import is_race, takes_confessions
from host.game.rules import RULES, roles_held, rules_on
from host.game.state import Phase
from host.tuning import Priors

if TYPE_CHECKING:
    from host.understand.situation import Situation

When = Callable[["Situation"], object]
# ruff: noqa: E731


def both(first: When, second: When) -> When:
    return lambda now: first(now) and second(now)


def either(first: When, second: When) -> When:
    return lambda now: first(now) or second(now)


def owed(*phases: Phase) -> When:
    return lambda now: now.owed in phases


def asked(*kinds: Question) -> When:
    return lambda now: now.state.asks(*kinds or Question)


def role(*sightings: Sighting) -> When:
    return lambda now: roles_held(now.state, *sightings)


def just(*kinds: type) -> When:
    return lambda now: isinstance(now.last, kinds)


# While one of these two holds, only what names it may be said, and in a pause what is HEARD_IN_A_PAUSE.
paused: When = lambda now: now.state.paused
offering: When = asked(Question.RESUME)

always: When = lambda now: True
seating: When = lambda now: not now.state.started
playing: When = lambda now: now.state.started
enough_players: When = lambda now: not now.state.short_handed
over: When = lambda now: now.state.over
fresh: When = lambda now: now.idle_s < Priors.JUST_CALLED_S
talking: When = lambda now: now.talking
unasked: When = lambda now: not now.state.question
someone_away: When = lambda now: len(now.state.present) < len(now.state.players)
someone_unnamed: When = lambda now: now.unnamed

who_broke_rule: When = asked(Question.BROKE_RULE)

real_cards: When = lambda now: now.state.started and now.state.real_cards
with_a_ring: When = lambda now: now.state.real_cards and now.state.book.options.ring_penalty
with_a_can: When = lambda now: now.state.started and now.state.book.options.centre == "can"
with_groups: When = lambda now: any(rule.drinks == "group" for rule in rules_on(now.state, *RANKS))
house_rules: When = lambda now: now.state.house_rules

card_due: When = lambda now: now.owed is Phase.DRAW or now.state.table_referees
host_deals: When = lambda now: card_due(now) and not now.state.real_cards
table_deals: When = both(card_due, real_cards)
just_named_a_card: When = lambda now: isinstance(now.last, moves.Draw) and now.last.card
task: When = lambda now: now.state.task
no_task: When = lambda now: now.state.started and not now.state.task
no_rule_owed: When = lambda now: now.state.started and now.owed is not Phase.RULE
short_of_answers: When = lambda now: now.state.task and now.owed is not Phase.ANSWER
may_give_up: When = lambda now: now.state.task and now.owed is not Phase.PLAYER
in_a_round: When = lambda now: now.state.task and now.state.task.is_round
answering: When = both(owed(Phase.ANSWER), unasked)
table_referees: When = lambda now: now.state.table_referees
choosing: When = lambda now: now.state.task and now.state.task.expects is Phase.PLAYER and not now.state.invited
choosing_two: When = lambda now: choosing(now) and now.state.task and RULES[now.state.task.rule].count > 1
choosing_a_partner: When = lambda now: choosing(now) and now.state.task and RULES[now.state.task.rule].cup

just_ruled: When = lambda now: now.state.ruling and fresh(now)
report_due: When = lambda now: now.state.reports
answer_report_due: When = lambda now: any(RULES[rule].awaits == "answered" for rule in now.state.reports)
race_settled: When = lambda now: is_race(now.state) and not now.state.reports and not now.state.task
pouring: When = lambda now: any(rule.cup for rule in rules_on(now.state))
confessing: When = lambda now: takes_confessions(now.state)
