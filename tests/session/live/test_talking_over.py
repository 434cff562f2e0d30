"""The host listens through its own voice, and never obeys it."""

import time

import pytest

from tests.host_voices import HOST_VOICES, needs_piper
from tests.session.live.table import happens, until

TABLE = ("--players", "Ann,Ben,Cy", "--deck", "3H,6H")


@pytest.mark.parametrize(
    ("voice", "leak_ms"), [("en-us", 30), *(pytest.param("piper", ms, marks=needs_piper) for ms in (None, 30, 300))]
)
def test_stop_and_a_quick_draw_count_but_its_own_words_do_not(card, start, voice, leak_ms):
    if leak_ms:
        card.leak(leak_ms)
    host = start(*TABLE, "--voice", voice)
    host.wait_for("say draw")
    before = host.state
    if leak_ms:  # the greeting and the help are full of commands
        until(lambda: card.audible_s > 3)
        card.wait_for_quiet(1.2)
        host.type("help")
        host.wait_for("Say draw for a card")
        until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 1)
        card.wait_for_quiet(1.5)
        assert host.state == before
        assert host.text.count("> ") == 1

    def during_the_list(words, done):
        """On a busy machine a gap in the sound deafens it for a while, and a player says it again."""
        for _ in range(10):
            host.type("rules")  # afresh, so that the list never ends by itself
            until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 1.5)
            if host.say(words, over=True) and done():
                return
        pytest.fail(f"{words} never got through")

    during_the_list("stop", lambda: happens(lambda: time.monotonic() > card.sounded + 1, 4))
    assert host.state == before
    during_the_list("draw", lambda: host.state["card"])
    assert host.state["cards_left"] == 51


@needs_piper
def test_in_a_voice_that_the_ear_was_trained_on_it_takes_none_of_its_words_for_an_answer(card, start):
    card.leak(30)
    host = start("--players", "Ann,Ben,Cy", "--deck", "9H,2H", "--voice", "piper")
    host.wait_for("say draw")
    until(lambda: card.audible_s > 3)
    lines = ["help", "draw", "light", "night", "louder", "bite", "challenge", "yes", "skip", "draw", "Ben"]
    for line in lines:  # each reply ends in a word, a name or a question that would be taken from a player
        card.wait_for_quiet(1.2)
        heard_s = card.audible_s
        host.type(line)
        until(lambda heard_s=heard_s: card.audible_s > heard_s)
    card.wait_for_quiet(1.5)
    assert [line[2:] for line in host.text.splitlines() if line.startswith("> ")] == lines


@pytest.mark.parametrize("voice", HOST_VOICES)
def test_an_echo_that_cannot_be_cancelled_is_mentioned_once(card, start, voice):
    card.leak_adrift()
    host = start(*TABLE, "--voice", voice)
    host.wait_for("say draw")
    before = host.state
    until(lambda: card.audible_s > 3)
    host.type("rules")
    host.wait_for("let me finish")
    host.type("help")
    host.wait_for("Say draw for a card")
    until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 1)
    card.wait_for_quiet(1.5)
    assert host.state == before
    host.draw()
    assert host.text.count("let me finish") == 1
