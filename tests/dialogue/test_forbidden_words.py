"""Jack rules about words, typed. tests/session/by_ear has them spoken."""

import pytest


@pytest.fixture
def ruled(table):
    return lambda rule, deck="3H,3S": table(f"JH,{deck}").play(f"draw\n{rule} -> I'll be listening for")


def test_it_asks_and_only_a_yes_costs_a_drink(ruled):
    game = ruled("nobody can say drink").play("@as Ben who drank my cider -> I heard 'drank'. Was that Ben?")
    game.shows(question={"kind": "broke-rule", "text": "Ben"})
    assert (game.drinks, game.session.conversation.listening_for) == ({}, ["'drink'"])
    game.play("yes -> Ben")
    assert game.drinks == {"Ben": 1}
    game.play("undo").shows(question=None)
    assert game.drinks == {}


@pytest.mark.parametrize(
    ("reply", "drinks"),
    [("no", {}), ("nobody", {}), ("it wasn't me", {}), ("@wait 8.5", {}), ("stop listening for that", {}),
     ("Cy", {"Cy": 1}), ("Cy said drink", {"Cy": 1}), ("stop listening", {}),
     ("that was Cy", {"Cy": 1}), ("no, Cy", {"Cy": 1}), ("Cy drinks", {"Cy": 1}),
     ("@as Cy me", {"Cy": 1}), ("@as Cy that was me", {"Cy": 1}), ("Cy broke the rule", {"Cy": 1})],
)  # fmt: skip
def test_what_settles_it(ruled, reply, drinks):
    game = ruled("no saying drink").play(f"@as Ben I need another drink -> Was that Ben?\n{reply}")
    game.shows(question=None, turn="Ben")
    assert game.drinks == drinks


def test_draw_goes_on_past_it(ruled):
    ruled("no saying drink", "QH").play("I need another drink\ndraw -> Queen").shows(question=None)


def test_with_no_guess_it_asks_who(ruled):
    game = ruled("no saying drink").play("I need another drink -> Who was that?")
    game.shows(question={"kind": "broke-rule"}).play("yes -> Who's that?\nCy")
    assert game.drinks == {"Cy": 1}


def test_it_asks_at_most_once_in_thirty_seconds(ruled):
    ruled("no saying drink").play("""
        I need another drink -> I heard
        no
        @wait 29
        I need another drink -> (ignored)
        @wait 2 -> (ignored)
        I need another drink -> I heard
    """)


def test_it_holds_its_tongue_until_the_round_ends(ruled):
    ruled("no swearing", "9H").play("""
        draw
        light
        @as Ann oh shit I have nothing for this one -> (ignored)
        night -> Ann?
        pass -> Ann gives up ... I heard a swear word. Was that Ann?
    """)


def test_talk_about_the_word_and_reports_never_count(ruled):
    game = ruled("no saying drink")
    for line in (
        "so now we can't say drink",
        "ha, you said drink",
        "he is a big drinker",
        "Ben broke the rule",
    ):
        game.say(line)
        assert game.state["question"] is None
    game.play("well I need a drink anyway -> (ignored)")


def test_the_rule_itself_never_counts(ruled):
    ruled("say beverage instead of drink").play("say beverage instead of drink -> (ignored)")


def test_what_the_game_asks_for_never_counts(ruled):
    game = ruled("no first names and no saying drink", "2H,9H,4H")
    for line in (
        "draw",
        "Ann looks happy tonight",
        "Cy",
        "draw",
        "think",
        "drink",
        "pass",
        "draw",
        "Ben was last",
    ):
        game.say(line)
        assert game.state["question"] is None
    game.play("@as Cy where did you get that hat, Ben -> I heard 'Ben'. Was that Cy?")


def test_stop_listening_leaves_one_rule_to_the_table_even_after_a_restart(ruled, table):
    ruled("no swearing", "JS").play("draw\nno saying drink\nstop listening for that -> Rule 2 stands")
    game = table(players=None, resume=True).play("score\nI need another drink -> (ignored)\nwhat the fuck -> I heard")
    assert game.session.conversation.listening_for == ["swearing"]
    game.play("stop listening for that -> Rule 1\nstop listening for that -> not listening")


def test_other_rules_and_cancelled_ones_are_not_listened_for(table):
    game = table("JH,JS,JD")
    assert "listening" not in game.say("draw", "no pointing")
    game.play("draw\nno saying drink\ndraw\ncancel rule two\nI need another drink -> (ignored)")


@pytest.mark.parametrize("lines", ["forget our voices|draw|no saying drink", "draw|no saying drink|forget our voices"])
def test_with_voices_forgotten_it_still_listens_and_asks_who(table, lines):
    game = table("JH")
    assert "I'll be listening for" in " ".join(map(game.say, lines.split("|")))
    game.play("@as Ben I need another drink -> I heard 'drink'. Who was that?\nCy -> Cy")
    assert game.drinks == {"Cy": 1}
