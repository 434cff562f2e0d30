"""Voices and forbidden words, through the whole ear."""

import numpy as np
import pytest

from host.ear.speaker import voice_print
from tests.speech import in_quiet_room, silence, spoken

VOICES = {"Ann": "slt", "Ben": "rms", "Cy": "awb"}
ANSWERS = ["apple", "window", "garden", "monkey", "river", "candle", "pillow", "rocket", "forest"]


def introduced(table):
    game = table("10H,JH,4H").play("draw\nthings my uncle likes")
    for word in ANSWERS:
        game.say(f'"{word}" {VOICES[game.state["asked"]]}')
        if game.state["question"]:
            game.shows(question={"kind": "answered"}).say("yes")
    return game.shows(asked="Ben", question=None)


def test_the_voices_are_learned_from_a_round_and_then_used(table, tmp_path):
    game = introduced(table)
    game.say('"jacket" slt')
    game.shows(asked="Ben").say('"ladder" rms')
    game.shows(asked="Cy").play("""
        skip
        draw
        no saying drink
        @wait 3
        "could somebody get me another drink from the kitchen" awb -> I heard 'drink'. Was that Cy?
        "no"
        draw
        "I was last" slt -> Ann was last. Is that right?
        "yes"
    """)
    assert game.drinks == {"Ann": 1}
    written = {file.name for file in tmp_path.rglob("*") if file.is_file() and not file.name.startswith("heard-")}
    assert written == {"000001.game", "settings.json"}


@pytest.mark.parametrize(
    ("rule", "talk", "heard"),
    [
        ("nobody can say drink", "we were all drinking lemonade in the garden that day", "'drinking'"),
        pytest.param(
            *("no swearing", "that is complete bullshit and you know it", "a swear word"),
            marks=pytest.mark.xfail(strict=True, raises=AssertionError, reason="the word is missed in this sentence"),
        ),
        ("no swearing", "some bastard has taken my coat again", "a swear word"),
        ("no first names", "I think Jessica left her coat in the car", "'Jessica'"),
    ],
)
def test_a_forbidden_word_is_noticed_in_a_sentence(table, rule, talk, heard):
    game = table("JH", players="Ann,Ben,Jessica").play(f'draw\n{rule}\n@wait 3\n"{talk}" -> I heard {heard}')
    game.shows(question={"kind": "broke-rule"})
    assert game.drinks == {}


@pytest.mark.parametrize("lead_s", [0, 0.5, 1, 1.5, 2])
def test_it_is_noticed_wherever_it_falls_in_a_long_story(table, lead_s):
    game = table("JH").play("draw\nno saying sandwich")
    before = spoken("and then we all went down to the river together")[round(lead_s * 16000) :]
    story = before, silence(0.1), spoken("and somebody had left a sandwich on the seat of the boat that we hired")
    assert game.hear(in_quiet_room(*story)).count("I heard") == 1


@pytest.mark.parametrize(
    "talk", ["I think the rink is on the brink of closing", "you just said drink", "nobody can say drink"]
)
def test_other_words_and_talk_about_the_word_pass(table, talk):
    table("JH").play(f'draw\nnobody can say drink\n@wait 3\n"{talk}" -> (ignored)')


def test_a_command_that_holds_the_word_is_only_a_command(table):
    game = table("JH,2H,3H").play('draw\nno first names and no saying card\n"next card"\n"I pick Ben"\n@wait 3')
    game.shows(question=None)
    assert game.drinks == {"Ben": 1}


def test_its_own_voice_never_counts(table):
    game = table("JH").play("draw\nnobody can say drink")
    game.session.ears.hear(in_quiet_room(spoken("any drink will do, and any sip may be skipped")), talking=True)
    game.play("@wait 3 -> (ignored)").shows(question=None)


def test_talk_costs_nothing_without_a_word_rule(table, engine, monkeypatch):
    monkeypatch.setattr(engine, "spot", lambda *_: pytest.fail("it searched"))
    game = table("JH,JS").play('draw\nno pointing\n"I need another drink"\ndraw\nno saying drink')
    game.hear(in_quiet_room(silence(5)))


@pytest.mark.parametrize("samples", [silence(0), silence(1), np.ones(50, np.float32), np.ones(160000, np.float32)])
def test_any_sound_has_a_print(samples):
    assert np.isfinite(voice_print(samples)).all()
