"""Yes and no, apart from all else. A refusal is never a yes."""

import pytest

from tests.table import ASKS_FIRST
from tests.understand.test_rulings import hear

YES = ("okay", "go ahead", "absolutely", "nah yeah", "yes yes", "hell yeah", "why not", "no doubt", "yeah, we're done")
NO = ("of course not", "not correct", "yeah nah", "hell no", "no chance", "absolutely not", "I'd rather not")
AGREEMENTS = ("yes", "okay", "sure", "right", "correct", "absolutely", "go ahead", "do it", "end it", "end the game")
REFUSALS = ("{} not", "not {}", "don't {}", "no, don't {}", "{}? no", "{}, no way", "never {}", "I didn't say {}")


@pytest.mark.parametrize("reply", YES)
def test_yes(table, reply):
    table().play(f"end game\n{reply}").shows(over=True)


@pytest.mark.parametrize("reply", [*NO, "keep playing", "never mind"])
def test_no(table, reply):
    table().play(f"end game\n{reply}").shows(over=False, question=None)


@pytest.mark.parametrize("refusal", REFUSALS)
def test_a_refusal_is_never_a_yes(table, refusal):
    game = table()
    for words in AGREEMENTS:
        game.say("@restart", "end game", refusal.format(words))
        assert not game.state["over"], refusal.format(words)


@pytest.mark.parametrize(
    ("dispute", "reply", "drinks"),
    [
        ("that's a city", "let it slide", {}), ("you made that up", "make him drink", {"Cy": 1}),
        ("he already said that", "let it slide", {}), ("he already said that", "yeah we had that", {"Cy": 1}),
    ],
)  # fmt: skip
def test_a_reply_is_read_by_its_question(table, dispute, reply, drinks):
    game = table("10H").play(f"draw\ncountries\nFrance\nParis\n{dispute}").shows(expects="yes-no")
    assert game.play(reply).shows(question=None).drinks == drinks


@pytest.mark.parametrize(
    "dispute", ["that rhymes", "yes it does", pytest.param("that's bullshit", marks=ASKS_FIRST), "we'll allow it"]
)
def test_a_ruling_is_disputed(table, dispute):
    game = table("9H").play(f"draw\ncat\ndog -> Ben drinks\n{dispute} -> Cy?")
    assert game.drinks == {}


@pytest.mark.parametrize("denial", ["that wasn't me", "I didn't say that", "he hasn't answered yet", "nobody answered"])
@pytest.mark.parametrize("heckle", ["dog", "pan"])
def test_nobody_answered(table, heckle, denial):
    game = table("9H").play(f"draw\ncat\n{heckle}\n{denial} -> Ben?")
    assert game.shows(question=None, round={"kind": "rhyme", "topic": "cat", "answers": []}).drinks == {}


def test_nobody_answered_is_a_way_out_of_a_challenge_too(table):
    assert table("10H").play("draw\ncars\nbike\nchallenge\nnobody answered").shows(question=None).drinks == {}


@pytest.mark.parametrize(("reply", "expects"), [("yes", "answer"), ("no", "word"), ("@wait 16", "answer")])
def test_a_groaned_no_wipes_no_word_unasked(table, reply, expects):
    game = table("9H").play("draw")
    hear(game, cat=1).play(f"no -> Did you say cat?\n{reply}").shows(expects=expects)
