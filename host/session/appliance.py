"""Wires in what a Pi has when the host is all that it runs: its power, radios, button and light."""

import secrets
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from host.appliance import button, hotspot, power
from host.appliance.light import Light, Sign
from host.audio.devices import Role
from host.lang.en.grammar import counted
from host.narrate.lines import Speech
from host.session.board import Board
from host.session.boot import Boot
from host.session.live import Live
from host.session.speakers import Speakers

if TYPE_CHECKING:
    from host.audio.card import SoundCard

NAMED_DEVICE_S = 10  # that it waits for one, before it makes do with another
STALE_PRESS_S = 3
GOODBYE_S, BOARD_S, POLL_S = 15, 60, 0.1  # the longest waits for the voice to finish and for the board to start
PASSWORD_DIGITS = 8  # the fewest that WPA2 allows, since it is read aloud. The board has its code besides


class Appliance:
    def __init__(self, live: Live, card: "SoundCard", boot: Boot, port: int, stack: ExitStack) -> None:
        self._live, self._session, self._card, self._boot, self._port = live, live.session, card, boot, port
        self._stack, self._stopped = stack, threading.Event()
        self._speakers = Speakers(card, self._tell)
        self._light: Light | None = None
        self._board: Board | None = None
        self._hotspot: hotspot.Hotspot | None = None
        self._showing = threading.Lock()  # held while the board is being brought up
        self._complete = time.monotonic()  # when both devices last worked

    def open(self) -> None:
        self._stack.callback(self._stopped.set)
        self._session.conversation.evening.errands |= {
            "switch-off": partial(self._begin, "switching-off", partial(_aside, self._switch_off)),
            "pair-speaker": partial(self._begin, "pairing", self._speakers.pair),
            "forget-speaker": partial(self._begin, "one-moment", self._speakers.forget),
            "board": self._show_board,
        }
        self._live.each_turn.append(self._turn)
        self._live.inbox.put(self._tell_of_faults)
        if self._boot.board:
            self._open_board()
        presses = button.Presses(lambda long: self._live.inbox.put(partial(self._press, long, time.monotonic())))
        _aside(partial(self._open_pins, presses))
        _aside(partial(button.follow_keys, presses, self._stopped))
        _aside(self._follow_speakers)

    # On the loop.

    def _turn(self) -> None:
        card = self._card
        if self._light:
            self._light.show(self._sign())
        if not card.problem:
            self._complete = time.monotonic()
        elif time.monotonic() - self._complete > NAMED_DEVICE_S:
            self._complete = time.monotonic()
            missing: Role = "microphone" if "speaker" in card.devices else "speaker"
            if name := card.names[missing]:
                card.use(missing, None)
                self._live.once_back.append(partial(self._tell_of_stand_in, missing, name))

    def _tell_of_stand_in(self, role: Role, name: str) -> None:
        if name.casefold() not in self._card.devices.get(role, "").casefold():  # or it only came late
            self._say("another-device", role=role, text=name)

    def _sign(self) -> Sign:
        conversation, status = self._session.conversation, self._live.meter.status
        if self._card.problem or status in ("off", "deaf"):
            return "fault"
        if status == "talking":
            return "speaking"
        return "listening" if conversation.time.seconds_left(conversation.state) is None else "clock"

    def _press(self, long: bool, when: float) -> None:
        if time.monotonic() - when < STALE_PRESS_S:
            self._session.reply(self._session.conversation.press(long), "(button)")

    def _tell_of_faults(self) -> None:
        """After the greeting, so the question that ends it is put again."""
        conversation, speech = self._session.conversation, []
        for file in dict.fromkeys(file for file, _ in self._boot.faults):
            first, *more = (text for where, text in self._boot.faults if where == file)
            click.echo(f"Faults in the {file}: {1 + len(more)}.", err=True)
            speech += conversation.lines.say(f"fault-in-{file}", text=first)
            speech += conversation.lines.say("more-faults", text=counted(len(more), "other line")) if more else []
        if speech:
            self._session.reply(conversation.tell(speech, then_call=True))

    def _begin(self, line: str, work: Callable[[], None]) -> Speech:
        self._live.inbox.put(work)  # once the line is on its way
        return self._session.conversation.lines.say(line)

    def _show_board(self) -> Speech:
        home = self._session.home
        if not home.settings.hotspot_password:  # it is kept, so that phones join again by themselves
            home.remember(hotspot_password=f"{secrets.randbelow(10**PASSWORD_DIGITS):0{PASSWORD_DIGITS}}")
        self._open_board()
        return self._begin("one-moment", partial(_aside, partial(self._bring_up, home.settings.hotspot_password)))

    def _open_board(self) -> None:
        if not self._board:
            self._board = Board(self._live, self._port, lan=True)
            self._board.open()

    def _say(self, line: str, **facts: object) -> None:
        conversation = self._session.conversation
        speech = conversation.lines.say(line, **facts)
        self._live.once_back.append(lambda: self._session.reply(conversation.tell(speech)))

    # On other threads.

    def _tell(self, line: str, **facts: object) -> None:
        self._live.inbox.put(partial(self._say, line, **facts))

    def _open_pins(self, presses: button.Presses) -> None:
        """A Pi with nothing on its pins, or a machine with no pins, plays just as well."""
        pins = self._boot.pins
        try:
            warnings.filterwarnings("ignore", module="gpiozero")  # one for each driver that it tries
            if pins["button"] is not None:
                self._stack.enter_context(closing(button.on_pin(pins["button"], presses)))
            if pins["light"] is not None:
                self._light = self._stack.enter_context(closing(Light(pins["light"])))
        except Exception as error:  # each of gpiozero's drivers has its own
            click.echo(f"No GPIO button or light ({error}).", err=True)

    def _follow_speakers(self) -> None:
        while not self._stopped.is_set():
            self._speakers.step()

    def _switch_off(self) -> None:
        time.sleep(1)  # for the goodbye to begin
        _wait_until(lambda: self._live.meter.status != "talking", GOODBYE_S)
        try:
            power.switch_off()
        except OSError as error:
            click.echo(f"Cannot switch off: {error}", err=True)
            self._tell("cannot-switch-off")

    def _provide_a_network(self, password: str) -> bool:
        try:
            self._hotspot = self._hotspot or hotspot.Hotspot()
            return self._hotspot.provide(password)
        except OSError as error:  # something other than NetworkManager may have given it an address
            click.echo(f"No hotspot: {error}", err=True)
            return False

    def _bring_up(self, password: str) -> None:
        from host.board.address import network_ip

        if not self._showing.acquire(blocking=False):
            return
        try:
            own_network, board = self._provide_a_network(password), self._board
            assert board
            _wait_until(lambda: board.address, BOARD_S)
            if not (board.address and (ip := network_ip())):
                raise OSError("It has no address.")
            facts = {"name": hotspot.NAME, "password": " ".join(password)}
            self._tell(
                "join-hotspot" if own_network else "board-at", text=replace(board.address, ip=ip).spoken, **facts
            )
        except OSError as error:
            click.echo(f"Cannot show the board: {error}", err=True)
            self._tell("no-network")
        finally:
            self._showing.release()


def _aside(work: Callable[[], None]) -> None:
    threading.Thread(target=work, name="appliance", daemon=True).start()


def _wait_until(done: Callable[[], object], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not done() and time.monotonic() < deadline:
        time.sleep(POLL_S)
