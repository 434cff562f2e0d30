"""Keeps the host's own voice from the ear, and lets a player's through when the two can be told apart.

While the speaker is silent the microphone passes untouched. While it sounds, frames are held back a little and then:
- flagged as echo, until the echo is shown to be absent or well cancelled, and again as soon as it is not;
- given with the echo subtracted, if they hold much more than the usual residue, which is a player;
- or else given as WebRTC's canceller leaves them, which is without any residue.
"""

import math
from collections import deque
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from pywebrtc_audio import EchoCanceller

from host.audio import RATE
from host.audio.path import FRAME, Samples, locate, locate_diffuse, realign
from host.audio.residue import share_left, voice_power, weighted_median
from host.audio.subtractor import SPAN, Subtractor

# Lengths are in frames of 20 ms, and levels are ratios of power.
LONGEST_DELAY = 50  # searched for, and assumed until the search has an answer
USUAL_DELAY = 15  # watched after each sentence where there has been no echo, in case one appears
TAIL = 13  # a room's ring after the direct sound; longer loses a quick answer when echo is not cancelled
HOLD = 8  # the look ahead: longer judges better, and delays a word spoken over the host
LONGEST_CUE = 7  # a sound this short cannot pass for a word, so it never deafens the ear
WINDOW, EVERY = 11, 3  # how much is searched for the host's voice, and how often
SLOW_WINDOW = 48  # for an echo with no one clear path, which is searched for half as often
DIFFUSE = 0.35  # strangers score up to 0.3, a far speaker in noise about 0.4
WORD = 28  # loud frames. Where there was no echo, a shorter sound is a player: a lone word can score 0.6 by chance
LIKENESS = 0.3  # lower mistakes a player for the host, and higher misses a new echo in a ringing room
PLAIN = 0.5  # the same, to doubt what is trusted: a player, or what is left of a chime, can score 0.3
CHANGED = 0.03  # with less of the microphone's sound left over than this, the model still fits
WORSE = 1.4  # subtracting an echo that is not there adds to the sound, which no player can cause
SAME_PATH = 3  # a match this near the known delay is one of its reflections
ENOUGH = 25  # frames of the host's speech on which to judge
LEARNING = 60  # frames of its echo that a new model gets before it is judged
SAME_ROOM = 0.8  # a known path that explains this much of the sound at a new delay has only moved
RECALL = 200  # frames of speech for which it is looked for. Longer lets a model that no longer fits hold up a new one
CANCELLED = 0.005  # of the echo. Players can be told from this much residue, and a softer sound is never a player
PLAYER = 20.0  # a player is this far above the usual residue: lower lets residue through, higher needs a shout
UNSURE = 4.0  # and this far above what the model expects to have missed, as in a sound that is new to it
PLAYER_FRAMES = 3  # of those in the look ahead
HANGOVER = 12  # keeps the soft end of a player's word
SWELL = 3.0  # of the room above its quieter moments, and so of a residue that is measured through it
GIVE_UP = 550  # frames of its own speech, none of them trusted, for a verdict
HOPELESS = 800  # and for the table to be told. Under talk, learning can take as long as the verdict does
FADE = 0.85  # of the residue, each frame: it is mostly the late ring of the room, which the model leaves out
AUDIBLE = 1e-8  # -80 dB


@dataclass(frozen=True)
class Block:
    samples: Samples
    echo: bool  # it may hold the host's own voice, and the ear must not listen to it


@dataclass(frozen=True)
class Echo:
    """What has been measured while the host spoke. The figures are None if the microphone has not heard it."""

    delay_ms: float | None = None
    level_db: float | None = None  # at the microphone, against what was played
    cancelled_db: float | None = None  # by subtraction, where the echo is strongest; a noisy room hides some of it
    full_duplex: bool | None = None  # whether players can talk over the host; None until that is known


@dataclass(frozen=True)
class _Frame:
    subtracted: Samples
    suppressed: Samples
    player: bool


class EchoGuard:
    def __init__(self) -> None:
        self.measured = Echo()
        self._pending = np.zeros((2, 0), np.float32)  # heard and played, short of a frame
        self._heard = np.zeros(SLOW_WINDOW * FRAME, np.float32)
        self._left = np.zeros(WINDOW * FRAME, np.float32)
        self._played = np.zeros((LONGEST_DELAY + SLOW_WINDOW) * FRAME, np.float32)
        self._held: deque[_Frame] = deque()
        self._powers: deque[float] = deque(maxlen=250)  # of the room and its talk, when the host is not speaking
        self._noise = self._talk = 0.0  # its quieter moments, and its louder ones
        self._frames = 0
        self._sounding: deque[bool] = deque(maxlen=25)
        self._since_sound = self._since_speech = self._since_player = math.inf
        self._spoken: deque[int] = deque([0], maxlen=LONGEST_DELAY)  # a running count of frames of speech
        self._trusted = False
        self._untrusted = 0
        self._subtractor: Subtractor | None = None
        self._proven: Subtractor | None = None  # as it last was when it was trusted and fitted
        self._canceller = EchoCanceller(RATE)
        self._envelope = 0.0  # of what was played, as its echo should arrive
        self._levels: deque[tuple[float, ...]] = deque(maxlen=75)  # envelope, echo, left, unsure and share left
        self._age = 0
        self._proved = False  # whether this model has been trusted, at any delay
        self._wrong = False  # whether it leaves more than a model that is still learning would
        self._softest = 0.0  # that a player can be, over the envelope

    @property
    def quiet(self) -> bool:
        """Whether all that was played has had time to arrive, and to die away."""
        return self._since_sound > self._reach()

    @property
    def hopeless(self) -> bool:
        """Whether it has been deaf for so long that the table should be told."""
        return self.measured.full_duplex is False and self._untrusted > HOPELESS

    @property
    def _delay(self) -> int | None:
        """In samples."""
        return self._subtractor.delay if self._subtractor else None

    def process(self, heard: Samples, played: Samples) -> list[Block]:
        """Takes equal lengths, recorded and played at the same time. Every sample comes back once, in order."""
        blocks = []
        if self.quiet and not self._pending.size and not played.any():
            if len(heard):
                self._powers.append(_power(heard))
                if self._subtractor:
                    self._subtractor.rest(len(heard))
                blocks.append(Block(heard, echo=False))
            return blocks
        self._pending = np.concatenate([self._pending, [heard, played]], axis=1)
        while self._pending.shape[1] >= FRAME:
            frame, self._pending = self._pending[:, :FRAME], self._pending[:, FRAME:]
            self._take(frame[0], frame[1])
            keep = HOLD if self._since_speech <= self._reach() or not self._since_sound else 0
            while len(self._held) > keep:
                blocks.append(self._release())
        if self.quiet and not self._pending[1].any():
            rest, self._pending = self._pending[0], self._pending[:, :0]
            self._sounding.clear()
            blocks += self.process(rest, np.zeros_like(rest))
        return blocks

    def _reach(self) -> float:
        """For how many frames a sound may still be arriving."""
        if self._delay is not None:
            return self._delay / FRAME + (SPAN if self._trusted else TAIL)
        return (USUAL_DELAY if self._trusted else LONGEST_DELAY) + TAIL

    def _take(self, heard: Samples, played: Samples) -> None:
        self._frames += 1
        self._follow(_power(played) > AUDIBLE)
        _push(self._heard, heard)
        _push(self._played, played)
        left = self._subtractor.process(heard, self._played) if self._subtractor else heard
        _push(self._left, left)
        self._held.append(self._weigh(heard, left) if self._subtractor else _Frame(heard, heard, player=True))
        if self._since_speech > self._reach():
            self._powers.append(_power(left))
        if self._frames % EVERY == 0 and self._since_speech <= self._reach():
            powers = sorted(self._powers)
            self._noise, self._talk = powers[len(powers) // 5], powers[4 * len(powers) // 5]
            self._search()
            self._recall()
            if self._frames % (2 * EVERY) == 0:
                self._search_slowly()
            self._judge()

    def _follow(self, sounding: bool) -> None:
        self._sounding.append(sounding)
        speech = sounding and sum(self._sounding) > LONGEST_CUE
        self._since_sound = 0 if sounding else self._since_sound + 1
        self._since_speech = 0 if speech else self._since_speech + 1
        self._spoken.append(self._spoken[-1] + speech)
        self._untrusted = 0 if self._trusted else self._untrusted + speech

    def _weigh(self, heard: Samples, left: Samples) -> _Frame:
        assert self._subtractor
        early, end = (len(self._played) - each for each in (self._subtractor.lag, self._subtractor.delay))
        suppressed = self._canceller.process(left, self._played[early - FRAME : early])
        self._envelope = max(_power(self._played[end - FRAME : early]), FADE * self._envelope)
        if self._envelope > 1e-4 and self._since_speech <= self._reach():
            self._age += 1
            if self._age % 2:  # a share is of two frames
                share, unsure = share_left(self._heard, self._left), self._subtractor.unsure
                self._levels.append((self._envelope, _power(heard - left), _power(left), unsure, share))
                if ENOUGH < self._age <= LEARNING:
                    self._levels.popleft()  # the model's first tries are not held against it
        floor = SWELL * self._noise
        # WebRTC leaves a trace too, and a voice detector hears the faintest one unless the room's noise covers it.
        if (loud := _power(suppressed)) > floor:
            suppressed = suppressed * np.float32(math.sqrt(self._noise / loud))
        residue = self._softest * self._envelope + UNSURE * self._subtractor.unsure
        return _Frame(left, suppressed, voice_power(left) > residue + floor + AUDIBLE)

    def _search(self) -> None:
        """Starts afresh if what is left over still holds the host's voice: the echo is new, or has changed."""
        heard, played = self._heard[-WINDOW * FRAME :], self._played[-(LONGEST_DELAY + WINDOW) * FRAME :]
        if _power(self._left) < CHANGED * _power(heard) + AUDIBLE:
            return
        if self._trusted and not any(frame.player for frame in self._held):
            return
        delay, likeness = locate(self._left, played)
        if self._delay is None:
            if likeness >= (PLAIN if self._trusted else LIKENESS):
                self._restart(delay)
        elif self._trusted:
            left, whole = (_power(each[-HOLD * FRAME :]) for each in (self._left, heard))
            helps = self._covers(delay) and left < whole
            if likeness >= (PLAIN if helps else LIKENESS) or left > WORSE * whole + AUDIBLE:
                self._restart(None)
        elif likeness >= LIKENESS and not self._covers(delay):
            # That match may have been with the model's own copy of the voice, or with somebody else's.
            delay, likeness = locate(heard, played)
            if likeness >= LIKENESS and not self._covers(delay):
                self._restart(delay)

    def _covers(self, delay: int) -> bool:
        """Whether the model will learn an echo at that delay, given time. Under talk, that is several seconds."""
        return self._delay is not None and abs(delay - self._delay) <= SAME_PATH * FRAME and not self._wrong

    def _recall(self) -> None:
        """A gap in the sound moves the echo and leaves the room as it was. The old model must then only be judged."""
        if self._trusted:
            if self._subtractor and _power(self._left) < (1 - SAME_ROOM) * _power(self._heard[-WINDOW * FRAME :]):
                self._proven = deepcopy(self._subtractor)
            return
        if not self._proven or self._proved or self._untrusted > RECALL:
            return
        played = self._played[-(LONGEST_DELAY + WINDOW + SPAN) * FRAME :]
        lag, response, share = realign(self._proven.response, self._heard[-WINDOW * FRAME :], played)
        if share >= SAME_ROOM and lag <= LONGEST_DELAY * FRAME:
            self._adopt(model := deepcopy(self._proven))
            self._age, self._proved, self._left[:] = LEARNING, True, 0
            model.resume(response, lag, self._played)

    def _search_slowly(self) -> None:
        """Finds an echo that has no one clear path, and drops one that was never there."""
        if self._delay is not None and (self._trusted or self._age < LEARNING):
            return
        delay, share = locate_diffuse(self._heard, self._played)
        if self._delay is None:
            if share >= DIFFUSE and (not self._trusted or _loud_frames(self._heard) >= WORD):
                self._restart(delay)
        elif share < DIFFUSE / 3 and not self._since_speech and self._spoken[-1] - self._spoken[0] > ENOUGH:
            self._restart(None)

    def _restart(self, delay: int | None) -> None:
        if delay is None:
            self._adopt(None)
            self._heard[:] = self._left[:] = 0  # or the old echo would be found again
        else:
            played = self._played[: len(self._played) - delay][-len(self._heard) :]
            self._adopt(Subtractor(delay, _power(self._heard) / (_power(played) + 1e-5)))

    def _adopt(self, model: Subtractor | None) -> None:
        self._subtractor, self._age = model, 0
        self._trusted = self._proved = self._wrong = False
        self._levels.clear()
        self._spoken = deque([0], maxlen=LONGEST_DELAY)

    def _judge(self) -> None:
        if self._delay is None:
            # No echo so far. That counts once enough speech has had the longest delay in which to arrive.
            self._trusted = self._spoken[0] >= ENOUGH
            if self._trusted:
                self.measured = Echo(full_duplex=True)
            return
        if 2 * len(self._levels) < ENOUGH:
            return
        envelope, echoes, left, unsure, shares = np.array(self._levels).T
        level = float(echoes.sum() / envelope.sum())
        # The shares see through talk, but not a long ring or distortion between the harmonics. The power shows those.
        unexplained = float(np.median((left - SWELL * self._talk) / envelope))
        share = max(weighted_median(shares, echoes), unexplained / (level + AUDIBLE))
        self._softest = level * max(PLAYER * share, CANCELLED)
        slack = SWELL if self._proved else 1
        echo, missed = weighted_median(echoes, echoes), weighted_median(unsure, echoes)
        # The strongest bins are learned first, so the model must also expect to miss little in the others.
        cancelled = max(share, missed / (PLAYER * echo + AUDIBLE)) <= slack * CANCELLED
        hidden = max(share * echo, missed) <= slack * self._noise  # under the room's own sound
        if self._age >= LEARNING:
            self._trusted = cancelled or hidden
            self._proved |= self._trusted
            self._wrong = share > min(UNSURE * float(unsure.sum()) / (float(echoes.sum()) + AUDIBLE), 1 - SAME_ROOM)
        verdict = True if self._trusted else False if self._untrusted > GIVE_UP else self.measured.full_duplex
        self.measured = Echo(1000 * self._delay / RATE, _decibels(level), -_decibels(share), verdict)

    def _release(self) -> Block:
        self._since_player = 0 if sum(each.player for each in self._held) >= PLAYER_FRAMES else self._since_player + 1
        frame = self._held.popleft()
        if self._since_speech - len(self._held) > self._reach():
            return Block(frame.subtracted, echo=False)
        if not self._trusted:
            return Block(frame.suppressed, echo=True)
        return Block(frame.subtracted if self._since_player <= HANGOVER else frame.suppressed, echo=False)


def _push(history: Samples, frame: Samples) -> None:
    history[:-FRAME] = history[FRAME:]
    history[-FRAME:] = frame


def _loud_frames(samples: Samples) -> int:
    powers = np.square(samples).reshape(-1, FRAME).sum(axis=1)
    return int(np.count_nonzero(powers > powers.max() / 100))


def _power(samples: Samples) -> float:
    return float(samples @ samples) / len(samples)


def _decibels(power: float) -> float:
    return 10 * math.log10(power + 1e-12)
