"""Games with speech going in through the whole ear. These show that each path works; benchmarks measure how well."""

import numpy as np
import pytest

from tests.speech import VOICES, hiss, in_quiet_room, silence, spoken
from tests.table import ASKS_FIRST, shortfall


def test_draw_is_heard_and_acknowledged(table):
    game = table("3H,6H").play('"draw" -> Three of hearts')
    assert game.cues[0] == "ack"
    game.play('"okay, draw a card" slt -> Six of hearts')


@pytest.mark.parametrize(
    "talk", ["I used to draw horses all the time", "the rules at my school were strict", "pizza", "who ate the crisps"]
)
def test_talk_is_ignored(table, talk):
    table("3H").play(f'"{talk}" -> (ignored)')


@pytest.mark.parametrize("voice", VOICES)
def test_a_command_of_one_word_is_no_stray_word_at_a_quiet_table(table, voice):
    table("3H").play(f'draw\n"undo" {voice}').shows(cards_left=52, question=None)


@pytest.mark.parametrize(
    "voice",
    [
        "rms",
        pytest.param("slt", marks=ASKS_FIRST),
        pytest.param("awb", marks=shortfall("it is taken for a stray boss")),
    ],
)
def test_a_lone_pause_is_obeyed_at_a_quiet_table(table, voice):
    table("3H").play(f'draw\n"pause" {voice}').shows(paused=True)


def test_one_shout_from_two_people_draws_one_card(table):
    game = table("3H,6H,3S")
    game.hear(in_quiet_room(spoken("draw", "rms"), silence(0.6), spoken("draw", "slt")))
    game.shows(cards_left=51).play('"draw" -> Six').shows(cards_left=50)


def test_a_name_that_no_dictionary_holds_and_a_report(table):
    game = table("2H,4H", players="Ann,Ben,Zorbinda")
    game.play("""
        draw
        "I pick Zorbinda" -> Zorbinda
        draw
        "Ben was last" slt -> Ben was last
    """)
    assert game.drinks == {"Zorbinda": 1, "Ben": 1}


def test_a_round_of_rhyme(table):
    game = table("9H").play("""
        draw
        light
        "night" -> Cy?
        "has anybody seen where I left my phone" slt -> (ignored)
        "I'll say fight" slt -> Ann?
        "night" slt
    """)
    if game.state["question"]:
        game.shows(question={"kind": "repeat"}, asked="Ann").say('"yes"')
    assert game.drinks == {"Ann": 1}
    assert "Ben" in game.said


def test_a_word_that_does_not_rhyme_is_caught(table):
    game = table("9H").play('draw\nlight\n"window"')
    if game.state["question"]:
        game.shows(question={"kind": "rhymes"}).say('"no"')
    assert game.drinks == {"Ben": 1}


def test_a_command_word_that_rhymes_is_an_answer(table):
    table("9H").play('draw\nsaw\n"draw"').shows(asked="Cy", cards_left=51, drinks={"Ann": 0, "Ben": 0, "Cy": 0})


def test_the_first_word_of_a_rhyme_is_heard(table):
    game = table("9H").play('draw\n"light"')
    if game.state["question"]:
        game.shows(question={"kind": "rhymes-with", "text": "light"}).say('"yes"')
    assert game.state["round"]["topic"] == "light"


def test_categories_with_phrases_and_plurals(table):
    game = table("10H").play("""
        draw
        "breakfast cereals" -> cereal
        "corn flakes" -> Cy?
        "rice krispies" slt -> Ann?
        cornflakes -> Ben
    """)
    assert game.drinks == {"Ann": 1}


@pytest.mark.parametrize("voice", ["awb", "slt"])
def test_a_category_and_an_answer_that_no_list_holds(table, voice):
    game = table("10H").play(f"""
        draw
        "things people keep in the kitchen" -> things people keep in the kitchen
        "washing machine" {voice} -> Cy?
        "washing machine"
    """)
    if game.state["question"]:
        game.say("yes")
    assert game.drinks == {"Cy": 1}


def test_a_jack_rule_is_kept_as_a_recording_until_the_game_ends(table):
    game = table("JH").play("""
        draw
        "everyone has to stand on one leg" -> Rule 1
        "no" -> rule
        "nobody may say the word drink" -> Rule 1 ... the word drink
    """)
    (rule,) = game.session.conversation.state.house_rules
    assert len(game.session.journal.clip(rule.clip)) > 16000
    game.play("end game\nyes")
    assert game.session.journal.clip(rule.clip) is None


def test_a_category_is_corrected(table):
    game = table("10H").play('draw\nanimals\n"no, I said countries" -> ountries')
    assert game.state["round"]["topic"] == "countries"


def test_speech_that_was_not_made_out_is_asked_about_before_time_is_called(table):
    game = table("9H").play('draw\nlight\n"has anybody seen where I left my phone"\n@wait 10 -> Did Ben answer?')
    game.play('"yes" -> Cy?').shows(drinks={"Ann": 0, "Ben": 0, "Cy": 0})


def test_speech_holds_the_clock_for_ten_seconds_at_most(table):
    game = table("9H").play("draw\nlight")
    story = spoken("and then we all went down to the river and nobody had remembered to bring a towel with them")
    game.hear(np.resize(story, 16 * 16000))
    game.shows(question=None, asked="Ben")
    game.hear(np.resize(story, 6 * 16000))
    game.shows(question={"kind": "answered"})


def test_a_real_card_is_heard(table):
    table(physical_deck=True).play('"seven of hearts" -> Seven').shows(card="7H")


def test_a_table_is_seated_by_voice(table):
    game = table(players=None).play('"no"')
    for name in ("Jessica", "Michael", "Victoria"):
        game.say(f'"{name}" slt')
        if game.state["question"]:
            game.say('"yes"')
    game.play('"that\'s everyone"').shows(players=["Jessica", "Michael", "Victoria"], expects="draw")


def test_a_name_is_spelled_after_two_wrong_guesses_and_then_known_by_its_sound(table):
    game = table("2H", players=None).play("no\nJessica\nMichael")
    for _ in range(2):
        game.play('"Tavreeka"\nno')
    assert "Spell" in game.said
    for _ in range(3):
        if "Tavriqa" in game.say('"T, A, V, R, I, Q, A"'):
            break
        game.say("no")
    game.play('yes -> Tavriqa\ndone\ndraw\n"Tavreeka"')
    assert game.drinks == {"Tavriqa": 1}


def test_someone_joins_by_voice(table):
    game = table().play('"Jessica joins after Ben" -> Jessica\n"yes"')
    game.shows(players=["Ann", "Ben", "Jessica", "Cy"])


def test_a_loud_room_gets_the_rulings_and_a_quiet_one_gives_them_back(table):
    game = table("9H,10H").play("draw\nlight")
    assert game.hear(hiss(30, 0.1)).count("too loud") == 1
    game.shows(question=None, expects="player", drinks={"Ann": 0, "Ben": 0, "Cy": 0})
    game.play("Cy drinks\ndraw")
    assert game.drinks == {"Cy": 1}
    assert "hear again" in game.hear(hiss(12, 0.002))
    game.shows(expects="category")


def test_soft_and_clipped_speech(table):
    game = table("3H,6H")
    game.hear(in_quiet_room(spoken("draw a card")) / 10)
    game.hear(np.clip(in_quiet_room(spoken("draw a card")) * 60, -1, 1))
    game.shows(cards_left=50)
