"""When a command may be said: the conditions that commands.toml is written in."""

from collections.abc import Callable
from functools import cache, partial
from typing import get_args

from host.game import moves
from host.game.cards import RANKS
from host.game.moves import Question, Sighting
from host.game.reports import is_race, takes_confessions
from host.game.rules import RACES, RULES, roles_held, rules_on
from host.game.state import Phase
from host.tuning import Priors
from host.understand.situation import Situation

When = Callable[[Situation], object]
_READ_BACK = moves.Open | moves.MakeRule | moves.Join


@cache
def condition(text: str) -> When:
    """Names of conditions, joined by "and" and by "or". "And" binds tighter."""
    choices = [[CONDITIONS[name] for name in choice.split(" and ")] for choice in text.split(" or ")]
    if len(choices) == len(choices[0]) == 1:
        return choices[0][0]
    return lambda now: any(all(holds(now) for holds in choice) for choice in choices)


def _fresh(now: Situation) -> bool:
    return now.idle_s < Priors.JUST_CALLED_S


def _card_due(now: Situation) -> bool:
    return now.owed is Phase.DRAW or now.state.table_referees


def _choosing(now: Situation) -> bool:
    return now.state.task is not None and now.state.task.expects is Phase.PLAYER and not now.state.invited


def _named_a_card(now: Situation) -> bool:
    return isinstance(now.last, moves.Draw) and bool(now.last.card)


CONDITIONS: dict[str, When] = {
    **{f"owed-{phase}": partial(lambda phase, now: now.owed is phase, phase) for phase in Phase},
    **{f"asked-{kind}": partial(lambda kind, now: now.state.asks(kind), kind) for kind in Question},
    **{f"role-{what}": partial(lambda what, now: roles_held(now.state, what), what) for what in get_args(Sighting)},
    "role-in-a-race": lambda now: roles_held(now.state, *RACES),
    # While one of these two holds, only what names it may be said, and in a pause what is marked in-a-pause.
    "paused": lambda now: now.state.paused,
    "offering": lambda now: now.state.asks(Question.RESUME),
    # The evening.
    "always": lambda now: True,
    "asked": lambda now: now.state.question,
    "seating": lambda now: not now.state.started,
    "playing": lambda now: now.state.started,
    "no-card-yet": lambda now: not now.state.drawn,
    "enough-players": lambda now: not now.state.short_handed,
    "over": lambda now: now.state.over,
    "fresh": _fresh,
    "talking": lambda now: now.talking,
    "someone-away": lambda now: len(now.state.present) < len(now.state.players),
    "someone-unnamed": lambda now: now.unnamed,
    # The table's rules.
    "real-cards": lambda now: now.state.started and now.state.real_cards,
    "cards-at-seating": lambda now: now.state.real_cards and not now.state.started,
    "with-a-ring": lambda now: now.state.real_cards and now.state.book.options.ring_penalty,
    "with-a-can": lambda now: now.state.started and now.state.book.options.centre == "can",
    "with-groups": lambda now: any(rule.drinks == "group" for rule in rules_on(now.state, *RANKS)),
    "house-rules": lambda now: now.state.house_rules,
    # What the card asks for.
    "host-deals": lambda now: _card_due(now) and not now.state.real_cards,
    "table-deals": lambda now: _card_due(now) and now.state.real_cards,
    "task": lambda now: now.state.task,
    "no-task": lambda now: now.state.started and not now.state.task,
    "no-rule-owed": lambda now: now.state.started and now.owed is not Phase.RULE,
    "short-of-answers": lambda now: now.state.task and now.owed is not Phase.ANSWER,
    "may-give-up": lambda now: now.state.task and now.owed is not Phase.PLAYER,
    "in-a-round": lambda now: now.state.task and now.state.task.is_round,
    "answering": lambda now: now.owed is Phase.ANSWER and not now.state.question,
    "table-referees": lambda now: now.state.table_referees,
    "choosing": _choosing,
    "choosing-two": lambda now: _choosing(now) and RULES[now.state.tasks[0].rule].count > 1,
    "choosing-a-partner": lambda now: _choosing(now) and RULES[now.state.tasks[0].rule].cup,
    "report-due": lambda now: now.state.reports,
    "answer-report-due": lambda now: any(RULES[rule].awaits == "answered" for rule in now.state.reports),
    "race-settled": lambda now: is_race(now.state) and not now.state.reports and not now.state.task,
    "pouring": lambda now: any(rule.cup for rule in rules_on(now.state)),
    "confessing": lambda now: takes_confessions(now.state),
    # What has just happened.
    "just-ruled": lambda now: now.state.ruling and _fresh(now),
    "just-named-a-card": _named_a_card,
    "read-back": lambda now: isinstance(now.last, _READ_BACK),
    "correctable": lambda now: (
        isinstance(now.last, _READ_BACK | moves.Choose | moves.Answer | moves.Report) or _named_a_card(now)
    ),
}
