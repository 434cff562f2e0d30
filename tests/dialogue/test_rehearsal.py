import pytest

from host.narrate.lines import Say


@pytest.mark.parametrize(
    ("deck", "lines"),
    [
        ("3H", "draw"),
        ("KH,KS", "draw, draw"),
        ("2H", "draw, Cy"),
        ("8H", "draw, Cy"),
        ("4H", "draw, Ben was last"),
        ("9H", "draw, light, night, bite"),
        ("9H", "draw, light, pass"),
        ("9H", "draw, light, @wait 10"),
        ("10H", "draw, animals, horse"),
        ("3H", "draw, new game, no"),
    ],
)
def test_the_reply_to_a_likely_move_was_rehearsed_and_rehearsing_changes_nothing(table, deck, lines):
    *before, last = lines.split(", ")
    game = table(deck)
    for line in before:
        game.say(line)
    rehearsed = game.session.conversation.rehearse()
    assert rehearsed == game.session.conversation.rehearse()
    game.say(last)
    said = {part.text for part in game.speech if isinstance(part, Say)}
    assert said and said <= set(rehearsed)


def test_first_sentences_come_before_the_rest(table):
    game = table("9H")
    game.say("draw", "light")
    rehearsed = game.session.conversation.rehearse()
    assert rehearsed[1] == "Cy?" and rehearsed.index("Time.") < rehearsed.index("Ben drinks.")
