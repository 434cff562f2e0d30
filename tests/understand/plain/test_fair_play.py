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
