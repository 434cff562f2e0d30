"""A typed game through the mouth, on a clock of its own: a voice as slow as you like, and a speaker with a log."""

import time
from itertools import chain, pairwise
from random import Random

import numpy as np

from host.game import moves
from host.game.moves import Ask, Question
from host.narrate.lines import ACK, HUSH, Say
from host.session.mouth import Mouth
from host.session.session import Exchange
from host.voice import RATE
from host.voice.timing import Timing

PLAYERS = "Jo,Amelia,Athena,Marvin,Sheila,Mark,Bill,Ray,Pat,Kit"
DECK = "3H,2H,9H,6H,2S,10H,3S,2D,9S,6S,2C,10S,3D,9D,6D,10D"
RHYMES = ["light night bite kite", "cat hat mat bat", "ring king sing wing"]
CATEGORIES = ["colours red green blue", "animals horse dog cat", "foods bread cheese rice"]
STALL_S = 0.9
REPLY_S = 2  # from the end of the host's words to its having understood a player's
CHAT_S = (4, 12)  # before each card
ASKED = 0.4  # of moves, which the host checks first


class Card:
    def __init__(self):
        self.now, self.sounds = 0.0, []

    @property
    def queued_s(self):
        return max(self.sounds[-1][1] - self.now, 0) if self.sounds else 0

    def play(self, samples, rate):
        start = self.now + self.queued_s
        self.sounds.append((start, start + len(samples) / rate))

    def stop(self):
        self.sounds = []


class SlowVoice:
    """Its sentences are a fifth longer or shorter than it expects. As in Voice, other work is dropped for a render."""

    def __init__(self, card, rate, seed):
        self.timing, self.said = Timing(), []
        self._card, self._rate, self._seed = card, rate, seed
        self._kept, self._plan, self._next, self._spent_s = set(), iter(()), None, 0

    def prepare(self, texts, speed, names, stock):
        self._plan = chain(texts, stock)

    def abandon(self):
        pass

    def delay_s(self, text, speed, names):
        return 0 if text in self._kept else abs(self.timing.render_s(text, 1) - self._spent_s * (text == self._next))

    def render(self, text, speed, names):
        if text not in self._kept:
            self._card.now += self._cost_s(text) - self._spent_s * (text == self._next)
            self._keep(text)
        self.said.append(text)
        return np.zeros(round(self._length_s(text) * RATE), np.float32)

    def idle(self, seconds):
        self._card.now += seconds
        while self._next or (text := next((each for each in self._plan if each not in self._kept), None)):
            self._next = self._next or text
            if (left_s := self._cost_s(self._next) - self._spent_s) > seconds:
                self._spent_s += seconds
                return
            seconds -= left_s
            self._keep(self._next)

    def _keep(self, text):
        self._kept.add(text)
        self.timing.note(text, 1, self._cost_s(text))
        self._next, self._spent_s = None, 0

    def _length_s(self, text):
        return (0.25 + len(text) / 18) * Random(f"{self._seed} {text}").uniform(0.8, 1.2)

    def _cost_s(self, text):
        return self._rate * (self._length_s(text) + 0.25 + 0.5 * (" " not in text))


class Evening:
    def __init__(self, table, voice, card, seed):
        self.table, self.voice, self.card, self.random = table, voice, card, Random(seed)
        self.mouth = Mouth(table.session, voice, card)
        self.moves, self.stalls, self.replies = 0, [], []  # a reply is what was written and what was said
        self._reply(spoken=False)

    def play(self):
        rhymes, categories = iter(RHYMES), iter(CATEGORIES)
        for _ in DECK.split(","):
            self.voice.idle(self.random.uniform(*CHAT_S))
            self._move("draw", Ask(Question.SAID, "draw", moves.Draw()))
            if (expects := self.table.state["expects"]) == "player":
                name = self.random.choice(self.table.session.conversation.state.present)
                self._move(name, Ask(Question.SAID, name, moves.Choose((name,))))
            elif expects != "draw":
                topic, *answers = next(rhymes if expects == "word" else categories).split()
                self._move(
                    topic, Ask(Question.RHYMES_WITH if expects == "word" else Question.SAID, topic, moves.Open(topic))
                )
                for word in answers:
                    self._move(word, Ask(Question.ANSWERED, yes=moves.Answer(word)))
                self._move(self.random.choice(["I give up", answers[0]]))
        return self

    def _move(self, line, question=None):
        self.moves += 1
        if question and self.random.random() < ASKED:
            self.table.tap(question)
            self._reply()
            line = "yes"
        self.table.say(line)
        self._reply()

    def _reply(self, spoken=True):
        speech = [part for part in self.table.speech if part != HUSH]
        self.voice.said = []
        self.mouth(Exchange("", [HUSH, *[ACK] * spoken, *speech]))
        while self.mouth.rendering:
            time.sleep(0.001)
        self.mouth.rehearse()
        self.voice.idle(self.card.queued_s + REPLY_S)
        self.replies.append(([part for part in speech if isinstance(part, Say)], self.voice.said))
        pauses = [start - end for (_, end), (start, _) in pairwise(self.card.sounds)]
        self.stalls += [(round(pause, 1), self.voice.said) for pause in pauses if pause > STALL_S]
