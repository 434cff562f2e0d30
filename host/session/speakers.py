"""Keeps an appliance's sound on the speaker that the table has brought. It all runs on one thread of its own."""

import queue
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import click

from host.appliance.bluetooth import Bluetooth
from host.audio import alsa

if TYPE_CHECKING:
    from host.audio.card import SoundCard

LOOK_S = 2
CALL_BACK_S = 20  # each try holds the radio, which Wi-Fi shares, for some seconds
NO_SPEAKER_S = 15  # before it looks for one by itself, since a host with no speaker cannot be asked to
READY_S = 10  # from a pairing to its first sound


class Speakers:
    def __init__(self, card: "SoundCard", tell: Callable[..., None]) -> None:
        """`tell` is given the name of a line, and its facts."""
        self._card, self._tell, self._named = card, tell, card.names["speaker"]
        self._errands: queue.Queue[Callable[[Bluetooth], None]] = queue.Queue(maxsize=1)
        self._at_hand = False, _plugged_in()
        self._silent_since: float | None = time.monotonic()  # until any speaker has worked
        self._called = -float(CALL_BACK_S)

    def pair(self) -> None:
        with suppress(queue.Full):
            self._errands.put_nowait(self._pair)

    def forget(self) -> None:
        with suppress(queue.Full):
            self._errands.put_nowait(self._forget)

    def step(self) -> None:
        try:
            errand = self._errands.get(timeout=LOOK_S)
        except queue.Empty:
            errand = None
        try:
            with closing(Bluetooth()) as bluetooth:
                (errand or self._look)(bluetooth)
        except OSError as error:
            self._follow(on_bluetooth=False)
            if errand:
                click.echo(f"Bluetooth: {error}", err=True)
                self._tell("bluetooth-fault")

    def _look(self, bluetooth: Bluetooth) -> None:
        now, playing = time.monotonic(), bluetooth.playing()
        self._follow(playing)
        if "speaker" in self._card.devices:
            self._silent_since = None
        if not playing and now - self._called > CALL_BACK_S:
            bluetooth.call_back()
            self._called = time.monotonic()
        elif not playing and self._silent_since is not None and now - self._silent_since > NO_SPEAKER_S:
            bluetooth.pair(keeping=True)  # the table's own may only be switched off

    def _pair(self, bluetooth: Bluetooth) -> None:
        if (name := bluetooth.pair()) is None:
            self._tell("no-speaker-found")
            return
        deadline = time.monotonic() + READY_S
        while self._card.devices.get("speaker") != alsa.BLUETOOTH and time.monotonic() < deadline:
            self._follow(bluetooth.playing())
            time.sleep(LOOK_S / 4)
        self._tell("paired", text=name)

    def _forget(self, bluetooth: Bluetooth) -> None:
        forgotten = bluetooth.forget()
        time.sleep(LOOK_S)  # for the card to notice, or the news would go to that speaker
        self._tell("speaker-forgotten" if forgotten else "no-speaker-paired")

    def _follow(self, on_bluetooth: bool) -> None:
        """A paired speaker goes before one that the settings name. The card itself notices one that has gone."""
        (was_on, had), self._at_hand = self._at_hand, (on_bluetooth, wired := _plugged_in())
        if on_bluetooth and not was_on:
            self._card.use("speaker", None)
        elif was_on and not on_bluetooth and self._named:
            self._card.use("speaker", self._named)
        elif wired - had and not on_bluetooth and not self._card.names["speaker"]:
            self._card.use("speaker", None)


def _plugged_in() -> set[int | str]:
    return {*alsa.usb_speakers(), *alsa.screens()}
