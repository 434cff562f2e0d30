import msgspec
import pytest

from host.game.moves import Move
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
    game.play("whose turn -> Ben?\n@wait 9.5 -> (ignored)\n@wait 0.5 -> Ben drinks.")


@pytest.mark.parametrize("start", [{"resume": True}, {"offer": True}])
@pytest.mark.parametrize("then", [(), ("challenge",)])
def test_after_a_restart_no_clock_runs_until_someone_acts(table, start, then):
    table("9H").say("draw", "cat", "hat", *then)
    game = table(players=None, **start)
    before = game.state
    game.say("@wait 600", "is there any more pizza in the kitchen", "@wait 600")
    assert game.state == before
    game.say("yes", "whose turn", "@wait 30")
    assert game.drinks == {"Cy": 1}


def test_whoever_comes_back_and_says_draw_hears_the_offer_again(table):
    table("3H").say("draw")
    table(players=None, offer=True).play("@wait 600\ndraw -> Carry on with it?\nyes -> 51 cards left")


def test_restart_is_a_fresh_game_with_the_same_flags(table):
    game = table("9H")
    greeting, state = game.said, game.state
    lines = ("draw", "cat", "pass", "draw", "skip", "draw", "skip", "draw")
    first = [game.say(line) for line in lines]
    game.say("Di joins", "nines are social", "pause")
    assert (game.say("@restart"), game.state) == (greeting, state)
    assert [game.say(line) for line in lines] == first


def test_a_game_saved_when_that_was_cy_moved_the_turn_on_comes_back_as_it_was(table):
    game = table("9H", players="Ann,Ben,Cy,Di,Eve").play("draw\ncat\nhat")
    game.tap(msgspec.json.decode('{"move":"reassign","player":"Di"}', type=Move))  # as formats 1 and 2 have it
    table(players=None, resume=True).shows(asked="Eve").play("bat\nthat was Cy -> Eve?")
    table(players=None, resume=True).shows(asked="Eve")
