"""What the board is shown: the conversation as it stands, in the host's words. All of it runs on the loop."""

import math
import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from host.board.scene import Scene, Wording
from host.game.book import Book, OwnRule
from host.game.cards import RANKS
from host.game.rules import RULES
from host.lang.en.script import SCRIPT
from host.narrate import cards
from host.narrate.lines import Cue, Lines, Say, Speech
from host.narrate.narrator import Narrator
from host.narrate.recap import climax, recap
from host.session.session import Exchange, Session
from host.understand.commands import reports_offered

LONGEST_HEARD = 200  # characters


class Scenes:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._last: Scene | None = None
        self._heard = self._speaker = self._said = self._signal = ""
        self.replies = 0  # how often the host has spoken

    def note(self, exchange: Exchange) -> None:
        if exchange.heard:
            self._heard, self._speaker = exchange.heard[:LONGEST_HEARD], self._session.conversation.speaker
        if exchange.said:
            cues = (part.name for part in exchange.speech if isinstance(part, Cue))
            self._said, self.replies = " ".join(exchange.said), self.replies + 1
            self._signal = next((cue for cue in cues if cue in SCRIPT["signals"].values()), "")

    def now(self) -> Scene:
        conversation = self._session.conversation
        scene = self._last if self._last and self._last.state == conversation.state else self._afresh()
        seconds = conversation.time.seconds_left(scene.state)
        self._last = replace(
            scene,
            seconds=None if seconds is None else math.ceil(seconds),
            heard=self._heard,
            speaker=self._speaker,
            said=self._said,
            signal=self._signal,
            listening_for=conversation.listening_for,
            banter=conversation.evening.banter,
        )
        return self._last

    def _afresh(self) -> Scene:
        """All that follows from the state."""
        conversation, last = self._session.conversation, self._last
        state, game = conversation.state, conversation.game
        book = state.book
        same = last if last and last.state.book == book else None
        call = Narrator(Lines(), game.setup.draw_word).call(state) if state.question else []
        return Scene(
            at=secrets.token_hex(6),
            state=state,
            card=_wordings(book, state.card_rules),
            cards=same.cards if same else {rank: _wordings(book, book.cards[rank]) for rank in RANKS},
            titles=same.titles if same else {rule: cards.title(book, rule) for rule in RULES},
            reports=reports_offered(conversation.situation()),
            question=_in_one(call),
            cup=_in_one(climax(Lines(), game.story)),
            recap=self._recap() if state.over else [],
        )

    def _recap(self) -> list[str]:
        """Without its first and last sentences, which only say that the game is over and how to start another."""
        conversation = self._session.conversation
        awards: dict[str, Speech] = {kind: [Say(_in_one(award))] for kind, award in conversation.awards.items()}
        return Exchange("", recap(Lines(), conversation.state, conversation.game.story, awards)).said[1:-1]


def _in_one(speech: Speech) -> str:
    return " ".join(Exchange("", speech).said)


def _wordings(book: Book, rules: Iterable[str | OwnRule]) -> list[Wording]:
    return [
        Wording(rule if isinstance(rule, str) else "", cards.title(book, rule), cards.explanation(book, rule))
        for rule in rules
    ]
