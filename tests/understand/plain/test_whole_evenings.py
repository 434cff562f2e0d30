"""What students, a family and people who had never played said to the host. The lines are model-labelled."""

import pytest


@pytest.mark.parametrize(
    ("deck", "before", "line"),
    [
        ("7H", "draw", "@as Ben Was I last? I didn't see"),
        ("4H", "draw", "Ben's excused, so Dad was last"),
        ("10H", "draw\npizza toppings\npineapple\nchallenge", "Oh no, I was only joking, it's fine"),
        ("9H", "draw\nbird\nnerd\nchallenge", "No I'm not challenging, I'm just asking"),
    ],
)
def test_a_question_an_excuse_or_a_withdrawal_costs_no_drink(table, deck, before, line):
    assert table(deck).play(f"{before}\n{line}").drinks == {}


def test_whoever_is_left_out_of_a_race_does_not_drink(table):
    assert table("4H").play("draw\nNot counting Ben, it was Cy").drinks == {"Cy": 1}


def test_a_correction_may_end_in_an_apology(table):
    assert table("4H").play("draw\nBen was last. no wait, Cy, sorry").drinks == {"Cy": 1}


@pytest.mark.parametrize(
    ("deck", "opening", "line", "answer"),
    [
        ("9H", "cheer", "Steer, like a car", "steer"),
        ("9H", "cheer", "I think I shall say dear, if that is allowed.", "dear"),
        ("10H", "cheeses", "Wensleydale, the one with cranberries", "wensleydale"),
        ("10H", "cocktails", "mojito, wahey", "mojito"),
        ("10H", "pizza toppings", "pepperoni obvs", "pepperoni"),
        ("10H", "pizza toppings", "bit of ham", "ham"),
    ],
)
def test_what_is_said_around_an_answer_is_no_part_of_it(table, deck, opening, line, answer):
    assert table(deck).play(f"draw\n{opening}\n{line}").state["round"]["answers"] == [answer]


def test_a_spelling_hint_is_no_part_of_a_correction(table):
    game = table("9H").play("draw\nham\njam\nNo, I said yam, with a Y")
    assert (game.state["round"]["answers"], game.drinks) == (["yam"], {})


def test_a_reason_is_no_part_of_a_rule(table):
    table("JH").play("draw\nNo swearing, 'cause Ben physically can't").shows(house_rules=["No swearing"])


@pytest.mark.parametrize("line", ["Sorry, cheddar", "I said cheddar"])
def test_whoever_is_up_does_not_correct_the_answer_before(table, line):
    game = table("10H").play(f"draw\ncheeses\n@as Ben brie\n@as Cy {line}")
    assert game.state["round"]["answers"] == ["brie", "cheddar"]


@pytest.mark.parametrize("line", ["I said that! Ben drinks", "oh no, what's the one with the holes"])
def test_talk_about_an_answer_is_none(table, line):
    assert table("10H").play(f"draw\ncheeses\nbrie\n{line}").state["round"]["answers"] == ["brie"]


def test_a_member_that_whoever_is_up_only_mentions_is_taken_or_asked_about(table):
    game = table("10H").play("draw\ncars\n@as Cy my mum's got a Nissan -> (ignored)\n@as Ben my mum's got a Nissan")
    game.say(*["yes"] * bool(game.state["question"]))
    assert game.state["round"]["answers"] == ["nissan"]


@pytest.mark.parametrize("line", ["Fine, it's only lemonade. Draw.", "Taxi's in ten, speed run, draw"])
def test_a_draw_may_follow_anything(table, line):
    table("3H").play(line).shows(cards_left=51)


def test_a_report_answers_a_question_about_a_forbidden_word(table):
    game = table("JH").play("draw\nno swearing\n@wait 40\n@as Ben oh shit I spilled it -> Was that Ben?\nBen swore")
    assert game.drinks == {"Ben": 1}


def test_nobody_overturns_their_own_drink(table):
    game = table("4H").play("draw\nBen was last\n@as Ben no I wasn't -> overturn\n@as Ben yes -> the others")
    assert game.play("@as Cy no").drinks == {"Ben": 1}


def test_a_challenge_to_a_repeat_names_the_answer(table):
    table("10H").play("draw\ninstruments\ntuba\nthat's a repeat -> Has tuba been said?")


def test_a_question_to_the_table_is_no_reply(table):
    table(players=None).play("Have we got any cards, David?").shows(question={"kind": "cards"})


@pytest.mark.parametrize("name", ["Dad", "Mum", "Gran"])
def test_a_family_has_its_own_names(table, name):
    assert table("4H").play(f"@as Ben Call me {name}\ndraw\n{name} was last").drinks == {"Ben": 1}


@pytest.mark.parametrize(
    ("deck", "before", "line", "reply"),
    [
        ("KH", "draw", "How much do I pour in?", "King"),
        ("4H", "draw\nBen was last", "Why do I have to drink?", "Ben"),
        ("JH", "draw", "A rule about what? Like for the cards?", "rule"),
        ("JH", "draw\nno pointing", "Can you remind us what rules we've made?", "pointing"),
        ("3H", "draw", "So who won?", "Ann 1"),
    ],
)
def test_a_newcomer_to_the_game_is_answered(table, deck, before, line, reply):
    table(deck).play(f"{before}\n{line} -> {reply}")


@pytest.mark.parametrize(
    "words", ["excuse me, I was not the last one", "hang on, I wasn't last at all", "no no no, not me"]
)
def test_a_denial_straight_after_a_report_is_a_dispute(table, words):
    table("4H").play(f"draw\nBen was last\n{words} -> Ben disputes it")


@pytest.mark.parametrize("words", ["I didn't see that coming", "I'm not even mad", "fine, I wasn't looking"])
def test_another_denial_is_not(table, words):
    table("4H").play(f"draw\nBen was last\n{words}").shows(question=None)


@pytest.mark.parametrize(("deck", "words"), [("4H", "Last one was Ben. Wait, no."), ("2H", "I pick Ben, no wait, um")])
def test_a_name_that_is_taken_back_gets_no_drink(table, deck, words):
    assert table(deck).play(f"draw\n{words}").drinks == {}
