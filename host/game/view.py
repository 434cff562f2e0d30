"""The state as programs see it: the `state` object of script mode. Keys are added, never renamed."""

from typing import Any

from host.game.moves import Question
from host.game.state import State


def asked(state: State) -> str | None:
    if state.over or not state.started or state.invited or state.table_referees:
        return None
    if state.question and state.question.kind is Question.ACCEPT:
        return state.question.text
    return state.task.player if state.task else state.turn or None


def view(state: State) -> dict[str, Any]:
    task, question = state.task, state.question
    round_ = None
    if task and task.opening:
        round_ = {"kind": task.rule, "topic": task.opening.text, "answers": [said.text for said in task.answers]}
    return {
        "players": list(state.names),
        "turn": state.turn or None,
        "card": state.drawn[-1] if state.drawn else None,
        "cards_left": len(state.deck),
        "kings": len(state.kings),
        "expects": state.phase,
        "asked": asked(state),
        "question": question and {"kind": question.kind} | ({"text": question.text} if question.text else {}),
        "round": round_,
        "roles": dict(state.roles),
        "mates": [list(pair) for pair in state.mates],
        "house_rules": [rule.text for rule in state.house_rules],
        "drinks": {name: state.drinks[name] for name in state.names},
        "away": [player.name for player in state.players if player.away],
        "paused": state.paused,
        "over": state.over,
    }
