"""People as they sound at a party, and as a speakerphone passes them on."""

import numpy as np
import pytest

from host.evidence import Expectation
from host.understand.speech.familiar import likeness
from tests.speakerphone import gated, speakerphone
from tests.speech import GOSSIP, RATE, VOICES, hiss, in_quiet_room, spoken
from tests.table import shortfall

ASKS, IGNORED = "it asks first", "it is ignored"
STILL_FAILS = {
    ("manner", "duration_stretch=3", "awb"): ASKS,
    ("manner", "int_f0_target_mean=380", "slt"): ASKS,
    ("device", gated, "rms"): ASKS,
    ("device", speakerphone, "awb"): IGNORED,
    ("yes", "yeah", "awb"): ASKS,
    ("yes", "yep", "awb"): IGNORED,
    ("yes", "sure", "rms"): IGNORED,
    **{("yes", word, voice): "it is ignored, or taken for a no" for word in ("uh huh", "aye") for voice in VOICES},
}


def cases(kind, *whats):
    return [
        pytest.param(what, voice, marks=[shortfall(STILL_FAILS[key])] if key in STILL_FAILS else [])
        for what in whats
        for voice in VOICES
        for key in [(kind, what, voice)]
    ]


@pytest.mark.parametrize(("manner", "voice"), cases("manner", "duration_stretch=3", "int_f0_target_mean=380"))
def test_a_draw_may_be_drawn_out_or_very_high(table, manner, voice):
    assert "Three" in table("3H").hear(in_quiet_room(spoken("draw", voice, manner)))


@pytest.mark.parametrize(("device", "voice"), cases("device", gated, speakerphone))
def test_a_draw_is_heard_through_a_gate_that_opens_late(table, device, voice):
    assert "Three" in table("3H").hear(device(in_quiet_room(spoken("draw", voice))))


@pytest.mark.parametrize(("word", "voice"), cases("alike", "raw", "jaw", "straw", "drop", "dry", "door", "drum"))
def test_a_look_alike_in_an_open_room_draws_nothing_even_at_a_table_that_has_been_drawing(table, word, voice):
    game = table("3H,3S,3D")
    for _ in range(2):
        game.play(f'"draw" {voice}\n@wait 3')
    game.play(f'"{word}" {voice}').shows(cards_left=50)


@pytest.mark.parametrize(
    ("word", "voice"), cases("yes", "yeah", "yep", "sure", "exactly", "indeed", "of course", "you bet", "uh huh", "aye")
)
def test_there_are_many_words_for_yes(table, word, voice):
    table("10H").play(f'draw\ncars\nford\nthat\'s a repeat\n"{word}" {voice} -> Ben drinks')


@pytest.mark.parametrize("seed", range(6))
def test_a_swell_of_babble_is_not_offered_as_a_category(table, seed):
    rng, length = np.random.default_rng(seed), round(1.2 * RATE)
    talkers = [np.roll(spoken(line, voice), rng.integers(9 * RATE))[:length] for line in GOSSIP for voice in VOICES]
    swell = sum(talkers[n] for n in rng.choice(len(talkers), 8, replace=False)) * np.hanning(length) / 3
    game = table("10H").play("draw")
    game.hear(in_quiet_room(swell.astype(np.float32) + hiss(1.2, 0.002, seed)))
    game.shows(round=None, question=None)


def test_two_voices_saying_one_word_are_more_alike_than_one_voice_saying_two(engine):
    def shape(word, voice):
        return engine.weigh(in_quiet_room(spoken(word, voice)), Expectation(())).shape

    kept = shape("draw", "slt")
    same_word = min(likeness(kept, shape("draw", voice)) for voice in ("rms", "awb"))
    assert same_word > max(likeness(kept, shape(word, "slt")) for word in ("beer", "nice", "pizza", "hmm"))
