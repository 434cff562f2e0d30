"""The host learns how a table says its usual words. The evidence is written here."""

import numpy as np
import pytest

from host.evidence import Evidence, Heard
from tests.sounds import Sound
from tests.table import overhear

OURS, OTHER = np.eye(20, dtype=np.float32)[:10], np.eye(20, dtype=np.float32)[10:]
DOUBTFUL = 1e-4  # a fit for "draw" that is worth a question


def hear(game, fit, shape):
    game.say("@wait 3")
    evidence = Evidence({"draw": fit}, {"jar": 0.02}, talk=1e-3, noise=1e-9, shape=shape)
    overhear(game.session.conversation, Heard(Sound(evidence), 0.4, -25, -45, 3))
    return game


@pytest.fixture
def game(table):
    return table("3H,3S,3D,3C")


def test_a_doubtful_word_is_taken_once_the_table_has_said_it_that_way(game):
    hear(game, 1, OURS).shows(cards_left=51)
    hear(game, DOUBTFUL, OTHER).shows(cards_left=51).say("no", "@wait 9")
    hear(game, DOUBTFUL, OURS).shows(cards_left=50, question=None)


def test_a_word_that_was_asked_about_is_learned_from_the_yes(game):
    hear(game, DOUBTFUL, OURS).shows(question={"kind": "said", "text": "draw"}).say("yes")
    hear(game, DOUBTFUL, OURS).shows(cards_left=50, question=None)


@pytest.mark.parametrize(("line", "left"), [("undo", 52), ("forget our voices", 51)])
def test_what_was_learned_can_be_taken_back(game, line, left):
    hear(game, 1, OURS).say(line)
    hear(game, DOUBTFUL, OURS).shows(cards_left=left)
