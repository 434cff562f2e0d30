"""Words in a known voice, through script mode's @as."""

import json

import pytest

from host.errors import Problem


def test_a_heckle_is_no_answer_and_costs_nothing(table):
    game = table("9H").play("""
        draw
        @as Cy light -> (ignored)
        @as Ann light -> Ben?
        @as Cy window -> (ignored)
        @as Ann pass -> (ignored)
        @as Cy night -> (ignored)
        @as Ben night -> Cy?
        @as Ann challenge -> count?
    """)
    assert game.drinks == {}


@pytest.mark.parametrize(("card", "words"), [("2H", "Ben"), ("10H", "animals"), ("JH", "no pointing")])
def test_what_a_card_asks_is_expected_from_the_drawer(table, card, words):
    game = table(card).play(f"draw\n@as Cy {words} -> (ignored)")
    before = game.state
    game.say(f"@as Ann {words}")
    assert game.state["expects"] != before["expects"]


def test_anyone_may_draw_for_a_friend(table):
    table("3H").play("@as Cy draw -> Ann drinks")


def test_i_and_me_are_whoever_spoke(table):
    game = table("4H,JH,10H", players="Ann,Ben,Cy,Mary Jo").play("""
        draw
        @as Cy I was last -> Cy was last
        @as Ben that was me -> Ben's, not Cy's
        draw
        no pointing
        @as mary jo I broke the rule -> Mary Jo broke the rule
        @as Ben I'm taking a break -> Ben is away
        @as Ben I'm back -> Ben is back
    """)
    assert game.drinks == {"Ben": 1, "Mary Jo": 1}
    assert game.session.conversation.speaker == "Ben"


def test_without_a_voice_it_asks_unless_only_one_player_fits(table):
    table(players="Ann,Ben,Cy,Di,Eve").play("""
        Ben's away
        Cy's away
        I'm back -> Who's that?
        Cy -> Cy is back
        I'm back -> Ben is back
    """)


@pytest.mark.parametrize("line", ["@as", "@as Ben", "@as Zed draw"])
def test_as_needs_a_player_and_words(table, line):
    with pytest.raises(Problem, match="seated player"):
        table().say(line)


def test_it_can_be_turned_off_and_that_is_remembered(table, tmp_path):
    table().play("forget our voices -> Forgotten")
    assert json.loads((tmp_path / "settings.json").read_text())["know_voices"] is False
    table("4H,7H").play("""
        draw
        @as Cy I was last -> Who's that?
        learn our voices
        @as Cy I was last -> Cy was last
    """)
