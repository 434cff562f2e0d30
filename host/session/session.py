"""One host at one table. Voice, keyboard, script and board all come in here, and differ only in their clock."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any

import click
from msgspec.structs import replace

from host.dialogue.conversation import Conversation
from host.dialogue.evening import Evening
from host.dialogue.room import Chatter
from host.dialogue.voices import Voices
from host.ear.protocol import Engine
from host.errors import Problem
from host.game.cards import shuffled
from host.game.game import Game
from host.game.moves import Move
from host.game.view import view
from host.home import Home
from host.journal import Journal
from host.lang.en.categories import Categories
from host.narrate.lines import ACK, HUSH, Say, Speech
from host.session.ears import QUIET_DB, Ears
from host.session.options import Options
from host.session.saving import Saver
from host.session.text_lines import LONGEST_LINE

STEP_S = 0.25  # of a wait


@dataclass(frozen=True)
class Exchange:
    """What the host took someone to have said, if anyone spoke, and its reply."""

    heard: str
    speech: Speech

    @property
    def said(self) -> list[str]:
        return [part.text for part in self.speech if isinstance(part, Say)]


class Session:
    def __init__(self, options: Options, home: Home, engine: Engine | None) -> None:
        """Without an engine, the session can only be typed to."""
        self.home, self.engine = home, engine
        self.journal = Journal(home.folder)
        self.saver = Saver(home, self.journal)
        self.watchers: list[Callable[[Exchange], None]] = []  # each is told of every exchange, after it is saved
        self.notices = list(home.notices)  # for the terminal
        self._options, self._settings = options, home.settings
        self._categories = Categories(home.folder / "categories")
        self.notices += [f"{problem} Until then, I play without it." for problem in self._categories.problems]
        self._unknown = lru_cache(maxsize=4)(engine.unknown if engine else lambda words: [])
        self.ears, self._chatter = Ears(self, engine), Chatter()
        self.conversation: Conversation
        self._fresh()

    def start(self, offer: bool = False) -> None:
        """Greets the table. With `offer`, an unfinished game is offered first."""
        saved = self.saver.load(self._options.number) if offer or self._options.resume else None
        warning = self.conversation.lines.say("damaged-save") if self.journal.damaged else []
        if self.journal.damaged:
            self.notices.append(f"The saved game was damaged. It is kept as {self.journal.damaged}.")
        if not self._options.resume:
            unfinished = saved if saved and saved.state.drawn and not saved.state.over else None
            self.reply(warning + self.conversation.greet(unfinished))
        elif saved:
            self.conversation = Conversation(saved, self.conversation.evening)
            self.reply(warning + self.conversation.resume())
        elif self.journal.damaged:
            raise Problem(f"The saved game is damaged, and is kept as {self.journal.damaged}: start a new game.")
        else:
            raise Problem(f"There is no saved game in {self.home.folder}: leave out --resume to start one.")

    def restart(self) -> None:
        """A fresh game with the same options. A resumed game lends it whatever they leave out."""
        last = self.conversation.game.setup
        self._fresh()
        if self._options.resume and self._options.players is None:
            setup = replace(last, deck=self.conversation.game.setup.deck)
            self.conversation = Conversation(Game(setup), self.conversation.evening)
        self.reply(self.conversation.greet())

    def state(self) -> dict[str, Any]:
        return view(self.conversation.state)

    def type(self, text: str, speaker: str = "") -> None:
        if len(text) > LONGEST_LINE:
            raise Problem(f"That line is over {LONGEST_LINE:,} characters: say one thing at a time.")
        self.reply(self.conversation.read(text, speaker), text)

    def submit(self, move: Move) -> None:
        self.reply(self.conversation.submit(move))

    def announce(self, line: str) -> None:
        self.reply(self.conversation.lines.say(line))

    def recall(self) -> None:
        self.reply(self.conversation.recall())

    def wait(self, seconds: float) -> None:
        """Time passes in a quiet room."""
        self.ears.skip(seconds)
        conversation = self.conversation
        while seconds > 0:
            step = min(seconds, STEP_S) if conversation.time.waiting(conversation.state) else seconds
            self.reply(conversation.advance(step, QUIET_DB))
            seconds -= step

    def reply(self, speech: Speech, heard: str = "") -> None:
        """Nothing is announced before it is on disk."""
        conversation = self.conversation
        game, evening = conversation.game, conversation.evening
        if speech[:2] == [HUSH, ACK]:  # it announces nothing, so it need not wait for the disk
            for watcher in self.watchers:
                watcher(Exchange("", speech[:2]))
            speech = speech[2:]
        if (speech or self.saver.is_behind(game)) and not conversation.offering:
            for line in self.saver.save(game, evening):
                speech = speech + conversation.lines.say(line)
        if speech and conversation.has_a_long_list:  # before the call, and so before the player's clock
            self.ears.warm_up(at_once=True)
        if speech or heard:
            for watcher in self.watchers:
                watcher(Exchange(heard, speech))
        # Only now, since nobody should wait for these.
        self.ears.follow()
        if evening.remarks != self.home.settings.remarks:
            self.home.remember(remarks=dict(evening.remarks))

    def _fresh(self) -> None:
        random, settings = Random(self._options.seed), self._settings
        setup = self._options.set_up(settings, random)
        evening = Evening(
            self._categories,
            explain=partial(click.echo, err=True) if self._options.explain else None,
            chatter=self._chatter,
            shuffle=lambda: shuffled(random),
            unknown=self._unknown_names,
            regulars=settings.players,
            seasoned=settings.games > 0,
            volume=settings.volume,
            pace=settings.pace,
            banter=self._options.banter or settings.banter,
            remarks=dict(self.home.settings.remarks),
            voices=Voices(self.home.settings.know_voices),
        )
        self.conversation = Conversation(Game(setup), evening)
        self.saver.begin(self.conversation.game)
        self.ears.reset()

    def _unknown_names(self, names: Iterable[str]) -> list[str]:
        return self._unknown(tuple(names))
