"""Evenings for the echo canceller: the host speaks now and then, to a table that never stops talking."""

import re
from contextlib import closing
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyroomacoustics
import soxr
from scipy.signal import fftconvolve

from host import voice
from host.audio import RATE
from host.audio.echo import EchoGuard
from host.voice.speech import Voice
from tests.host_voices import MODELS
from tests.speech import GOSSIP, hiss, spoken

REPLIES = (
    "Welcome to Kings Cup. Say help at any time. Ann, say draw.",
    "Three of hearts. Me. Ann drinks. Ben, draw.",
    "Two of spades. You. Ben, who drinks?",
    "Cy drinks. Draw.",
    "Nine of clubs. Rhyme. Repeat, miss or stall, and you drink. Cy, your word?",
    "Say stop, or draw, whenever you like. Undo. Pause. Rules.",
    "Six of diamonds. Everyone drinks. Whose turn is it? Draw.",
    "Four is floor: the last to touch it drinks. Skip. Draw.",
)
ECHO_DB = -6  # of the speaker's full level, which leaves it above the players at the microphone
BLOCK = 512


@cache
def response(ring_s, seed, distance_m):
    """From a random direction, in a room of a random size, with a gain of one."""
    if not ring_s:
        return np.ones(1)
    rng = np.random.default_rng(seed)
    size = rng.uniform([4, 3.5, 2.4], [6, 5, 2.8])
    absorption, order = pyroomacoustics.inverse_sabine(ring_s, size)
    box = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=min(order, 40))
    middle, angle = np.array([0.47 * size[0], 0.45 * size[1], 0.8]), rng.uniform(0, 2 * np.pi)
    box.add_microphone(middle)
    box.add_source(middle + distance_m * np.array([np.cos(angle), np.sin(angle), 0.2]))
    box.compute_rir()
    return box.rir[0][0] / np.linalg.norm(box.rir[0][0])


@dataclass
class Evening:
    played: np.ndarray
    echo: np.ndarray
    near: np.ndarray  # all that the microphone gets but the echo
    replies: list[slice]  # as they reach the microphone
    words: list[slice]  # that a player says over the host

    def guarded(self, guard=None):
        """What the guard gives, and where it says that the ear must not listen."""
        guard, heard = guard or EchoGuard(), self.heard
        starts = range(0, len(heard), BLOCK)
        blocks = [each for at in starts for each in guard.process(heard[at:][:BLOCK], self.played[at:][:BLOCK])]
        flags = np.concatenate([np.full(len(block.samples), block.echo) for block in blocks])
        return np.concatenate([block.samples for block in blocks]), flags

    @property
    def heard(self):
        return (self.echo + self.near).astype(np.float32)


def evening(
    replies, delay_ms, *, talk_db=-8, ring_s=0.35, ppm=0, seed=0, talk=None, word=None, echo_db=ECHO_DB, rest_s=3
):
    """`talk` is a list of turns, that much louder than `word`, which is said over each reply but the first two."""
    rng = np.random.default_rng(seed)
    parts, spans, delay = [np.zeros(2 * RATE)], [], delay_ms * RATE // 1000
    for reply in replies:
        start = sum(map(len, parts)) + delay
        spans.append(slice(start, start + len(reply)))
        parts += [reply, np.zeros(round(rest_s * rng.uniform(2 / 3, 4 / 3) * RATE))]
    played = (np.rint(np.concatenate(parts) * 32768) / 32768).astype(np.float32)
    echo = np.pad(fftconvolve(played, response(ring_s, seed, 0.4)), (delay, RATE)) * 10 ** (echo_db / 20)
    echo = (soxr.resample(echo, RATE, RATE * (1 + ppm / 1e6)) if ppm else echo)[: len(played)]

    def from_a_seat(samples):
        wet = fftconvolve(samples, response(0.35, 10 * seed + int(rng.integers(1, 4)), 0.7))
        return wet * np.linalg.norm(samples) / np.linalg.norm(wet)

    talk = talk or [spoken(line, name) for line in GOSSIP for name in ("slt", "awb")]
    near, at = np.pad(hiss(len(played) / RATE, 0.002, seed), (0, 30 * RATE)), 0
    while at < len(played):
        turn = talk[rng.integers(len(talk))]
        wet = from_a_seat(turn) * 10 ** (talk_db / 20)
        near[at : at + len(wet)] += wet
        at += len(turn) + round(rng.uniform(0.05, 0.3) * RATE)
    words = []
    for span in spans[2:] if word is not None else []:
        start, wet = int(rng.integers(span.start, max(span.stop - len(word), span.start + 1))), from_a_seat(word)
        near[start : start + len(wet)] += wet
        words.append(slice(start, start + len(word)))
    return Evening(played, echo, near[: len(played)], spans, words)


@cache
def replies_in(voice_name):
    with closing(Voice(voice_name, MODELS, insist=True)) as speaker:
        rendered = [[speaker.render(each) for each in re.split(r"(?<=[.?]) ", reply)] for reply in REPLIES]
    return [np.tanh(soxr.resample(np.concatenate(sentences), voice.RATE, RATE)) for sentences in rendered]
