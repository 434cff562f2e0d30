"""Seating a table that was started with no flags."""

import pytest

from host.evidence import Evidence, Heard
from tests.sounds import Sound
from tests.table import overhear

SEATED = ["Ann", "Ben", "Cy"]


def test_a_first_evening(table):
    game = table("3H", players=None)
    assert game.said == "Kings Cup. Do you have cards of your own?"
    game.play("""
        hello -> (ignored)
        no -> I'll deal. Names, please, youngest first
        ann -> Ann. Next?
        I'm Ben -> Ben.
        done -> We need at least three players.
        hang on a second -> (ignored)
        my name is Cy -> Cy. Next, or done?
        Jacks are Never Have I Ever -> Jacks are Never Have I Ever.
        that's everyone -> Cup in the middle ... Ann, say draw.
        draw -> Ann drinks.
    """)
    game.shows(players=SEATED)


@pytest.mark.parametrize("reply", ["yes", "ours", "we have cards"])
def test_the_tables_own_cards(table, reply):
    table(players=None).play(f"{reply} -> Your cards.\nAnn, Ben and Cy\ndone -> take a card\nsix").shows(card="6")


@pytest.mark.parametrize("names", ["Ann, Ben, Cy", "Ann, Ben and Cy", "ann ben cy", "Ann\nBen and Cy"])
def test_names_may_come_together_and_before_the_question_is_answered(table, names):
    table(players=None).play(f"{names}\ndone").shows(players=SEATED, expects="draw", question=None)


def test_corrections(table):
    game = table(players=None).play("""
        you deal
        Nan
        no -> Say the name again.
        Ann
        Shivon
        no, I said Siobhan -> Siobhan.
        Win
        no
        N G U Y E N -> Nguyen.
        Ann -> We have one Ann already.
        Zed
        undo
        Bob
        Bob leaves
        DJ joins after Ann
        done
    """)
    game.shows(players=["Ann", "DJ", "Siobhan", "Nguyen"], turn="Ann")


def test_names_that_are_commands_or_cards(table):
    game = table(players=None).play("no\nJack\nSkip\nDrew\nKing\nAce\ndone")
    game.shows(players=["Jack", "Skip", "Drew", "King", "Ace"], card=None)


@pytest.mark.parametrize(
    ("reply", "seated"),
    [("yes", ["Dan"]), ("no -> nickname\nDaniel", ["Daniel"]), ("Daniel", ["Daniel"]), ("@wait 16", ["Dan"]),
     ("Olivia", ["Dan", "Olivia"]), ("", ["Dan"])],
)  # fmt: skip
def test_names_that_sound_alike(table, reply, seated):
    game = table(players=None).play(f"no\nAnn\nCy\nDan -> Dan sounds like Ann\n{reply}\ndone")
    game.shows(players=["Ann", "Cy", *seated], expects="draw")


def test_names_that_sound_the_same_go_by_their_seats(table):
    game = table("2H", players="Jon,John,Cy")
    assert "say player 2" in game.said
    assert game.play("draw\nplayer two").drinks == {"John": 1}


def test_last_times_players_book_and_variants_are_remembered(table):
    table(players=None).play("no\nAnn, Ben, Cy\nclassic rules\ncount of five\ndone\ntens are social")
    game = table(players=None).play("no -> Same players as last time: Ann, Ben and Cy?\nyes -> Ann, say draw.")
    game.shows(players=SEATED).play("rules -> Six, Chicks ... Ten, Social ... Waterfalls stop at 5.")
    table(players=None).play("no\nno -> Names, please\nEve").shows(players=["Eve"])


def test_a_flag_outranks_what_is_remembered_and_is_not_remembered_itself(table):
    table().play("tens are social")
    table(rules="classic").play("what is a ten -> Categories\ndraw")
    table().play("what is a ten -> Social\nofficial rules -> Official rules.")
    table().play("what is a ten -> Categories")


def test_an_unfinished_game_is_offered(table):
    state = table("9H").play("draw\ncat").state
    game = table(players=None, offer=True)
    assert "unfinished game with Ann, Ben and Cy" in game.said
    assert game.play("yes -> 51 cards left ... cat. Ben?").state == state
    table(players=None, offer=True).play("no -> cards of your own?").shows(card=None)


def test_no_and_a_name_corrects_the_last_one(table):
    table(players=None).play("no\nAnn\nBen\nno, Benny\nKate\nno, Katie\ndone").shows(players=["Ann", "Benny", "Katie"])


def give_a_doubtful_name(game, **fits):
    game.say("@wait 2")
    overhear(game.session.conversation, Heard(Sound(Evidence({}, fits, talk=1e-9, noise=1e-9)), 0.4, -25, -45, 3))
    return game


def test_nobody_is_left_standing(table):
    game = table(players=None).play("no\nAnn")
    for reply in "Say the name again.", "Spell it for me, or give me a nickname.", "Shall I call you Player 2?":
        give_a_doubtful_name(game, tom=1, tim=1, tam=1, ted=1, todd=1).play(f"no -> {reply}")
    game.play("@wait 20").shows(players=["Ann", "Player 2"])


def test_a_name_that_was_taken_back_is_not_guessed_again_however_many_follow_it(table):
    game, tried = table(players=None).play("no"), []
    for _ in range(2):
        give_a_doubtful_name(game, tom=1, tim=0.01, ted=1e-4)
        tried += game.state["players"]
        game.say("no")
    assert tried == ["Tom", "Tim"]
    give_a_doubtful_name(game, tom=1, tim=0.01, ted=1e-4).shows(players=["Ted"])


def test_a_real_card_that_ends_the_seating_is_played(table):
    game = table(players=None, physical_deck=True).play(
        "Ann\nBen\nseven -> Names first.\nJack\nsix -> Six. Is that right?"
    )
    game.play("yes -> Everyone drinks").shows(players=["Ann", "Ben", "Jack"], card="6")
