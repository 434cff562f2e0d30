"""The game as text: a transcript for people, and JSON lines for programs."""

import json
from typing import Any

import click

from host.game.cards import card_name
from host.session.session import Exchange, Session


def print_json(said: list[str], state: dict[str, Any], **more: str) -> None:
    print(json.dumps({"said": said, "state": state, **more}), flush=True)


class Transcript:
    def __init__(self, session: Session, to_stderr: bool) -> None:
        self._session, self._to_stderr = session, to_stderr
        self._status = ""

    def __call__(self, exchange: Exchange) -> None:
        if exchange.heard:
            self._print(f"> {exchange.heard}", fg="cyan")
        if exchange.said:
            self._print(f"  {' '.join(exchange.said)}", bold=True)
        state = self._session.state()
        facts = [card_name(state["card"])] if state["card"] else []
        facts.append(f"{state['cards_left']} left")
        facts += ["paused"] if state["paused"] else [f"{state['asked']} is up"] if state["asked"] else []
        if exchange.said and (status := " | ".join(facts)) != self._status:
            self._status = status
            self._print(f"  [{status}]", dim=True)

    def _print(self, text: str, **style: Any) -> None:
        plain = "".join(char if char.isprintable() else " " for char in text)
        click.secho(plain, err=self._to_stderr, **style)
