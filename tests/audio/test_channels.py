import numpy as np
import pytest

from host.audio import RATE
from host.audio.channels import Chooser
from tests.audio.microphones import array, balanced, hum, late, noise

BLOCK = 512


def taken(frames, host_speaks=slice(0)):
    """In the microphone's blocks."""
    speaking = np.zeros(len(frames), bool)
    speaking[host_speaks] = True
    chooser, starts = Chooser(frames.shape[1], RATE), range(0, len(frames), BLOCK)
    return np.concatenate([chooser.take(frames[at : at + BLOCK], not speaking[at : at + BLOCK].any()) for at in starts])


def test_the_first_word_after_a_long_hiss_survives_an_inverted_channel(word):
    voice = np.pad(word, (30 * RATE, 0))
    assert taken(balanced(voice, 0))[-len(word) :].std() > 0.9 * word.std()


def test_a_hum_that_both_channels_share_does_not_hide_that_one_is_inverted(word):
    voice = np.pad(word, (30 * RATE, 0))
    frames = balanced(voice, hum(voice, word.std() / 3))
    assert np.array_equal(taken(frames), frames[:, 0])


def test_two_microphones_a_hand_apart_do_not_colour_the_voice(speech):
    frames = np.stack([late(speech, 5) + noise(speech, 0), speech + noise(speech, 1)], axis=1)  # 11 cm further away
    assert np.array_equal(taken(frames)[RATE:], frames[RATE:, 0])


@pytest.mark.parametrize("dead", ["zeros", "offset", "loud hiss", "clicks", "crosstalk"])
def test_a_dead_first_channel_is_left_at_the_first_word_and_for_good(word, dead):
    voice = np.concatenate([np.pad(word, (3 * RATE, 40 * RATE)), word])
    first = {
        "zeros": np.zeros_like(voice),
        "offset": np.full_like(voice, 0.1),
        "loud hiss": noise(voice, 0, 0.1),
        "clicks": noise(voice, 0) + (np.arange(len(voice)) % RATE == 0),
        "crosstalk": noise(voice, 0) + voice / 100,
    }[dead]
    frames = np.stack([first, voice + noise(voice, 1)], axis=1)
    begun = np.argmax(np.abs(voice) > 0.01) + 2 * BLOCK
    assert np.array_equal(taken(frames)[begun:], frames[begun:, 1])


def test_a_channel_that_dies_in_mid_game_is_left(speech):
    voice = np.resize(speech, 60 * RATE)
    frames = np.stack([voice * (np.arange(len(voice)) < 10 * RATE) + noise(voice, 0), voice + noise(voice, 1)], axis=1)
    assert np.array_equal(taken(frames)[35 * RATE :], frames[35 * RATE :, 1])


@pytest.mark.parametrize("playback_hiss", [0, 0.001], ids=["digital", "analogue"])
@pytest.mark.parametrize("turned", [0, 1], ids=["playback last", "playback first"])
def test_an_array_gives_its_processed_voice_and_never_the_playback(speech, word, turned, playback_hiss):
    voice = np.pad(word, (RATE, len(speech) + 2 * RATE))
    speaks = slice(2 * RATE + len(word), -RATE // 2)
    frames = array(voice, np.pad(speech, (speaks.start, RATE)))
    frames[:, 5] += noise(voice, 5, playback_hiss)
    begun = np.argmax(np.abs(voice) > 0.01) + 4 * BLOCK
    assert np.array_equal(taken(np.roll(frames, turned, axis=1), speaks)[begun:], frames[begun:, 0])
