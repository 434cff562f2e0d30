"""What the host makes of evidence. The evidence is written here, so these hold for any engine."""

from itertools import groupby

import pytest

from host.evidence import Evidence, Heard
from host.game import moves
from host.lang.en.sounds import pronounce
from tests.sounds import Sound
from tests.table import Table, overhear, shortfall


@pytest.fixture
def game(tmp_path):
    return Table(tmp_path, "9H")


def hear(game, *, phrases=None, above_noise_db=20, seconds=0.4, pause_s=3, sound=b"", **words):
    evidence = Evidence(phrases or {}, words, talk=1e-4, noise=1e-8, sound=sound)
    heard = Heard(Sound(evidence), seconds, -25, -25 - above_noise_db, pause_s)
    overhear(game.session.conversation, heard)
    game.say("@wait 2")
    return game


def test_a_first_word_that_may_be_talk_is_confirmed_by_its_rhyme_and_no_guess_is_offered_twice(game):
    game.say("draw")
    hear(game, cat=0.03, hat=0.015, cap=0.018).shows(question={"kind": "rhymes-with", "text": "cat"}).say("no")
    game.shows(question={"kind": "rhymes-with", "text": "cap"}).say("no")
    hear(game, cat=1, cap=0.6, cab=0.3).shows(question=None)
    assert game.state["round"]["topic"] == "cab"


def test_an_unsure_first_word_is_not_said_aloud_and_the_first_answer_settles_its_rime(game):
    game.say("draw")
    hear(game, cat=1, hat=0.3, cash=0.5).shows(question=None, asked="Ben")
    game.play("say again -> Rhyme with that. Ben?")
    hear(game, flash=1).shows(question=None, asked="Cy")
    assert game.state["round"]["topic"] == "cash"


def test_nobody_drinks_unasked_for_missing_a_word_that_the_host_never_said(game):
    game.say("draw")
    hear(game, cat=1, hat=0.3, cash=0.5)
    hear(game, above_noise_db=40, moon=1).play("say again -> Does Ben's word rhyme with the first word?")
    game.say("yes")
    hear(game, spoon=1).shows(question=None, asked="Ann")
    assert game.drinks == {}


def test_a_repeat_is_noticed_though_neither_word_was_identified(game):
    game.say("draw", "went")
    hear(game, bent=1, dent=1).shows(asked="Cy", question=None)
    hear(game, bent=1, dent=1).shows(asked="Cy", question={"kind": "repeat"}).say("yes")
    assert game.drinks == {"Cy": 1}


def test_a_certain_repeat_needs_no_question(game):
    game.say("draw", "went", "bent")
    hear(game, bent=1, dent=1e-5).shows(question=None)
    assert game.drinks == {"Cy": 1}


def test_doubt_that_is_not_worth_a_question_goes_to_the_player(game):
    game.say("draw", "went")
    hear(game, sent=0.2, set=1).shows(asked="Cy", question=None)
    assert game.drinks == {}


def test_a_question_that_nobody_answers_is_settled_for_the_player(game):
    game.say("draw", "went", "bent")
    hear(game, bent=1, dent=0.3).shows(question={"kind": "repeat"})
    assert game.say("@wait 16").count("Has that been said?") == 1
    game.shows(question=None, asked="Ann")
    assert game.drinks == {}


def test_a_voice_from_across_the_room_is_no_answer(game):
    game.say("draw", "went")
    hear(game, above_noise_db=0, scent=0.1, cup=1).shows(asked="Ben", question=None)
    assert game.drinks == {}


@shortfall("it gets a puzzled sound in place of the question")
def test_a_near_miss_of_draw_is_asked_about(game):
    hear(game, phrases={"draw": 0.0004}, drawer=1, dry=1, drop=1).shows(question={"kind": "said", "text": "draw"})
    game.play("yes -> Nine of hearts")


def test_as_draw_fits_worse_the_host_draws_then_asks_then_gives_a_sign_and_then_lets_go(tmp_path):
    def reply(fit):
        game = Table(tmp_path, "3H")
        evidence = Evidence({"draw": fit}, {"dry": 1, "drop": 1}, talk=1e-4, noise=1e-8)
        speech = overhear(game.session.conversation, Heard(Sound(evidence), 0.4, -25, -45, 3))
        return "draws" if game.state["card"] else "asks" if game.state["question"] else "sign" if speech else "lets go"

    replies = [reply(2**-n) for n in range(20)]
    assert [way for way, _ in groupby(replies)] == ["draws", "asks", "sign", "lets go"]


def test_a_word_that_fits_far_better_than_draw_gets_a_question_and_no_card(game):
    hear(game, phrases={"draw": 0.003}, drool=1).shows(card=None, question={"kind": "said", "text": "draw"})


@shortfall("speech that runs on from talk is doubted too little, so the scrap draws")
def test_a_scrap_of_a_long_story_draws_no_card_but_a_clear_draw_does(game):
    hear(game, seconds=2)
    hear(game, seconds=0.6, pause_s=0.3)
    hear(game, seconds=0.1, pause_s=0.2, above_noise_db=3)
    hear(game, phrases={"draw": 0.02}, strong=1, pause_s=0.3).shows(card=None, question=None)
    hear(game, phrases={"draw": 1}, draw=1, pause_s=0.3).shows(card="9H")


def test_a_word_that_sounds_like_pass_costs_no_drink(tmp_path):
    game = Table(tmp_path, "10H")
    game.say("draw", "things in my garage")
    hear(game, phrases={"pass": 0.5}, bass=1).shows(question={"kind": "said", "text": "pass"})
    assert game.drinks == {}


def test_a_word_that_is_a_little_like_a_command_is_still_an_answer(game):
    game.say("draw", "fit")
    hear(game, phrases={"i said *": 0.2}, wit=1).shows(asked="Cy", question=None)


def test_when_it_is_no_repeat_it_may_still_be_no_rhyme(game):
    game.say("draw", "fit", "hit")
    hear(game, heath=1, heat=1, hit=0.005).shows(question={"kind": "repeat"}).say("no")
    game.shows(question={"kind": "rhymes"}).say("no")
    assert game.drinks == {"Cy": 1}


def test_two_questions_that_nobody_answers_are_both_settled_for_the_player(game):
    game.say("draw", "fit", "hit")
    hear(game, heath=1, heat=1, hit=0.005).say("@wait 32")
    game.shows(question=None, asked="Ann")
    assert game.drinks == {}


def test_a_correction_takes_back_an_answer_with_both_its_questions(game):
    game.say("draw", "fit", "hit")
    hear(game, heath=1, heat=1, hit=0.005).say("no", "no", "no I said kit")
    game.shows(question=None, asked="Ann")
    assert game.drinks == {}


def test_a_crude_guess_is_never_said_even_if_it_is_the_only_one(tmp_path):
    game = Table(tmp_path, "10H")
    game.say("draw", "things in my garage")
    hear(game, shit=1)
    assert game.state["round"]["answers"] == ["(unheard)"]


@pytest.mark.parametrize("said", ["hit", "dog"])
def test_a_misheard_player_may_correct_the_host_while_it_asks(game, said):
    game.say("draw", "fit", "hit")
    assert hear(game, **{said: 1, "kit": 0.3 if said == "hit" else 1e-5}).state["question"]
    game.say("no I said bit")
    game.shows(question=None, asked="Ann")
    assert game.state["round"]["answers"] == ["hit", "bit"]


def test_a_report_of_the_wrong_player_can_be_corrected(tmp_path):
    game = Table(tmp_path, "4H")
    game.say("draw", "Ben was last", "no I said Cy")
    assert game.drinks == {"Cy": 1}


def test_a_denial_is_not_the_report_that_it_sounds_like(tmp_path):
    game = Table(tmp_path, "4H")
    game.say("draw")
    hear(game, phrases={"ben wasn't last": 1, "ben was last": 0.01}).shows(question=None)
    assert game.drinks == {}


@shortfall("with no transcript it is ignored")
def test_a_rhyme_that_no_lexicon_holds_is_asked_about_and_other_talk_is_not(game):
    game.say("draw", "cat")
    hear(game, sound=pronounce("over there")[0]).shows(question=None, asked="Ben")
    hear(game, sound=pronounce("top hat")[0]).shows(question={"kind": "answered"}).say("yes")
    game.shows(asked="Cy")


def test_the_opening_word_said_over_is_never_a_drink_unasked(game):
    game.say("draw", "went")
    hear(game, went=1).shows(question={"kind": "repeat"})
    assert game.drinks == {}


@pytest.mark.parametrize(("opening", "drinks"), [("dance", {}), ("light", {"Ben": 1})])
def test_pass_is_asked_about_where_it_may_be_a_misheard_rhyme(game, opening, drinks):
    game.say("draw", opening)
    assert hear(game, phrases={"pass": 1}).drinks == drinks


def test_a_players_name_opens_a_rhyme_only_after_a_question(game):
    game.say("draw")
    hear(game, ben=1).shows(question={"kind": "said", "text": "ben"})


@pytest.mark.parametrize(("word", "asks"), [("window", True), ("windows", False), ("animals", False)])
def test_a_lone_word_that_is_unlike_a_category_is_asked_about(tmp_path, word, asks):
    game = Table(tmp_path, "10H")
    game.say("draw")
    assert bool(hear(game, **{word: 1}).state["question"]) is asks


def test_a_forbidden_word_that_sounds_like_draw_deals_no_card(tmp_path):
    game = Table(tmp_path, "JH,3H")
    game.say("draw", "nobody can say drawer", "@wait 5")
    hear(game, phrases={"draw": 0.6}, drawer=1).shows(card="JH")


def test_a_sound_that_only_fits_a_newcomer_is_no_newcomer_in_a_round(game):
    game.say("draw", "went")
    assert hear(game, phrases={"* joins": 1}).state["question"] is None


@pytest.mark.parametrize("voice", [{"pause": 1, "paws": 1}, {"paws": 1}])
def test_a_spoken_pause_on_jaws_stops_the_clock_with_a_question(game, voice):
    game.say("draw", "jaws")
    hear(game, phrases={"pause": 1}, **voice).shows(asked="Ben", question={"kind": "said", "text": "pause"})
    game.play("yes -> Paused.")


def test_a_spoken_report_in_a_pause_is_answered(game):
    game.say("pause")
    said = overhear(
        game.session.conversation, Heard(Sound(Evidence({"ben was last": 1}, {}, talk=1e-8)), 0.9, -25, -45, 3)
    )
    assert "We're paused." in [getattr(part, "text", "") for part in said]


@pytest.mark.parametrize("card", ["9H", "10H"])
def test_a_spoken_pause_opens_no_round_on_paws(tmp_path, card):
    game = Table(tmp_path, card).play("draw")
    hear(game, phrases={"pause": 1}, pause=1, paws=1).shows(paused=True, round=None)


def test_a_name_that_is_still_in_doubt_at_the_start_is_seated(tmp_path):
    game = Table(tmp_path, players=None).play("no\nAnn\nBen\nCy")
    hear(game, dan=0.5, don=1, dean=1, dawn=1).shows(question={"kind": "said", "text": "Dan"})
    game.play("done").shows(players=["Ann", "Ben", "Cy", "Dan"], expects="draw")


def test_a_move_that_would_be_refused_is_never_asked_about(table):
    for tenths in range(0, 80, 3):
        game = table("JH").play("draw")
        sound = Sound(Evidence({"draw": 10 ** (-tenths / 10)}, {}, talk=1e-8, noise=1e-9))
        overhear(game.session.conversation, Heard(sound, 0.4, -25, -45, 3))
        assert game.state["question"] != {"kind": "said", "text": "draw"}


def test_a_rule_that_is_asked_about_gets_one_question_mark(table):
    ask = moves.Ask(moves.Question.SAID, "Can we all clap?", moves.MakeRule("Can we all clap?"))
    assert table("JH").play("draw").tap(ask) == "Shall the rule be: Can we all clap?"


@pytest.mark.parametrize(("between_s", "cards_left"), [(0.5, 52), (3, 51), (20, 52)])
def test_a_draw_that_was_passed_over_makes_its_second_try_surer(table, between_s, cards_left):
    def doubtful(game, fit):
        sound = Sound(Evidence({"draw": fit}, {}, talk=1e-3, noise=1e-9))
        overhear(game.session.conversation, Heard(sound, 0.4, -25, -45, 0, 0.1, 5))

    # The best fit that gets no question, and then the best that is not enough by itself.
    fits = [10 ** (-n / 5) for n in range(40)]
    outcomes = []
    for fit in fits:
        doubtful(alone := table("3H"), fit)
        outcomes.append("drawn" if alone.state["cards_left"] < 52 else "asked" if alone.state["question"] else "")
    game = table("3H")
    doubtful(game, fits[outcomes.index("")])
    game.say(f"@wait {between_s}")
    doubtful(game, fits[outcomes.index("asked")])
    assert game.state["cards_left"] == cards_left
