"""The finder by itself, on synthetic voices."""

from itertools import product

import numpy as np
import pytest

from host.ear.detector import FRAME
from host.ear.finder import DELAY, EARLY_DELAY, EARLY_LEAST, OVERLAP, Finder
from tests.speech import RATE, between_talk, chatter, hiss, in_quiet_room, over_talk, spoken

WORDS = ("draw", "bird", "yellow", "nine")
SCENES = [(over_talk, 3.7), (between_talk, 3.85)]  # and when the call begins


def calls(samples, frames=10_000):
    finder, padded = Finder(), np.pad(samples[: len(samples) // FRAME * FRAME], (OVERLAP, 0), "reflect")
    return [
        call
        for first in range(0, len(samples) // FRAME, frames)
        for call in finder.calls(padded[first * FRAME : (first + frames) * FRAME + OVERLAP], first)
    ]


def edges(word, begins_s):
    """The frames in which the voice comes within 20 dB of its peak, and last is so."""
    power = word[: len(word) // 160 * 160].reshape(-1, 160).var(axis=1)
    return (np.flatnonzero(power > power.max() / 100)[[0, -1]] * 160 + begins_s * RATE) // FRAME


@pytest.mark.parametrize(("scene", "begins_s"), SCENES)
@pytest.mark.parametrize("text", WORDS)
def test_a_word_in_talk_is_marked_late(text, scene, begins_s):
    word = spoken(text, "rms")
    start, end = edges(word, begins_s)
    (late,) = [call for call in calls(scene(word)) if abs(call.end - end) <= 4 and not call.early]
    assert late.marked >= late.end + DELAY
    assert late.start == pytest.approx(start, abs=3)


def test_most_words_are_marked_early_too_and_none_before_it_ends():
    marked = 0
    for text, (scene, begins_s) in product(WORDS, SCENES):
        word = spoken(text, "rms")
        start, end = edges(word, begins_s)
        for call in calls(scene(word)):
            if call.early:
                marked += 1
                assert call.chance >= EARLY_LEAST
                assert end < call.marked == call.end + EARLY_DELAY <= end + 5
                assert call.start == pytest.approx(start, abs=3)
    assert marked > len(WORDS) * len(SCENES) / 2


def test_a_phrase_is_marked_whole():
    phrase = spoken("whose turn is it", "rms")
    best = max((call for call in calls(over_talk(phrase)) if not call.early), key=lambda call: call.chance)
    assert [best.start, best.end] == pytest.approx(edges(phrase, 3.7), abs=4)


def test_steady_talk_and_noise_are_seldom_marked_early():
    assert sum(call.early for call in calls(in_quiet_room(chatter(30, 0)))) <= 2
    assert not calls(hiss(10, 0.01))


@pytest.mark.parametrize(("frames", "gain"), [(1, 1), (7, 1), (10_000, 0.05)])
def test_calls_come_in_order_whatever_the_blocks_and_the_gain(frames, gain):
    samples = np.concatenate([over_talk(spoken(text, "rms")) for text in WORDS])
    whole, parts = calls(samples), calls(samples * np.float32(gain), frames)
    assert [call.marked for call in whole] == sorted(call.marked for call in whole)
    assert [call._replace(chance=0) for call in parts] == [call._replace(chance=0) for call in whole]
    assert [call.chance for call in parts] == pytest.approx([call.chance for call in whole], abs=0.01)
