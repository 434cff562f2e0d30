"""Plain words that once cost the wrong player a drink, or were cut short."""

import pytest

from tests.table import Table


@pytest.fixture
def table(tmp_path):
    return lambda deck, players="Ann,Ben,Cy": Table(tmp_path, deck, players=players)


@pytest.mark.parametrize("words", ["Ben nearly broke the rule", "Cy almost swore", "Ben was about to swear"])
def test_what_nearly_happened_is_no_report(table, words):
    table("JH").play(f"draw\nno swearing\n{words} -> (ignored)")


@pytest.mark.parametrize("words", ["did Ben break the rule?", "wait did Cy just swear"])
def test_a_question_convicts_nobody(table, words):
    assert table("JH").play(f"draw\nno swearing\n{words}").drinks == {}


def test_a_rule_that_names_who_drinks_is_obeyed(table):
    assert table("JH").play("draw\nevery time Ben laughs Cy drinks\nBen laughed").drinks == {"Cy": 1}


def test_who_did_answers_who_was_that(table):
    assert table("JH").play("draw\nthe word beer is banned\npass the beer\nCy did").drinks == {"Cy": 1}


def test_any_deed_can_be_forbidden(table):
    table("JH").play("draw\nno freaking way -> (ignored)\nno swimming -> Rule 1. No swimming.")


def test_a_denial_strikes_no_rule(table):
    table("JH").play("draw\nno swearing\nwasn't me -> (ignored)")


@pytest.mark.parametrize(
    ("card", "words"), [("JH", "don't say dude or bro"), ("10H", "ways to die"), ("10H", "reasons to dump someone")]
)
def test_a_rule_or_a_category_is_kept_to_its_last_word(table, card, words):
    assert words in table(card).say("draw", words).lower()


@pytest.mark.parametrize(("opening", "answer"), [("garage", "marriage"), ("clerk", "dark"), ("dark", "clerk")])
def test_a_rhyme_in_britain_goes_to_the_table(table, opening, answer):
    game = table("9H").play(f"draw\n{opening}\n{answer}")
    assert (game.drinks, game.state["question"]["kind"]) == ({}, "rhymes")


@pytest.mark.parametrize(("opening", "answer"), [("girl", "squirrel"), ("royal", "oil"), ("mirror", "near")])
def test_a_rhyme_that_swallows_a_syllable_goes_to_the_table(table, opening, answer):
    game = table("9H").play(f"draw\n{opening}\n{answer}")
    assert (game.drinks, game.state["question"]["kind"]) == ({}, "rhymes")


@pytest.mark.parametrize("words", ["Not bears, beers!", "no, not bears, beers"])
def test_ruling_out_the_last_word_corrects_it_and_is_no_answer(table, words):
    table("9H").play(f"draw\nbears\n{words} -> The word is beers").shows(asked="Ben")


@pytest.mark.parametrize("heckle", ["not hat, dude", "not hat, idiot"])
def test_a_heckle_after_a_word_that_is_ruled_out_corrects_nothing(table, heckle):
    game = table("9H").play(f"draw\ncat\nhat\n{heckle}")
    assert (game.drinks, game.state["round"]["answers"][-1]) == ({}, "hat")


def test_a_rhyme_for_the_eye_alone_is_a_miss_and_no_heckle(table):
    assert table("9H").play("draw\ncough\nthough").drinks == {"Ben": 1}


def test_a_player_goes_by_the_name_in_their_name(table):
    assert table("2H", "Ann,Big Mike,Cy").play("draw\nMike").drinks == {"Big Mike": 1}


def test_two_words_that_only_some_accents_merge_are_a_repeat_if_the_table_says_so(table):
    game = table("9H").play("draw \n hot \n cot \n caught").shows(question={"kind": "repeat"})
    game.play("no").shows(asked="Ann")
    assert game.drinks == {}


@pytest.mark.parametrize("heckle", ["tick tock", "chop chop", "jeez"])
def test_hurrying_a_player_is_no_answer(table, heckle):
    table("10H").play(f"draw \n things in a shed \n {heckle} -> (ignored)")


def test_an_oath_does_not_hide_a_rhyme(table):
    table("9H").play("draw \n light \n shit, night -> Night").shows(asked="Cy")


def test_a_command_is_found_in_one_clause_of_several(table):
    table("3H").play("my pizza's here, stop the clock, I'm starving").shows(paused=True)


@pytest.mark.parametrize("words", ["don't say Ben", "anyone but Ben"])
def test_a_player_who_is_ruled_out_is_not_picked(table, words):
    assert table("2H").play(f"draw \n {words}").drinks == {}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("no saying sorry", "Ben didn't say sorry"),
        ("no swearing", "Ben never swore"),
        ("no pointing", "Ben and Cy did not point"),
    ],
)
def test_a_defence_is_no_report(table, rule, words):
    table("JH").play(f"draw\n{rule}\n{words} -> (ignored)")


def test_a_duty_left_undone_is_asked_about(table):
    game = table("JH").play("draw\nyou must say cheers\nBen didn't say cheers")
    assert game.drinks == {}
    assert game.play("yes").drinks == {"Ben": 1}


@pytest.mark.parametrize(("rule", "words"), [("no swearing", "Cy cussed"), ("no saying drink", "Cy said the D word")])
def test_a_deed_is_known_by_its_other_names(table, rule, words):
    assert table("JH").play(f"draw\n{rule}\n{words}").drinks == {"Cy": 1}


@pytest.mark.parametrize("wait", [0, 20])
def test_owning_up_to_a_forbidden_word_leaves_the_rule_as_it_was(table, wait):
    game = table("JH").play(f"draw\nno saying beer\n@wait {wait}\n@as Cy oops I said beer")
    assert (game.drinks, game.state["house_rules"]) == ({"Cy": 1}, ["no saying beer"])


@pytest.mark.parametrize("words", ["that rule sucks", "that's not fair", "that's bullshit"])
def test_a_grumble_strikes_no_rule(table, words):
    assert table("JH").play(f"draw\nno pointing\n{words}").state["house_rules"] == ["no pointing"]


@pytest.mark.parametrize("rule", ["nobody can say, drink", "No, saying drink,", "nobody, can say drink"])
def test_a_breath_in_a_rule_does_not_stop_the_listening(table, rule):
    assert "listening for 'drink'" in table("JH").say("draw", rule)


def test_a_double_negative_still_forbids_the_word(table):
    assert "listening for 'drink'" in table("JH").say("draw", "nobody can't say drink")


@pytest.mark.parametrize("reply", ["yeah that was him", "it was", "@as Cy fair cop"])
def test_a_forbidden_word_is_heard_in_the_possessive_and_admitted(table, reply):
    assert table("JH").play(f"draw\nno saying beer\n@as Cy my beer's gone flat\n{reply}").drinks == {"Cy": 1}


def test_the_last_player_may_own_up_or_deny_it(table):
    game = table("4H").play("draw\n@as Ben that was me")
    assert game.drinks == {"Ben": 1}
    assert game.play("@as Ben no I wasn't -> Table, do I overturn it?").drinks == {"Ben": 1}
    assert game.play("yes").drinks == {}


def test_what_rhymes_with_hot(table):
    assert table("9H").play("draw\nhot\nwhat").state["round"]["answers"][-1] == "what"


def test_a_lone_word_taken_for_a_request_may_have_been_the_answer(table):
    game = table("10H").play("draw\nmovies\nHelp\n@wait 11")
    assert (game.drinks, game.state["question"]["kind"]) == ({}, "answered")


@pytest.mark.parametrize(
    ("card", "words"),
    [("2H", "er, Cy or Ben"), ("4H", "Cy was quicker than Ben, so Ben drinks"), ("4H", "Cy or Ben was last")],
)
def test_words_that_name_two_players_cost_neither_a_drink_unasked(table, card, words):
    assert table(card).play(f"draw\n{words}").drinks == {}
