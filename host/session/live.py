"""A game in real time: through the sound card, or typed alone."""

import queue
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from host.ear.protocol import RATE
from host.errors import Problem
from host.session.session import Exchange, Session
from host.session.transcript import Transcript, lines_of, print_json

POLL_S = 0.03
NEWS = {"lost": "microphone-lost", "back": "sound-back", "mute": "microphone-mute", "half-duplex": "half-duplex"}


class Live:
    def __init__(self, session: Session, as_json: bool) -> None:
        self.session = session
        # Other threads put their work here. Only the loop touches the session.
        self.inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._over = False
        session.watchers.append(Transcript(session, to_stderr=as_json))
        if as_json:
            session.watchers.append(self._print_json)

    def run_typed(self) -> None:
        """Ends with its input."""
        self._start(ends_with_input=True)
        last = time.monotonic()
        while not self._over:
            self._do_errands(POLL_S)
            now = time.monotonic()
            self.session.wait(now - last)
            last = now

    def run_aloud(self, voice_name: str | None, models: Path, wait_for_devices: bool) -> None:
        """Ends with a signal."""
        from host.audio.card import SoundCard
        from host.session.mouth import Mouth
        from host.voice.speech import Voice

        session, settings = self.session, self.session.home.settings
        with ExitStack() as stack:
            voice = stack.enter_context(closing(Voice(voice_name or settings.voice, models)))
            card = stack.enter_context(SoundCard(settings.microphone, settings.speaker, wait_for_devices))
            session.home.remember(voice=voice_name or settings.voice)
            mouth = Mouth(session, voice, card)
            session.watchers.insert(0, mouth)
            self._start(ends_with_input=False)
            prepared: object = None
            while True:
                if block := card.read(POLL_S):
                    if block.echo:
                        session.miss(len(block.samples) / RATE)
                    else:
                        session.hear(block.samples, talking=mouth.busy)
                for news in card.news():
                    session.announce(NEWS[news])
                    if news == "back":
                        session.recall()
                self._do_errands(0)
                if prepared is not session.conversation.game.state:
                    prepared = session.conversation.game.state
                    mouth.rehearse()
                    session.warm_up()

    def _start(self, ends_with_input: bool) -> None:
        self.session.start(offer=True)
        for notice in self.session.notices:
            click.echo(notice, err=True)
        threading.Thread(target=self._read_keyboard, args=[ends_with_input], name="keyboard", daemon=True).start()

    def _read_keyboard(self, ends_with_input: bool) -> None:
        if sys.stdin:
            # A stream of its own: a thread blocked on sys.stdin would hold its lock at exit.
            with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as keyboard:
                for line in lines_of(keyboard):
                    if line.strip():
                        self.inbox.put(partial(self.session.type, line))
        if ends_with_input:
            self.inbox.put(partial(setattr, self, "_over", True))

    def _do_errands(self, wait_s: float) -> None:
        try:
            errand = self.inbox.get(wait_s > 0, wait_s)
        except queue.Empty:
            return
        try:
            errand()
        except Problem as problem:
            click.echo(str(problem), err=True)

    def _print_json(self, exchange: Exchange) -> None:
        if exchange.said:
            print_json(exchange.said, self.session.state())
