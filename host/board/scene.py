"""What the loop shows the board, and the JSON that a page gets of it."""

from dataclasses import dataclass
from typing import Any

import msgspec

from host.game.cards import RANKS, card_name, rank_of
from host.game.moves import Sighting
from host.game.rules import RACES, RULES, roles_held, rules_on
from host.game.state import State
from host.game.view import view


@dataclass(frozen=True)
class Wording:
    """One rule of a card, in the host's words."""

    rule: str  # its name in a rules file; empty for the table's own
    title: str
    text: str


class Scene(msgspec.Struct, frozen=True):
    """Nothing in it is ever changed, so any thread may read it."""

    at: str  # changes whenever the state does
    state: State
    card: list[Wording]  # the one on the table, as it was when drawn
    cards: dict[str, list[Wording]]  # by rank
    titles: dict[str, str]  # of every rule
    reports: list[Sighting]  # what the table could report now
    question: str = ""  # the open one, as the host puts it
    seconds: int | None = None  # left on a round's clock
    heard: str = ""
    speaker: str = ""  # whose voice that seemed to be
    said: str = ""
    signal: str = ""  # the one that went with what was said
    listening_for: list[str] = []  # what the Jack rules forbid
    banter: str = ""  # where the dial stands
    cup: str = ""  # who drinks it, while that is the news
    recap: list[str] = []  # once the game is over


@dataclass(frozen=True)
class Hearing:
    status: str  # off, listening, talking, unsure or deaf
    level: int


def picture(scene: Scene, address: str = "", code: str = "") -> dict[str, Any]:
    """`page` is for this package's own pages, and the rest is public. The order of the deck is in neither."""
    state = scene.state
    return {
        "at": scene.at,
        "state": view(state),
        "heard": scene.heard,
        "said": scene.said,
        "page": {
            "started": state.started,
            "real_cards": state.real_cards,
            "centre": state.book.options.centre,
            "direction": state.direction,
            "card": _card(scene),
            "cards": list(scene.cards.items()),  # JavaScript would sort an object's numeric keys first
            "drawn": state.drawn if state.real_cards else (),
            "task": state.task and state.task.rule,
            "owed": _owed(state),
            "short_handed": state.short_handed,
            "table_referees": state.table_referees,
            "question": scene.question,
            "round": _round(scene),
            "signal": _signal(scene),
            "awaits_report": bool(state.reports),
            "reports": scene.reports,
            "ruling": state.ruling is not None,
            "seats": _seats(state),
            "roles": [
                {"rule": role, "title": scene.titles[role], "player": holder} for role, holder in state.roles.items()
            ],
            "grouped": any(rule.drinks == "group" for rule in rules_on(state, *RANKS)),
            "pours": state.kings,
            "jack_rules": state.house_rules,
            "cup": scene.cup,
            "recap": scene.recap,
            "speaker": scene.speaker,
            "listening_for": scene.listening_for,
            "banter": scene.banter,
            "invitation": {"address": address, "code": code} if address else None,
        },
    }


def _card(scene: Scene) -> dict[str, Any] | None:
    if not scene.state.drawn:
        return None
    card = scene.state.drawn[-1]
    rank = rank_of(card)
    face = {"rank": rank, "suit": card.removeprefix(rank), "name": card_name(card)}
    return face | {"drawer": scene.state.drawer, "rules": scene.card}


def _owed(state: State) -> object:
    """Names the turn that typed words would be for. A pause, a question or a change of other seats leaves it be."""
    task = state.task
    return task and (len(state.drawn), task.rule, task.expects, task.player, len(task.answers))


def _round(scene: Scene) -> dict[str, Any] | None:
    task = scene.state.task
    if not task or not task.opening:
        return None
    return {
        "answers": [{"player": said.player, "text": said.shown, "sure": not said.heard} for said in task.answers],
        "seconds": scene.seconds,
        "allowed": scene.state.answer_seconds,
    }


def _signal(scene: Scene) -> str:
    """The host has one sound for whoever was last, but the official points at where it happened."""
    if scene.signal != "last":
        return scene.signal
    ruling = scene.state.ruling
    held = (RULES[role].role for role in roles_held(scene.state, *RACES))
    return (
        ruling.report
        if ruling and ruling.report and RULES[ruling.report].awaits in RACES
        else next(held, "") or "thumb"
    )


def _seats(state: State) -> list[dict[str, Any]]:
    return [
        {"name": player.name, "away": player.away, "group": player.group, "drinks": state.drinks[player.name]}
        for player in state.players
    ]
