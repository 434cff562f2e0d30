import pytest

from host.narrate.brevity import in_time, passages
from host.narrate.lines import ACK, Say


def heard(speech, ready=(), playing_s=0.1):
    """From a voice that takes 0.8 s for a second of speech, and longer for a word alone."""

    def forecast(part):
        length_s = len(part.text) / 16
        return 0 if part.text in ready else 0.8 * (length_s + 0.4 + (" " not in part.text)), length_s

    said = []
    for passage in passages(speech):
        if isinstance(passage, list):
            said += [part.text for part in in_time(passage, playing_s, forecast)]
    return said


@pytest.mark.parametrize(
    ("deck", "lines", "ready", "said"),
    [
        ("9H", "draw, light, night", ["Cy?"], ["Cy?"]),
        ("9H", "draw, light, night", ["Night.", "Cy?"], ["Night.", "Cy?"]),
        ("9H", "draw, light", ["Rhyme with,", "Ben?"], ["Rhyme with,", "light.", "Ben?"]),
        ("2H", "draw, Cy", ["That's one for Cy.", "Now Ben."], ["That's one for Cy.", "Now Ben."]),
    ],
)
def test_a_late_sentence_gives_way(table, deck, lines, ready, said):
    game = table(deck)
    game.say(*lines.split(", "))
    assert heard(game.speech, ready) == said


def test_a_foul_is_called_without_its_word_if_that_is_ready(table):
    game = table("9H")
    game.say("draw", "light", "banana")
    assert heard(game.speech, ["That doesn't rhyme with light."])[0] == "That doesn't rhyme with light."


def test_a_long_sentence_starts_with_its_first_clause_and_no_word_is_left_alone():
    text = "Well, all of you, take the cup and pass it, please."
    assert heard([Say(text)]) == ["Well, all of you,", "take the cup and pass it, please."]
    assert heard([Say(text)], playing_s=5) == [text]


def test_a_remark_is_made_whole_or_not_at_all():
    remark = [Say("One King.", remark=True), Say("There is no cause for any alarm at this time.", remark=True)]
    assert heard([ACK, *remark], ["One King."]) == []
    assert heard([ACK, *remark], ["One King."], playing_s=3) == [part.text for part in remark]
