"""The trie search against the textbook forward pass."""

import numpy as np
import pytest

from host.ear.moonshine.ctc import WILD, Lattice
from host.lang.trie import Trie
from host.tuning import Phones


def forward(chances, sound):
    states = [0, *(state for phone in sound for state in (phone, 0))]
    mass = np.zeros(len(states))
    mass[0] = 1
    for frame in chances:
        skips = [mass[n - 2] if n > 1 and state and state != states[n - 2] else 0 for n, state in enumerate(states)]
        mass = (mass + np.r_[0, mass[:-1]] + skips) * frame[states]
    return mass[-2:].sum()


def saying(*phones, doubt=0.02):
    chances = np.full((2 * len(phones) + 1, WILD), doubt / WILD)
    chances[0::2, 0] = 1
    chances[np.arange(1, len(chances), 2), phones] = 1
    return Lattice.of(np.log(chances / chances.sum(axis=1, keepdims=True)))


def scores(lattice, *sounds, before=None):
    before = lattice.silence if before is None else before
    found = lattice.score(Trie.of(enumerate(map(bytes, sounds))), before, lattice.backwards().silence)
    return [found.get(entry, 0) for entry in range(len(sounds))]


@pytest.mark.parametrize("seed", range(5))
def test_every_entry_scores_as_the_plain_forward_pass_does(seed):
    random = np.random.default_rng(seed)
    chances = np.full((9, WILD), 1e-9)
    chances[:, :4] = random.dirichlet(np.ones(4), 9)
    lattice = Lattice.of(np.log(chances))
    sounds = sorted({tuple(random.integers(1, 4, random.integers(1, 5)).tolist()) for _ in range(30)})
    wanted = [forward(lattice.chances, sound) * Phones.PHONE_BONUS ** len(sound) / lattice.best for sound in sounds]
    assert scores(lattice, *sounds) == pytest.approx(wanted, rel=1e-6, abs=Phones.FLOOR)


def test_a_filler_before_the_word_costs_its_weight():
    lattice = saying(3, 22, 20, 2, 31)
    before = lattice.opening(Trie.of([(0, bytes([3, 22]))]), np.array([0.03]))
    assert scores(lattice, (20, 2, 31))[0] < 1e-5
    assert scores(lattice, (20, 2, 31), before=before)[0] == pytest.approx(0.03, rel=0.2)


def test_a_wildcard_takes_any_speech_but_the_rest_must_be_there():
    right, wrong = scores(saying(18, 35, 19, 26, 23, 38), (WILD, 19, 26, 23, 38), (WILD, 21, 18, 35, 38))
    assert right > 1000 * wrong
