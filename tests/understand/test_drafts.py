"""What the host makes of a spoken sentence. Its drafts are written here, so these hold for any engine."""

import pytest

from host.evidence import Heard
from tests.sounds import sentence
from tests.table import Table, overhear, shortfall


def hear(game, written, *, pause_s=3, level_db=-25, **phrases):
    sound = sentence(written if isinstance(written, dict) else {written: 1.0}, **phrases)
    overhear(game.session.conversation, Heard(sound, 0.3 * len(sound.transcribe().split()), level_db, -50, pause_s))
    return game


@pytest.fixture
def floor(tmp_path):
    game = Table(tmp_path, "4H", players="Ann,Ben,Dan")
    game.say("draw", "@wait 3")
    return game


def test_drafts_that_mean_the_same_add_up(floor):
    hear(floor, {"Ben was the slowest there.": 0.5, "Ben was slowest there.": 0.5}).shows(question=None)
    assert floor.drinks == {"Ben": 1}


def test_drafts_that_name_two_players_cost_neither_a_drink(floor):
    hear(floor, {"Dan was the slowest there.": 0.6, "Ben was the slowest there.": 0.4})
    assert floor.drinks == {}
    floor.say("yes")
    assert floor.drinks == {"Dan": 1}


def test_the_phones_alone_give_no_drink_if_the_transcript_names_another_player(floor):
    hear(floor, "Ben was last.", ann_was_last=1)
    assert "Ann" not in floor.drinks


def test_a_penalty_that_both_opinions_give_needs_no_question(floor):
    hear(floor, "Ann was last.", ann_was_last=1)
    assert floor.drinks == {"Ann": 1}


@shortfall("a pause is made at once, though the other draft is talk")
def test_the_phones_lend_weight_to_a_draft(tmp_path):
    drafts = {"Let's hold the game.": 0.5, "It's all the same.": 0.5}
    hear(Table(tmp_path / "alone"), drafts).shows(paused=False, question={"kind": "said", "text": "pause"})
    hear(Table(tmp_path / "seconded"), drafts, pause_the_game=1e-4).shows(paused=True)


@pytest.mark.parametrize(
    ("pause_s", "level_db", "joined"),
    [(0.6, -25, True), (2, -25, False), (0.6, -12, False)],
)
def test_a_sentence_is_put_together_across_one_speakers_short_pause(tmp_path, pause_s, level_db, joined):
    game = Table(tmp_path, "3H", players="Ann,Ben,Cy,Di")
    hear(game, "I think Ben has to").shows(question=None, players=["Ann", "Ben", "Cy", "Di"])
    hear(game, "go home now.", pause_s=pause_s, level_db=level_db)
    assert ("Ben" not in game.state["players"]) is joined


@pytest.mark.parametrize(("pause_s", "joined"), [(0.6, True), (2, False)])
def test_the_two_halves_of_a_sentence_come_to_its_move_or_to_the_question_about_it(tmp_path, pause_s, joined):
    game = Table(tmp_path, "3H", players="Ann,Ben,Cy,Di")
    hear(hear(game, "I think Ben has to"), "go home now.", pause_s=pause_s).say("yes")
    assert ("Ben" not in game.state["players"]) is joined


def test_drafts_of_a_change_of_rules_add_up(tmp_path):
    game = hear(Table(tmp_path), {"Classic rules.": 0.7, "Classic rules, please.": 0.3})
    game.play("yes\nwhat is a six -> Chicks")


def test_the_words_that_raised_a_question_do_not_answer_it(tmp_path):
    game = Table(tmp_path, "3H")
    hear(game, {"Let's call it a night.": 1.0}).shows(question={"kind": "end-game"})
    hear(game, "I think", pause_s=0.5).shows(question={"kind": "end-game"}, over=False)


def test_a_sentence_that_only_starts_like_a_correction_is_none(tmp_path):
    game = Table(tmp_path, "10H")
    game.say("draw", "animals", "horse")
    before = game.state
    hear(game, "I sent her a message.", **{"i_said_*": 1})
    assert game.state == before


def test_a_change_of_rules_is_taken_from_a_draft(tmp_path):
    hear(Table(tmp_path), {"Classic rules.": 0.7, "Classic rules, please.": 0.3}).play("what is a six -> Chicks")


@pytest.mark.parametrize(("players", "drinks"), [("Cy,Eve,Steve", {}), ("Cy,Eve,Omar", {"Eve": 1})])
def test_a_name_that_may_be_the_end_of_another_needs_the_transcript_too(tmp_path, players, drinks):
    game = Table(tmp_path, "4H", players=players)
    game.say("draw", "@wait 3")
    assert hear(game, "Leave was last.", eve_was_last=1).drinks == drinks


@pytest.mark.parametrize(("words", "fact", "value"), [("draw", "cards_left", 51), ("pause", "paused", False)])
def test_early_in_talk_at_a_quiet_table_only_a_draw_is_taken_by_itself(tmp_path, words, fact, value):
    game = Table(tmp_path, "3H")
    overhear(game.session.conversation, Heard(sentence({words: 1.0}, **{words: 0.01}), 0.4, -25, -50, 0, 0.8, 1.5))
    assert game.state[fact] == value
