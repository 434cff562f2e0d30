"""What the loop shows the board, and the JSON that a page gets of it."""

from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True)
class Scene:
    """Nothing in it is ever changed, so any thread may read it."""

    at: str  # changes whenever the state does
    state: State
    cards: dict[str, list[Wording]]  # by rank
    titles: dict[str, str]  # of every rule
    reports: list[Sighting]  # what the table could report now
    question: str = ""  # the open one, as the host puts it
    seconds: int | None = None  # left on a round's clock
    heard: str = ""
    said: str = ""
    signal: str = ""  # the one that went with what was said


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
            "card": _card(state),
            "cards": list(scene.cards.items()),  # JavaScript would sort an object's numeric keys first
            "task": state.task and state.task.rule,
            "table_referees": state.table_referees,
            "question": scene.question,
            "round": _round(scene),
            "signal": _signal(scene),
            "awaits_report": bool(state.reports),
            "reports": scene.reports,
            "ruling": state.ruling is not None,
            "seats": _seats(scene),
            "grouped": any(rule.drinks == "group" for rule in rules_on(state, *RANKS)),
            "pours": state.kings,
            "jack_rules": [
                {"player": rule.player, "text": rule.text, "recorded": bool(rule.clip)} for rule in state.house_rules
            ],
            "invitation": {"address": address, "code": code} if address else None,
        },
    }


def _card(state: State) -> dict[str, str] | None:
    if not state.drawn:
        return None
    card = state.drawn[-1]
    rank = rank_of(card)
    return {"rank": rank, "suit": card.removeprefix(rank), "name": card_name(card), "drawer": state.drawer}


def _round(scene: Scene) -> dict[str, Any] | None:
    task = scene.state.task
    if not task or not task.opening:
        return None
    return {
        "answers": [{"player": said.player, "text": said.text, "sure": not said.heard} for said in task.answers],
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


def _seats(scene: Scene) -> list[dict[str, Any]]:
    state = scene.state
    return [
        {
            "name": player.name,
            "away": player.away,
            "group": player.group,
            "drinks": state.drinks[player.name],
            "roles": [scene.titles[role] for role, holder in state.roles.items() if holder == player.name],
            "drinks_with": [partner for partner, mate in state.mates if mate == player.name],
        }
        for player in state.players
    ]
