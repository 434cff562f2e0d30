import pytest

from host.game import moves
from host.game.moves import Ask, Question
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
    rehearsed = list(game.session.conversation.rehearse())
    assert rehearsed == list(game.session.conversation.rehearse())
    game.say(last)
    said = {part.text for part in game.speech if isinstance(part, Say)}
    assert said and said <= set(rehearsed)


def test_first_sentences_come_before_the_rest(table):
    game = table("9H,4H,7H,6H")  # none of the next cards says "Ben drinks."
    game.say("draw", "light")
    rehearsed = list(game.session.conversation.rehearse())
    assert rehearsed[0] == "Cy?" and rehearsed.index("Time.") < rehearsed.index("Ben drinks.")


def test_it_goes_on_past_the_next_move_from_the_moment_that_it_was_asked_for(table):
    game = table("2H,3H")
    rehearsal, said = game.session.conversation.rehearse(), set()
    for line in "draw", "Cy", "draw":
        game.say(line)
        said |= {part.text for part in game.speech if isinstance(part, Say)}
    assert said <= set(rehearsal)


@pytest.mark.parametrize(
    ("deck", "lines", "question"),
    [
        ("3H", [], Ask(Question.SAID, "draw", moves.Draw())),
        ("2H", ["draw"], Ask(Question.SAID, "Cy", moves.Choose(("Cy",)))),
        ("9H", ["draw", "light"], Ask(Question.ANSWERED)),
        ("9H", ["draw", "light"], Ask(Question.RHYMES)),
    ],
)
def test_so_are_the_usual_questions(table, deck, lines, question):
    game = table(deck)
    game.say(*lines)
    rehearsed = set(game.session.conversation.rehearse())
    game.tap(question)
    assert {part.text for part in game.speech if isinstance(part, Say)} <= rehearsed


def test_of_words_that_cannot_be_foreseen_only_what_goes_before_them_is_rehearsed(table):
    game = table("9H")
    game.say("draw")
    rehearsed = list(game.session.conversation.rehearse())
    assert rehearsed[0] == "Rhyme with," and not any("qqq" in text.lower() for text in rehearsed)
