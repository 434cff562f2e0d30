"""Moves from the board, which reach the game where speech would be passed over."""

import pytest

from host.game import moves
from host.game.moves import Player


@pytest.mark.parametrize(
    ("card", "opening", "answer"),
    [
        ("10H", "cities in France", "Nice"),
        ("10H", "bands", "Yes"),
        ("10H", "songs", "Sorry"),
        ("10H", "songs", "I don't know what you did last summer but I really want to know"),
        ("10H", "names", "Ben"),
        ("10H", "buttons", "pause"),
        ("9H", "mice", "nice"),
        ("9H", "okay", "today"),
        ("9H", "pass", "class"),
    ],
)
def test_what_is_typed_in_the_answer_box_is_the_answer(table, card, opening, answer):
    game = table(card).play("draw")
    game.tap(moves.Answer(opening))
    game.tap(moves.Answer(answer))
    assert (game.state["asked"], len(game.state["round"]["answers"]), game.drinks) == ("Cy", 1, {})
    game.tap(moves.Answer(answer))
    assert game.drinks == {"Cy": 1}


def test_signs_may_be_a_band_but_no_rhyme_and_cost_nothing(table):
    game = table("10H").play("draw\nbands")
    game.tap(moves.Answer("!!!"))
    assert (game.state["asked"], game.drinks) == ("Cy", {})
    game = table("9H").play("draw\ncat")
    assert game.tap(moves.Answer("?!")) == "A rhyme takes a word."
    assert (game.state["asked"], game.drinks) == ("Ben", {})


def test_a_typed_rule_may_read_like_a_remark(table):
    game = table("JH").play("draw")
    game.tap(moves.Answer("hang on"))
    game.shows(house_rules=["hang on"])


def test_seats_change_in_a_pause_which_goes_on(table):
    game = table("9H").play("draw\ncat\npause")
    for move in (moves.Join(Player("Di")), moves.Away("Ben"), moves.Leave("Ann"), moves.Back("Ben")):
        assert game.tap(move)
    game.play("@wait 60 -> (ignored)").shows(players=["Ben", "Cy", "Di"], paused=True)
    game.play("resume -> Cy?\nundo").shows(away=["Ben"], paused=False)
    assert game.drinks == {}


def test_seats_change_after_the_end_for_the_next_game(table):
    game = table("KH,KS,KD,KC").play("draw\ndraw\ndraw\ndraw\nCy leaves -> Cy").shows(over=True, question=None)
    game.tap(moves.Join(Player("Di")))
    game.play("Eve joins\nnew game\nyes").shows(players=["Ann", "Ben", "Di", "Eve"], over=False)


def test_the_card_on_the_table_keeps_its_rule_when_the_book_changes(table):
    game = table("9H").play("draw")
    game.tap(moves.UseBook(game.session.conversation.state.book.with_card("9", "social")))
    game.play("explain -> Rhyme\nundo -> Undone. Official rules.")


def test_a_question_whose_yes_is_refused_is_not_put_for_ever(table):
    game = table(players=None).play("no\nAnn")
    game.tap(moves.Ask(moves.Question.SAID, "done", moves.Start()))
    game.play("yes -> We need at least three players").shows(question=None, players=["Ann"])


def test_the_same_signs_twice_are_a_repeat(table):
    game = table("10H").play("draw\nemoji")
    assert (
        "Ben already said \N{SLICE OF PIZZA}"
        in [game.tap(moves.Answer(each)) for each in "\U0001f355\U0001f37a\U0001f355"][-1]
    )
