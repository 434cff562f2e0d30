"""Whatever the manual has a player say is said to a host here."""

import pytest

from host.lang.en.text import normalise
from tests.docs.pages import PAGES, spoken

# The top cards and the lines before; and then for each example, part of the reply. With no cards, nobody is seated yet.
EXAMPLES = {
    ("", "no", "Ann", "Ben", "Cy"): {"done": "Ann, say draw", "no": "Say the name again"},
    ("3H",): {
        "draw": "Three of hearts",
        "gimme a card": "Three of hearts",
        "help": "Say draw",
        "Ben goes first": "Ben starts",
        "rules": "Ace, Waterfall",
        "what is a seven": "Heaven",
        "whose turn": "Ann's turn",
        "status": "52 cards left",
        "score": "Ann none",
        "Eve joins after Ben": "Eve joins, after Ben",
        "Eve and Flo join": "Eve joins ... Flo joins",
        "Ben and Cy swapped seats": "Ann, Cy and Ben",
        "Ben leaves": "fewer than three",
        "Ben's away": "Ben is away",
        "Ben is away, no wait, Cy is": "Cy is away",
        "Ben is on water": "Noted",
        "@as Ann call me Mo": "Ann is Mo",
        "pause": "Paused",
        "new game": "Start a new game?",
        "end game": "End the game?",
        "louder": "Like this?",
        "quieter": "Like this?",
        "faster": "Like this?",
        "slower": "Like this?",
        "more banter": "occasional remark",
        "forget our voices": "Forgotten",
        "learn our voices": "I'll learn",
        "what's the board address?": "The board is off",
        "show the board": "The board is off",
        "pair a speaker": "Raspberry Pi",
        "forget the speaker": "Raspberry Pi",
        "switch off": "Raspberry Pi",
        "classic rules": "Classic rules",
        "we have cards": "Your cards",
        "Jacks are Never Have I Ever": "Jacks are Never Have I Ever",
        "threes are reverse": "Threes are Reverse",
        "Queens are also Thumb Master": "Question Master and Thumb Master",
        "guys and girls": "Fives are Guys",
        "count of five": "Waterfalls stop at 5",
        "split the cup": "may split the cup",
        "we have a can": "under the tab",
        "play the whole deck": "whole deck",
        "no ring penalty": "No ring penalty",
        "exact rhymes": "Exact rhymes only",
        "chain mates": "Mates last all game",
        "mates go both ways": "Mates go both ways",
    },
    ("3H", "more banter"): {"less talk": "Just the cards", "no banter": "Just the cards"},
    ("3H", "classic rules"): {
        "official rules": "Official rules",
        "Ben is with the guys": "Ben, with the guys",
        "fives are Thumb Master": "Fives are Thumb Master",
        "sixes are Social": "Sixes are Social",
        "ring penalty on": "Breaking the ring costs",
    },
    ("3H", "we have cards", "we have a can", "three"): {
        "you deal": "I'll deal",
        "Ben broke the ring": "Ben broke the ring, and drinks",
        "Ben opened the can": "Ben opened the can, and drinks",
        "we have a cup": "Kings pour",
    },
    ("3H", "Jacks are reverse", "Queens are reverse", "count of five", "split the cup", "play the whole deck"): {
        "Jacks are make a rule": "Jacks are Make a Rule",
        "Queens are Question Master": "Queens are Question Master",
        "no count of five": "No count",
        "don't split the cup": "not split",
        "end on the fourth King": "fourth King ends",
    },
    ("3H", "exact rhymes", "chain mates", "mates go both ways"): {
        "near rhymes": "Near rhymes count",
        "one mate at a time": "One pair",
        "mates go one way": "one way",
    },
    ("3H", "draw"): {"undo": "That card goes back", "explain": "The drawer drinks", "say again": "Three of hearts"},
    ("3H", "pause"): {"resume": "Resumed"},
    ("3H", "Ben's away"): {"I'm back": "Ben is back"},
    ("3H", "end game"): {"yes": "That's the game", "yeah": "That's the game"},
    ("2H", "draw"): {"Ben": "Ben drinks", "skip": "Skipped", "drink up Ben": "Ben drinks"},
    ("KH", "draw"): {"I poured half": "Ann poured half"},
    ("4H", "draw"): {
        "Ben was last": "Ben was last, and drinks",
        "Ben drinks": "Ben was last",
        "it's a tie": "A tie",
        "@as Ben I was last": "Ben was last",
    },
    ("4H", "draw", "Ben was last"): {
        "objection": "Ben doesn't drink",
        "that was Cy": "That drink is Cy's",
        "that wasn't me": "Ben disputes it",
        "no I wasn't": "Ben disputes it",
    },
    ("5H", "draw"): {"thumb Ben": "Ben was last"},
    ("QH", "draw"): {"Ben answered": "Ben answered"},
    ("3H,3S", "threes are toilet pass", "draw", "draw"): {"Ben uses the pass": "Ben's pass is spent"},
    ("3H", "threes are never have I ever", "draw", "never have I ever skied"): {"Ben has": "Ben drinks"},
    ("9H", "draw"): {"you pick": "Rhyme with"},
    ("9H", "draw", "cat"): {"pass": "Ben gives up", "what's the word": "cat", "hold on": "Say pause"},
    ("9H", "draw", "bears"): {"no, I said beers": "beers"},
    ("10H", "draw", "cars", "Ford"): {
        "challenge": "Does Ford count?",
        "that's a repeat": "Has Ford been said?",
        "nobody answered": "Undone",
    },
    ("JH", "draw"): {
        "nobody can say drink": "listening for 'drink'",
        "no first names": "listening for names",
        "no swearing": "listening for swearing",
    },
    ("JH", "draw", "no swearing"): {
        "Ben broke the rule": "Ben broke the rule",
        "Ben swore": "Ben broke the rule ... No swearing",
        "house rules": "No swearing",
        "cancel rule one": "shall I cancel rule 1",
        "stop listening for that": "I'll leave it to you",
    },
    ("JH", "draw", "nobody can say drink", "@wait 40", "I need another drink"): {"@as Ben me": "Ben broke the rule"},
}
OTHERWISE = {"stop", "Vibe Ace"}  # the first is below, and the second is a piece of music


@pytest.mark.parametrize(
    ("stage", "words", "reply"), [(stage, *each) for stage, examples in EXAMPLES.items() for each in examples.items()]
)
def test_an_example_does_what_the_manual_says(table, stage, words, reply):
    deck, *before = stage
    game = table(deck, players="Ann,Ben,Cy" if deck else None)
    game.say(*before)
    game.play(f"{words} -> {reply}")


def test_stop_cuts_the_host_short(table):
    game = table()
    game.say("rules", "stop")
    assert [part.name for part in game.speech] == ["hush"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_is_played(page):
    played = {
        normalise(words.split(maxsplit=2)[2] if words[0] == "@" else words)
        for each in EXAMPLES.values()
        for words in each
    }
    assert [each for each in spoken(page) if normalise(each) not in played and each not in OTHERWISE] == []
