"""Wires the board to the loop. The loop only hands over scenes and takes taps; all else is on other threads."""

import io
import math
import secrets
import threading
import wave
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import click
import numpy as np

from host.board.scene import Scene, Wording
from host.board.table import Refused
from host.board.taps import MOVES, UNTIED, Tap
from host.ear.protocol import RATE
from host.errors import Problem
from host.game.book import BOOKS, Book, shipped
from host.game.cards import RANKS
from host.game.moves import UseBook
from host.game.rules import RULES
from host.journal import write_whole
from host.lang.en.script import SCRIPT
from host.narrate import cards
from host.narrate.lines import Cue, Lines
from host.narrate.narrator import Narrator, recite
from host.session.live import Live
from host.session.session import Exchange
from host.understand.commands import reports_offered

if TYPE_CHECKING:
    from host.board.address import Address
    from host.board.server import Server

RULES_FILE = "board-rules.toml"
LOOK_S = 0.1  # between looks at the game: longer, and a page lags the voice
PATIENCE_S = 10  # a tap that the loop has not reached by then is dropped, so that it cannot surprise anyone later
LONGEST_HEARD = 200  # characters
Result = TypeVar("Result")


class Board:
    def __init__(self, live: Live, port: int, lan: bool) -> None:
        self._session, self._inbox = live.session, live.inbox
        self._port, self._lan = port, lan
        self._server: Server | None = None
        self._scene: Scene | None = None
        self._heard = self._said = self._signal = ""
        self._replies = 0  # how often the host has spoken
        self._saving = threading.Lock()

    def open(self) -> None:
        """The loop takes errands only once it has greeted the table, so the server's slow imports delay nothing."""
        self._session.watchers.append(self._note)
        self._inbox.put(threading.Thread(target=self._serve, name="board", daemon=True).start)

    # On the board's own threads, which change nothing that the loop reads.

    def tap(self, tap: Tap) -> str:
        if tap.move == "rules":
            return self._use_rules(tap)
        if tap.move == "say":
            return self._on_loop(partial(self._take, tap, partial(self._session.type, tap.words), must_move=False))
        if tap.move == "read-rule":
            return self._on_loop(partial(self._take, tap, partial(self._read_rule, tap.number), must_move=False))
        return self._on_loop(partial(self._take, tap, partial(self._session.submit, MOVES[tap.move](tap))))

    def rule_books(self) -> dict[str, Any]:
        from host.rulesfile import book_data

        assert self._scene
        books = {name: book_data(shipped(name)) for name in BOOKS}
        return {"rules": book_data(self._scene.state.book), "books": books, "titles": self._scene.titles}

    def recording(self, number: int) -> bytes | None:
        assert self._scene
        rules = self._scene.state.house_rules
        samples = self._session.journal.clip(rules[number - 1].clip) if 0 < number <= len(rules) else None
        if samples is None:
            return None
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, RATE, 0, "NONE", ""))
            sound.writeframes((samples / np.abs(samples).max(initial=1e-3) * 30_000).astype(np.int16).tobytes())
        return file.getvalue()

    def _use_rules(self, tap: Tap) -> str:
        from host.rulesfile import book_from, dump_book

        book = book_from(tap.rules)
        with self._saving:
            said = self._on_loop(partial(self._take, tap, partial(self._session.submit, UseBook(book))))
            try:
                write_whole(self._session.home.folder / RULES_FILE, dump_book(book).encode())
            except OSError as error:
                raise Refused(f"These rules are in play, but {RULES_FILE} is not saved: {error.strerror}.") from None
        return said

    def _serve(self) -> None:
        stopped = threading.Event()
        try:
            from host.board.server import Server

            code = self._on_loop(self._code, patience_s=None) if self._lan else ""
            server = Server(self, self._on_loop(self._look, patience_s=None), self._port, code)
            self._inbox.put(partial(self._show_on, server))
            threading.Thread(target=self._keep_looking, args=[stopped], name="board-clock", daemon=True).start()
            try:
                server.run(self._announce)
            finally:
                stopped.set()
                self._inbox.put(partial(self._show_on, None))
        except Problem as problem:
            click.echo(f"{problem} The game goes on without it.", err=True)
        except Exception as error:
            _stopped(error)

    def _announce(self, address: "Address") -> None:
        self._inbox.put(partial(self._give_out, address.spoken))
        lines = [f"The board is at {address.link} and the TV view at http://{address.short}/tv"]
        if address.code:
            lines += [f"The code is {address.code}.", address.terminal_qr()]
        click.echo("\n".join(lines), err=True)

    def _keep_looking(self, stopped: threading.Event) -> None:
        """Pages follow the game this way, so that a fault in showing it never lands in the loop."""
        try:
            while not stopped.wait(LOOK_S):
                self._on_loop(self._look, patience_s=None)
        except Exception as error:
            _stopped(error)

    def _on_loop(self, work: Callable[[], Result], patience_s: float | None = PATIENCE_S) -> Result:
        """Whatever goes wrong is raised here, and not in the loop."""
        outcome: Future[Result] = Future()

        def errand() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work())
                except Exception as error:
                    outcome.set_exception(error)

        self._inbox.put(errand)
        try:
            return outcome.result(patience_s)
        except TimeoutError:
            if outcome.cancel():
                raise
            return outcome.result()

    # On the loop.

    def _show_on(self, server: "Server | None") -> None:
        self._server = server
        if server:
            server.show(self._look())
        else:
            self._give_out("")

    def _give_out(self, address: str) -> None:
        self._session.conversation.evening.board = address

    def _code(self) -> str:
        """It is kept, so that phones find their way back after a power cut."""
        from host.board.access import is_code, new_code

        home = self._session.home
        if not is_code(home.settings.board_code):
            home.remember(board_code=new_code())
        return home.settings.board_code

    def _take(self, tap: Tap, act: Callable[[], None], must_move: bool = True) -> str:
        if tap.at != self._look().at and tap.move not in UNTIED:
            raise Refused("Someone got there first: the game has moved on.")
        progress, replies = self._progress(), self._replies
        act()
        scene = self._look()
        said = self._said if self._replies != replies else ""
        if self._progress() != progress or (said and not must_move):
            return said
        raise Refused(said or ("The game is paused." if scene.state.paused else "The host took that for table talk."))

    def _progress(self) -> object:
        conversation = self._session.conversation
        return conversation.game, len(conversation.game.moves), conversation.offering

    def _read_rule(self, number: int) -> None:
        rules = self._session.conversation.state.house_rules
        if not 0 < number <= len(rules):
            raise Refused(f"There is no rule {number}.")
        for watcher in self._session.watchers:
            watcher(Exchange("", recite(rules[number - 1].text, rules[number - 1].clip)))

    def _note(self, exchange: Exchange) -> None:
        self._heard = exchange.heard[:LONGEST_HEARD] or self._heard
        if exchange.said:
            cues = (part.name for part in exchange.speech if isinstance(part, Cue))
            self._said, self._replies = " ".join(exchange.said), self._replies + 1
            self._signal = next((cue for cue in cues if cue in SCRIPT["signals"].values()), "")

    def _look(self) -> Scene:
        conversation, last = self._session.conversation, self._scene
        state = conversation.state
        words, titles = (last.cards, last.titles) if last and last.state.book == state.book else _wording(state.book)
        seconds = conversation.time.seconds_left(state)
        call = Narrator(Lines(), conversation.game.setup.draw_word).call(state) if state.question else []
        self._scene = Scene(
            at=last.at if last and last.state == state else secrets.token_hex(6),
            state=state,
            cards=words,
            titles=titles,
            reports=last.reports if last and last.state == state else reports_offered(conversation.situation()),
            question=" ".join(Exchange("", call).said),
            seconds=None if seconds is None else math.ceil(seconds),
            heard=self._heard,
            said=self._said,
            signal=self._signal,
        )
        if self._scene != last and self._server:
            self._server.show(self._scene)
        return self._scene


def _stopped(error: Exception) -> None:
    click.echo(f"The board has stopped ({error!r}). The game goes on without it.", err=True)


def _wording(book: Book) -> tuple[dict[str, list[Wording]], dict[str, str]]:
    words = {
        rank: [
            Wording(rule if isinstance(rule, str) else "", *described)
            for rule, described in zip(book.cards[rank], cards.describe(book, rank), strict=True)
        ]
        for rank in RANKS
    }
    return words, {rule: cards.title(book, rule) for rule in RULES}
