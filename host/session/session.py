"""One host at one table. Voice, keyboard, script and board all come in here, and differ only in their clock."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any

import click
import numpy as np
from msgspec.structs import replace

from host.dialogue.conversation import Conversation
from host.dialogue.evening import Evening
from host.dialogue.room import Chatter
from host.dialogue.voices import Voices
from host.ear.detector import FRAME_S
from host.ear.protocol import RATE, Engine, Expectation, Samples
from host.ear.recording import heard_by
from host.ear.segmenter import SILENT_POWER, Utterance, decibels
from host.ear.speaker import voice_print
from host.ear.spotter import Spotter
from host.ear.stream import Stream
from host.errors import Problem
from host.evidence import Heard
from host.game.cards import shuffled
from host.game.game import Game
from host.game.moves import Move
from host.game.view import view
from host.home import Home
from host.journal import Journal
from host.lang.en.categories import Categories
from host.narrate.lines import ACK, HUSH, Say, Speech
from host.session import memory
from host.session.options import Options
from host.session.saving import Saver
from host.understand.speech.expecting import expectation

LONGEST_LINE = 10_000  # characters
QUIET_DB = decibels(SILENT_POWER)
SENTENCE_S = 1.0  # a shorter utterance needs little memory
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
        self._stream, self._chatter = Stream(), Chatter()
        self._warmed: Expectation | None = None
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
            self._reply(warning + self.conversation.greet(unfinished))
        elif saved:
            self.conversation = Conversation(saved, self.conversation.evening)
            self._reply(warning + self.conversation.resume())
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
        self._reply(self.conversation.greet())

    def state(self) -> dict[str, Any]:
        return view(self.conversation.state)

    def type(self, text: str, speaker: str = "") -> None:
        if len(text) > LONGEST_LINE:
            raise Problem(f"That line is over {LONGEST_LINE:,} characters: say one thing at a time.")
        self._reply(self.conversation.read(text, speaker), text)

    def submit(self, move: Move) -> None:
        self._reply(self.conversation.submit(move))

    def announce(self, line: str) -> None:
        self._reply(self.conversation.lines.say(line))

    def recall(self) -> None:
        self._reply(self.conversation.recall())

    def hear(self, samples: Samples, talking: bool = False) -> None:
        """The microphone's next samples. They are the clock: no samples, no time."""
        stream = self._stream
        for frame in stream.frames(samples):
            if stream.lull:
                stream.closing_s = self.conversation.closing_s(self._heard(stream.lull))
                if stream.lull.seconds > SENTENCE_S:  # it may go on for a long time yet
                    memory.release()
            for utterance in stream.finished(self.conversation.sentence_owed):
                self._take(utterance)
            self._spot(frame, stream.speaking, talking)
            self._reply(self.conversation.advance(FRAME_S, stream.noise_db, stream.speaking, talking))

    def close_utterance(self) -> None:
        """The sound has ended, and with it whatever was being said."""
        if utterance := self._stream.close():
            self._take(utterance)
        self._spot(None)
        self._reply(self.conversation.raise_slip())

    def miss(self, seconds: float) -> None:
        """The host's own voice fills the microphone, so it hears nothing and no clock runs."""
        self._spot(None)
        self._stream.skip(seconds)
        self._reply(self.conversation.advance(seconds, QUIET_DB, talking=True))

    def wait(self, seconds: float) -> None:
        """Time passes in a quiet room."""
        self._stream.skip(seconds)
        conversation = self.conversation
        while seconds > 0:
            step = min(seconds, STEP_S) if conversation.time.waiting(conversation.state) else seconds
            self._reply(conversation.advance(step, QUIET_DB))
            seconds -= step

    def warm_up(self) -> None:
        """Loads the models and prepares this table's phrases, which the first "draw" would otherwise wait for."""
        if self.engine and (expected := expectation(self.conversation.situation())) != self._warmed:
            self._warmed = expected
            self._stream.warm_up()
            self.engine.weigh(np.zeros(RATE // 2, np.float32), expected)
            if self.conversation.evening.voices.on:
                voice_print(np.zeros(0, np.float32))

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
        self._spotter = Spotter(self.engine) if self.engine else None
        self._stream.reset()
        self._weighed: tuple[Utterance, Heard] | None = None

    def _unknown_names(self, names: Iterable[str]) -> list[str]:
        return self._unknown(tuple(names))

    def _take(self, utterance: Utterance) -> None:
        speech = self.conversation.hear(self._heard(utterance))
        self._weighed = None  # no audio is kept
        if self._spotter and self.conversation.understood:  # what is said to the host never counts
            self._spotter.drop()
        if speech[:1] == [HUSH]:
            self._stream.answered()
        if speech[:2] == [HUSH, ACK]:  # it announces nothing, so it need not wait for the disk
            for watcher in self.watchers:
                watcher(Exchange("", speech[:2]))
            speech = speech[2:]
        self._reply(speech, self.conversation.understood)
        memory.release()

    def _spot(self, frame: Samples | None, speaking: bool = False, talking: bool = False) -> None:
        """Listens for forbidden words. No frame means a break in the sound."""
        if self._spotter:
            watch, state = self.conversation.watch, self.conversation.state
            words = () if talking else watch.words(state)
            for spot in self._spotter.close() if frame is None else self._spotter.take(frame, speaking, words):
                watch.hear(spot, state)

    def _heard(self, utterance: Utterance) -> Heard:
        """The same Heard for the same utterance, so that what was weighed in its closing silence is kept."""
        assert self.engine
        if self._weighed is None or self._weighed[0] is not utterance:
            self._weighed = utterance, heard_by(self.engine, utterance, self.journal.keep_clip)
        return self._weighed[1]

    def _reply(self, speech: Speech, heard: str = "") -> None:
        """Nothing is announced before it is on disk."""
        game, evening = self.conversation.game, self.conversation.evening
        if (speech or self.saver.is_behind(game)) and not self.conversation.offering:
            for line in self.saver.save(game, evening):
                speech = speech + self.conversation.lines.say(line)
        if speech and self.conversation.prepare_a_long_list():  # before the call, and so before the player's clock
            self.warm_up()
        if speech or heard:
            for watcher in self.watchers:
                watcher(Exchange(heard, speech))
        # Only now, since nobody should wait for these.
        evening.voices.prints.follow(game)
        if evening.remarks != self.home.settings.remarks:
            self.home.remember(remarks=dict(evening.remarks))
