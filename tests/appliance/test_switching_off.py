import pytest

from host.journal import Journal


@pytest.fixture
def pi(table):
    def pi(*cards, **options):
        game = table(*cards, **options)
        game.off = []
        game.session.conversation.evening.errands["switch-off"] = lambda: game.off.append(True) or []
        return game

    return pi


@pytest.mark.parametrize("before", [(), ("pause",), ("draw", "cat"), ("end game", "yes"), ("end game",)])
@pytest.mark.parametrize("words", ["switch off", "Shut down.", "please turn yourself off"])
def test_it_asks_first_at_any_moment_and_the_question_is_not_saved(pi, tmp_path, before, words):
    game = pi("9H")
    game.say(*before)
    state, saved = game.state, Journal(tmp_path).load().moves
    assert (game.say(words), game.off) == ("Shall I switch off?", [])
    assert game.say("no").startswith("Staying on.")
    assert (game.state, game.off) == (state, [])
    game.say(words, "yes")
    assert (game.off, Journal(tmp_path).load().moves) == ([True], saved)


def test_silence_or_playing_on_is_a_no(pi):
    game = pi("3H").play("switch off\n@wait 30 -> Staying on\nswitch off\ndraw -> Three of hearts\nyes")
    assert game.off == []


def test_it_works_while_a_saved_game_is_on_offer(pi):
    pi("3H").say("draw")
    game = pi(offer=True).play("switch off -> Shall I\nno -> Carry on with it?\nswitch off\nyes")
    assert game.off == [True]


def test_a_long_press_in_a_pause_asks_too(pi):
    game = pi()
    for long in True, True, False:
        game.session.reply(game.session.conversation.press(long))
    assert game.off == [True]


@pytest.mark.parametrize("words", ["switch off", "pair a speaker", "forget the speaker"])
def test_a_laptop_is_left_alone(table, words):
    table().play(f"{words} -> only on a Raspberry Pi").shows(question=None)
