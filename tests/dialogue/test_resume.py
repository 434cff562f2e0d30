import pytest

from tests.table import Table

DECK = "5H,8H,JH,9H,KH"
OPENING = ("draw", "draw", "Ann", "draw", "no names", "Di joins", "draw", "cat", "hat")


@pytest.mark.parametrize(
    "then", ["", "challenge", "pause", "challenge|pause", "dog|objection", "undo|undo", "Cy's away", "end game|yes"]
)
def test_resuming_gives_the_very_same_game_and_its_undo_history(table, tmp_path_factory, then):
    twin = Table(tmp_path_factory.mktemp("twin"), DECK)
    for game in (twin, table(DECK)):
        game.say(*OPENING, *filter(None, then.split("|")))
    resumed = table(players=None, resume=True)
    for line in ("resume", "yes", "bat", "pass", "draw", *["undo"] * 15):
        assert resumed.state == twin.state
        resumed.say(line), twin.say(line)
    resumed.shows(card=None, players=["Ann", "Ben", "Cy"])


def test_a_resumed_round_says_where_it_was_and_has_a_whole_clock(table):
    table("9H").play("draw\ncat\n@wait 9")
    game = table(players=None, resume=True)
    assert game.said == "Back to the game, with 51 cards left. Rhyme with cat. Ben?"
    game.play("@wait 9.5 -> (ignored)\n@wait 0.5 -> Ben drinks.")


def test_restart_is_a_fresh_game_with_the_same_flags(table):
    game = table("9H")
    greeting, state = game.said, game.state
    lines = ("draw", "cat", "pass", "draw", "skip", "draw", "skip", "draw")
    first = [game.say(line) for line in lines]
    game.say("Di joins", "nines are social", "pause")
    assert (game.say("@restart"), game.state) == (greeting, state)
    assert [game.say(line) for line in lines] == first
