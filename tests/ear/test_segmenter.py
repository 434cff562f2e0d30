import numpy as np
import pytest

from host.ear.detector import Detector
from host.ear.segmenter import Segmenter
from tests.speech import RATE, hiss, in_quiet_room, silence, spoken


def utterances(samples, block=512, closing_s=0.25):
    detector, segmenter = Detector(), Segmenter()
    frames = (frame for at in range(0, len(samples), block) for frame in detector.frames(samples[at : at + block]))
    return [utterance for frame in frames if (utterance := segmenter.take(*frame, closing_s))]


TWO_WORDS = (spoken("banana"), silence(0.5), spoken("tomato"))


def test_the_size_of_the_blocks_changes_nothing():
    samples = in_quiet_room(*TWO_WORDS)
    small, large = utterances(samples, 160), utterances(samples, 50_000)
    assert len(small) == len(large) == 2
    assert all(np.array_equal(a.samples, b.samples) for a, b in zip(small, large, strict=True))


def test_a_longer_closing_silence_keeps_a_sentence_whole():
    (sentence,) = utterances(in_quiet_room(*TWO_WORDS), closing_s=0.8)
    assert sentence.seconds == pytest.approx(sum(map(len, TWO_WORDS)) / RATE, abs=0.25)


@pytest.mark.parametrize("gain", [0.03, 1, 5])
def test_levels_are_measured_whatever_the_microphone_s_gain(gain):
    (word,) = utterances(in_quiet_room(spoken("banana"), noise=0.004) * np.float32(gain))
    assert 20 < word.level_db - word.noise_db < 27


def test_silence_and_hiss_are_no_speech():
    assert utterances(np.concatenate([silence(3), hiss(5, 0.05)])) == []


def test_endless_talk_is_not_stored():
    talk = np.resize(spoken("one two three four five six seven eight nine ten"), 60 * RATE)
    assert max(len(each.samples) for each in utterances(in_quiet_room(talk), closing_s=0.8)) < 17 * RATE
