"""A game in real time: through the sound card, or typed alone."""

import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import click

from host.ear.protocol import RATE
from host.errors import Problem
from host.session.lane import Threaded
from host.session.meter import Meter
from host.session.session import Exchange, Session
from host.session.terminal import typed_lines
from host.session.text_lines import decoded
from host.session.transcript import Transcript, print_json

if TYPE_CHECKING:
    from host.audio.card import SoundCard
    from host.session.devices import Devices
    from host.session.mouth import Mouth

POLL_S = 0.05
MICROPHONE_LATE_S = 8  # after the speaker. Shorter would complain of a microphone that is only slow to open
NEWS = {"lost": "microphone-lost", "back": "sound-back", "mute": "microphone-mute", "half-duplex": "half-duplex"}


class Live:
    def __init__(self, session: Session, as_json: bool, logged: bool = False) -> None:
        """With `logged`, whatever is printed outlives the game, so nothing that is said at the table is."""
        self.session, self.logged = session, logged
        # Other threads put their work here. Only the loop touches the session.
        self.inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self.meter = Meter()
        self.each_turn: list[Callable[[], None]] = []  # of the loop, and while it waits for its devices
        self.once_back: list[Callable[[], None]] = []  # for when the table can next hear the host
        self._over = False
        self._printed: object = None
        if not logged:
            session.watchers.append(Transcript(session, to_stderr=as_json))
            session.watchers += [self._print_json] if as_json else []

    def run_typed(self) -> None:
        """Ends with its input."""
        self._start(ends_with_input=True)
        last = time.monotonic()
        while not self._over:
            self._do_errands(POLL_S)
            now = time.monotonic()
            self.session.wait(now - last)
            last = now

    def run_aloud(self, devices: "Devices", voice_name: str | None) -> None:
        """Ends with a signal."""
        from host.session.mouth import Mouth

        session, (voice, card) = self.session, devices
        session.ears.go_live(Threaded(card.wake), Threaded(card.wake))
        mouth = Mouth(session, voice, card)
        card.settle()
        session.notices += session.home.remember_flag("voice", voice_name or session.home.settings.voice)
        self._await_devices(card, mouth)
        mouth.chime()
        if trouble := voice.trouble:
            self._tell_of_spare_voice(trouble, mouth)
        session.watchers.insert(0, mouth)
        self._start(ends_with_input=False)
        prepared: object = None
        while True:
            if prepared is not session.conversation.game.state:
                prepared = session.conversation.game.state
                session.ears.warm_up()
                mouth.rehearse()
            self._listen(card, mouth)
            session.ears.collect()
            for news in card.news():
                self._tell(news, card, mouth)
            self._do_errands(0)
            self._turn()
            while self.once_back and not card.problem:
                self.once_back.pop(0)()
            if voice.trouble is not trouble and (trouble := voice.trouble):  # a model that would not load
                self._tell_of_spare_voice(trouble, mouth)

    def _await_devices(self, card: "SoundCard", mouth: "Mouth") -> None:
        """The session is left alone meanwhile: whatever it says saves a new game over the one to be offered."""
        if problem := card.problem:
            click.echo(f"{problem} Waiting for it.", err=True)
        alone_s, told = 0.0, False
        while card.problem:
            time.sleep(POLL_S)
            self._turn()
            alone_s = alone_s + POLL_S if "speaker" in card.devices else 0
            if alone_s == POLL_S and card.problem:
                mouth.chime()
            if alone_s > MICROPHONE_LATE_S and not told:
                told = True
                mouth(Exchange("", self.session.conversation.lines.say("no-microphone")))
        card.news()  # it is all over now

    def _turn(self) -> None:
        for work in self.each_turn:
            work()

    def _tell_of_spare_voice(self, trouble: Problem, mouth: "Mouth") -> None:
        """Aloud only once in a home, so as not to nag a table that cannot have the other."""
        click.echo(f"{trouble} Until then, I speak with espeak-ng.", err=True)
        if not self.session.home.settings.told_of_voice:
            mouth(Exchange("", self.session.conversation.lines.say("spare-voice")))
            self.session.home.remember(told_of_voice=True)

    def _listen(self, card: "SoundCard", mouth: "Mouth") -> None:
        if not (block := card.read(POLL_S)):
            self.meter.status = "deaf" if card.problem else self.meter.status
            return
        if card.muted and not block.samples.any():
            self.meter.status = "deaf"
            self.session.ears.close()
            self.session.ears.miss(len(block.samples) / RATE)
        elif block.echo:
            self.meter.status = "talking"
            self.session.ears.miss(len(block.samples) / RATE, card.lag_s)
        else:
            unsure = self.session.conversation.unsure_s > 0
            self.meter.hear(block.samples, "talking" if mouth.busy else "unsure" if unsure else "listening")
            self.session.ears.hear(block.samples, mouth.busy, card.lag_s)

    def _tell(self, news: str, card: "SoundCard", mouth: "Mouth") -> None:
        if news == "lost":
            mouth.hush()
            self.session.ears.miss(0)  # half a word is not joined to whatever is heard next
            if problem := card.problem:
                click.echo(problem, err=True)
        self.session.announce(NEWS[news])
        if news == "back":
            self.session.recall()

    def _start(self, ends_with_input: bool) -> None:
        self.session.start(offer=True)
        for notice in self.session.notices:
            click.echo(notice, err=True)
        threading.Thread(target=self._read_keyboard, args=[ends_with_input], name="keyboard", daemon=True).start()

    def _read_keyboard(self, ends_with_input: bool) -> None:
        for line in typed_lines():
            if line.strip():
                self.inbox.put(partial(self._type, line))
        if ends_with_input:
            self.inbox.put(partial(setattr, self, "_over", True))

    def _type(self, line: str) -> None:
        self.session.type(decoded(line))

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
        """A "no" can close a question with nothing said."""
        state = self.session.state()
        if exchange.said or (exchange.heard and state != self._printed):
            self._printed = state
            print_json(exchange.said, state)
