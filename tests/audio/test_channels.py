import numpy as np

from host.audio import RATE
from host.audio.channels import Mixer
from tests.speech import hiss


def mixed(left, right):
    """In the microphone's blocks, with each channel's own hiss."""
    frames = np.stack([side + hiss(len(side) / RATE, 0.001, seed) for seed, side in enumerate([left, right])], axis=1)
    mixer = Mixer(2, RATE)
    return np.concatenate([mixer.mix(frames[start : start + 512]) for start in range(0, len(frames), 512)])


def test_the_first_word_after_a_long_hiss_survives_an_inverted_channel(word):
    signal = np.pad(word, (30 * RATE, 0))
    assert mixed(signal, -signal)[-len(word) :].std() > 0.9 * word.std()


def test_two_microphones_a_hand_apart_are_added(speech):
    left, right = speech[5:], speech[:-5]  # 11 cm further from the speaker
    assert np.mean(np.abs(mixed(left, right) - (left + right) / 2) < 0.005) > 0.99
