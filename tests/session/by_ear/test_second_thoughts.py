"""What a speaker goes on to say, after the host has acted at their pause."""

import numpy as np
import pytest

from tests.speech import VOICES, between_talk, chatter, in_quiet_room, over_talk, silence, spoken
from tests.table import shortfall


def with_a_pause(first, rest, voice, seconds):
    return in_quiet_room(spoken(first, voice), silence(seconds), spoken(rest, voice))


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(
    ("deck", "first", "rest", "pause_s", "wanted"),
    [
        ("2H", "Martin", "no wait, Sophie", 0.5, {"drinks": {"Ann": 0, "Martin": 0, "Sophie": 1, "Ben": 0}}),
        ("8H", "Martin", "sorry, I mean Sophie", 0.5, {"mates": [["Ann", "Sophie"]]}),
        ("4H", "Martin was last", "no, sorry, Sophie", 0.9, {"drinks": {"Ann": 0, "Martin": 0, "Sophie": 1, "Ben": 0}}),
    ],
)
def test_another_name_takes_the_place_of_the_first(table, voice, deck, first, rest, pause_s, wanted):
    game = table(deck, players="Ann,Martin,Sophie,Ben").play("draw")
    game.hear(with_a_pause(first, rest, voice, pause_s))
    if question := game.state["question"]:
        assert "Sophie" in question["text"]
        game.say("yes")
    game.shows(**wanted)


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(
    "rest", ["sorry Martin", "no way, Sophie had the last one", "because he picked Sophie", "you deserve it"]
)
def test_a_remark_after_a_choice_changes_nothing(table, voice, rest):
    game = table("2H", players="Ann,Martin,Sophie,Ben").play("draw")
    game.hear(with_a_pause("Martin", rest, voice, 0.5))
    assert (game.drinks, game.state["question"]) == ({"Martin": 1}, None)


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(("deck", "rest"), [("2H", "your phone is ringing"), ("8H", "where did you park the car")])
def test_a_name_that_only_opens_a_remark_is_no_choice(table, voice, deck, rest):
    game = table(deck, players="Ann,Martin,Sophie,Ben").play("draw")
    game.hear(with_a_pause("Martin", rest, voice, 0.5))
    assert game.drinks == {}
    game.shows(mates=[], expects="player")


def in_a_lull(call):
    return in_quiet_room(chatter(8, -4), silence(1.5), call)


def chosen_amid(table, amid, voice, rest):
    game = table("2H", players="Ann,Martin,Sophie,Ben").play("draw")
    game.hear(amid(np.concatenate([spoken("Martin", voice), silence(0.5), rest])))
    return game


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(
    "amid",
    [in_a_lull, between_talk, pytest.param(over_talk, marks=shortfall('under talk, "no wait" is heard as "no way"'))],
)
def test_a_change_of_mind_at_a_talking_table_spares_the_first_name(table, amid, voice):
    game = chosen_amid(table, amid, voice, spoken("no wait, Sophie", voice))
    assert game.drinks == {"Sophie": 1} or (game.drinks, game.state["asked"]) == ({}, "Ann")


@pytest.mark.parametrize("amid", [in_a_lull, between_talk, over_talk])
@pytest.mark.parametrize(
    "talk", ["did you see what your brother did", "no way, Sophie had the last one", "sorry Martin"]
)
def test_talk_that_follows_a_choice_leaves_it_standing(table, amid, talk):
    game = chosen_amid(table, amid, "rms", spoken(talk, "slt"))
    assert (game.drinks, game.state["question"]) == ({"Martin": 1}, None)


@shortfall("where others are talking, it cannot tell the rest of a remark from the start of theirs")
def test_a_name_that_opens_a_remark_at_a_talking_table_is_no_choice(table):
    assert chosen_amid(table, in_a_lull, "rms", spoken("your phone is ringing", "rms")).drinks == {}


@pytest.mark.parametrize("voice", VOICES)
def test_a_denial_is_not_cut_down_to_a_charge(table, voice):
    game = table("JH", players="Ann,Carlos,Sophie").play("draw\nno pointing\n@wait 20")
    game.hear(
        in_quiet_room(spoken("well I don't think", voice) / 2, silence(0.1), spoken("Carlos broke the rule", voice))
    )
    assert game.drinks == {}


@pytest.mark.parametrize("voice", VOICES)
def test_a_spoken_dispute_goes_to_the_table_and_blames_nobody_else(table, voice):
    table("4H", players="Laura,Kevin,Nadia").play(f'draw\nKevin was last\n"no, I was not" {voice} -> Kevin disputes it')


@pytest.mark.parametrize(("word", "rhyme"), [("wallet", "call it"), ("lettuce", "get us"), ("limit", "trim it")])
def test_a_rhyme_of_two_words_is_heard(table, word, rhyme):
    table("9H").play(f'draw\n{word}\n"{rhyme}"').shows(asked="Cy", question=None)
