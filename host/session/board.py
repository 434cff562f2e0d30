"""Wires the board to the loop. The loop only hands over scenes and takes taps; all else is on other threads."""

import io
import threading
import wave
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import click
import numpy as np

from host.board.scene import Hearing, Scene
from host.board.table import Refused
from host.board.taps import MOVES, UNTIED, Tap
from host.ear.protocol import RATE
from host.errors import Problem
from host.game.book import BOOKS, Book, shipped
from host.game.moves import UseBook
from host.narrate.dial import Banter
from host.narrate.narrator import recite
from host.session.board_code import BoardCode
from host.session.board_rules import RULES_FILE, BoardRules
from host.session.live import Live
from host.session.scenes import Scenes
from host.session.session import Exchange

if TYPE_CHECKING:
    from host.board.address import Address
    from host.board.server import Server

LOOK_S = 0.1  # between looks at the game: longer, and a page lags the voice
PATIENCE_S = 10  # a tap that the loop has not reached by then is dropped, so that it cannot surprise anyone later
Result = TypeVar("Result")


class Board:
    def __init__(self, live: Live, port: int, lan: bool) -> None:
        self._session, self._inbox, self._meter = live.session, live.inbox, live.meter
        self._port, self._logged = port, live.logged
        self._code = BoardCode(live.session) if lan else None
        self._locked_with = ""  # the code that the server has
        self._server: Server | None = None
        self.address: Address | None = None  # while it is being served
        self._scene: Scene | None = None
        self._hearing: Hearing | None = None
        self._scenes, self._rules = Scenes(live.session), BoardRules(live.session)

    def open(self) -> None:
        """The loop takes errands only once it has greeted the table, so the server's slow imports delay nothing."""
        self._session.watchers += [self._scenes.note, self._rules.note, *([self._code.note] if self._code else [])]
        self._inbox.put(threading.Thread(target=self._serve, name="board", daemon=True).start)

    # On the board's own threads, which change nothing that the loop reads.

    def tap(self, tap: Tap) -> str:
        if tap.move == "rules":
            from host.rulesfile import book_from

            return self._on_loop(partial(self._use_rules, tap, book_from(tap.rules)))
        if tap.move == "say":
            return self._on_loop(partial(self._take, tap, partial(self._session.type, tap.words), must_move=False))
        if tap.move == "read-rule":
            return self._on_loop(partial(self._take, tap, partial(self._read_rule, tap.number), must_move=False))
        if tap.move == "banter":
            return self._on_loop(partial(self._take, tap, partial(self._turn_dial, tap.text), must_move=False))
        return self._on_loop(partial(self._take, tap, partial(self._session.submit, MOVES[tap.move](tap))))

    def rule_books(self) -> dict[str, Any]:
        from host.rulesfile import book_data

        scene, books = self._on_loop(self._look), {name: book_data(shipped(name)) for name in BOOKS}
        rules, aside = book_data(scene.state.book), self._on_loop(self._rules.next_aside)
        return {"at": scene.at, "rules": rules, "books": books, "titles": scene.titles, "aside": aside}

    def recording(self, clip: str) -> bytes | None:
        rules = self._on_loop(self._look).state.house_rules
        known = any(rule.clip == clip for rule in rules)
        if not known or (samples := self._on_loop(partial(self._session.journal.clip, clip))) is None:
            return None
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, RATE, 0, "NONE", ""))
            sound.writeframes((samples / np.abs(samples).max(initial=1e-3) * 30_000).astype(np.int16).tobytes())
        return file.getvalue()

    def _serve(self) -> None:
        stopped = threading.Event()
        try:
            from host.board.server import Server

            code = self._on_loop(self._code.now, patience_s=None) if self._code else ""
            server = Server(self, self._on_loop(self._look, patience_s=None), self._port, code)
            self._inbox.put(partial(self._show_on, server, code))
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
        self._inbox.put(partial(self._give_out, address))
        link = f"http://{address.short}/" if self._logged else address.link
        lines = [f"The board is at {link} and the TV view at http://{address.short}/tv"]
        if address.code and self._logged:
            lines += ["For its code, ask the host: what's the board address?"]
        elif address.code:
            lines += [f"The code is {address.code}.", address.terminal_qr()]
        click.echo("\n".join(lines), err=True)

    def _keep_looking(self, stopped: threading.Event) -> None:
        """Pages follow the game this way, so that a fault in showing it never lands in the loop."""
        try:
            while not stopped.wait(LOOK_S):
                self._on_loop(self._follow, patience_s=None)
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

    def _show_on(self, server: "Server | None", code: str = "") -> None:
        self._server, self._locked_with = server, code
        if server:
            server.show(self._look())
        else:
            self._give_out(None)

    def _give_out(self, address: "Address | None") -> None:
        self.address, self._session.conversation.evening.board = address, address.spoken if address else ""

    def _take(self, tap: Tap, act: Callable[[], None], must_move: bool = True) -> str:
        if tap.at != self._look().at and tap.move not in UNTIED:
            raise Refused("Someone got there first: the game has moved on.")
        progress, replies = self._session.conversation.progress, self._scenes.replies
        act()
        scene = self._look()
        said = scene.said if self._scenes.replies != replies else ""
        if self._session.conversation.progress != progress or (said and not must_move):
            return said
        raise Refused(said or ("The game is paused." if scene.state.paused else "The host took that for table talk."))

    def _use_rules(self, tap: Tap, book: Book) -> str:
        before = self._session.conversation.state.book
        said = self._take(tap, partial(self._session.submit, UseBook(book)))
        try:
            self._rules.save(before)
        except OSError as error:
            raise Refused(f"These rules are in play, but {RULES_FILE} is not saved: {error.strerror}.") from None
        return said

    def _read_rule(self, number: int) -> None:
        rules = self._session.conversation.state.house_rules
        if not 0 < number <= len(rules):
            raise Refused(f"There is no rule {number}.")
        for watcher in self._session.watchers:
            watcher(Exchange("", recite(rules[number - 1].text, rules[number - 1].clip)))

    def _turn_dial(self, level: str) -> None:
        if level not in list(Banter):
            raise Problem(f"Banter is one of: {', '.join(Banter)}.")
        self._session.conversation.evening.banter = Banter(level)
        self._session.announce(f"banter-{level}")

    def _follow(self) -> None:
        self._look()
        hearing = Hearing(self._meter.status, self._meter.read())
        if self._server and hearing != self._hearing:
            self._hearing = hearing
            self._server.show_hearing(hearing)

    def _look(self) -> Scene:
        if self._server and self._code and (code := self._code.now()) != self._locked_with:
            self._locked_with = code
            self._server.change_code(code)
        last, self._scene = self._scene, self._scenes.now()
        if self._scene != last and self._server:
            self._server.show(self._scene)
        return self._scene


def _stopped(error: Exception) -> None:
    click.echo(f"The board has stopped ({error!r}). The game goes on without it.", err=True)
