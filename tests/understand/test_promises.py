"""The three promises, under seeded random sounds, weights and costs: no tuning may break them."""

from itertools import cycle
from random import Random

import pytest

from host.evidence import Evidence, Heard
from host.game import moves
from host.tuning import Costs
from host.understand import belief
from host.understand.decide import Way
from host.understand.reading import Look
from tests.sounds import Sound, sentence
from tests.table import overhear

SEEDS = pytest.mark.parametrize("seed", range(12))
NAMES = ("ann", "ben", "cy")
# Each is a deck, what has been said, and the phrases and words that would cost a drink there.
MOMENTS = [
    ("2H", ["draw"], NAMES, []),
    ("4H", ["draw"], [f"{name} was last" for name in NAMES], []),
    ("JH", ["draw", "no pointing"], [f"{name} broke the rule" for name in NAMES], []),
    ("9H", ["draw", "cat", "hat"], ["pass", "i give up"], ["hat", "window"]),
    ("10H", ["draw", "animals", "dog"], ["pass", "cy drinks"], ["dog"]),
    ("10H", ["draw", "animals", "dog", "challenge"], ["no"], []),
]
TALK = ["so anyway", "has anyone seen my phone", "hmm", "no way", "yeah right", "I was going to say that", "nice"]


@pytest.fixture
def reckless(monkeypatch):
    """Gives a host whose costs are anything at all, and whose weights are far out."""
    fitted = belief.weights()

    def make(seed):
        random = Random(seed)
        for name in filter(str.isupper, vars(Costs)):
            monkeypatch.setattr(Costs, name, random.choice([0, 0.01, 1, 50]))
        shaken = {name: weight + random.gauss(0, 1) for name, weight in fitted.items()}
        monkeypatch.setattr(belief, "weights", lambda: shaken)
        return random

    return make


def hear(game, sound, seconds=0.5, call=None):
    overhear(game.session.conversation, Heard(sound, seconds, -25, -50, 3, call, 5))


def any_sound(random, phrases, words):
    fits = [{text: 10 ** -random.uniform(0, 5) for text in texts} for texts in (phrases, [*words, "mat", "lion"])]
    return Sound(Evidence(*fits, talk=10 ** -random.uniform(3, 8), noise=1e-9), {random.choice(phrases): 1.0})


def test_no_drink_on_an_unsure_word(table, reckless, monkeypatch):
    decided, drinks = [], 0
    monkeypatch.setattr("host.dialogue.listener.explain", lambda decision, *_: decided.append(decision))
    games = [table(deck).play("\n".join(before)) for _ in range(20) for deck, before, *_ in MOMENTS]
    for seed, (game, (*_, phrases, words)) in enumerate(zip(games, cycle(MOMENTS))):
        random = reckless(seed)
        game.session.conversation.evening.explain = lambda line: None
        hear(game, any_sound(random, phrases, words), call=random.choice([None, None, 0.9]))
        if game.drinks:
            last = decided[-1]
            (meaning,) = [
                each for each in last.belief.meanings if last.chosen.reading in (one for one, _ in each.readings)
            ]
            assert sum(chance for reading, chance in meaning.readings if not reading.doubt) >= 0.9
            drinks += 1
        else:  # nor does a question that nobody answers
            while game.state["question"]:
                game.say("@wait 8")
            assert game.drinks == {}
    assert 0 < drinks < len(games)


@SEEDS
def test_a_correction_is_no_surer_than_its_words(table, reckless, seed):
    game = table("2H").play("draw\nBen")
    reckless(seed)
    hear(game, Sound(written={"No, I said Cy.": 0.5, "No, I said Ann.": 0.5}), seconds=1.2)
    assert game.drinks.keys() <= {"Ben"}


@SEEDS
def test_a_pass_that_is_only_an_english_word_amid_talk_costs_no_drink(table, reckless, seed):
    game = table("9H").play("draw\ncat")
    reckless(seed)
    hear(game, Sound(Evidence({}, {"pass": 1}, talk=1e-6, noise=1e-9)), call=0.99)
    assert game.drinks == {}


@SEEDS
@pytest.mark.parametrize(("deck", "remark"), [("2H", "Drink up Ben."), ("4H", "Ben was the slowest there.")])
def test_a_transcript_alone_gives_no_drink_at_a_chatty_table(table, reckless, seed, deck, remark):
    game = table(deck)
    for _ in range(3):
        hear(game, sentence({"and then we all went down to the river": 1.0}), seconds=3)
    game.say("draw")
    reckless(seed)
    hear(game, sentence({remark: 1.0}), seconds=1.2)
    assert game.drinks == {}


def test_a_question_that_nobody_answers_costs_no_drink(table):
    game = table("10H").play("draw\nsongs\nSorry\nyes\nSorry").shows(expects="yes-no")
    while game.state["question"]:
        game.say("@wait 8")
    assert game.drinks == {}


def test_words_that_only_raised_a_question_may_have_been_the_answer(table):
    game = table("10H").play("draw\nanimals\nI have no idea -> Pass. Is that right?\n@wait 26 -> Did Ben answer?")
    assert game.drinks == {}


@SEEDS
def test_the_hosts_deafness_is_never_a_penalty(table, reckless, seed):
    """Whatever else is said in a turn, speech that came to nothing gets a question before time is called."""
    game = table("9H").play("draw\ncat")
    random = reckless(seed)
    hear(game, Sound(Evidence(talk=1e-4, noise=1e-9)), seconds=random.uniform(0.3, 3))
    for _ in range(random.randrange(4)):
        game.play(random.choice(["@wait 2", "what's the word", "whose turn", "say again", "pause\nresume"]))
    for _ in range(60):
        if game.state["asked"] == "Ben" and game.state["round"]:
            game.say("@wait 1")
    assert game.drinks == {}
    assert game.state["asked"] == "Cy"


def test_nothing_ends_a_game_unasked(table, reckless):
    games = [table() for _ in range(30)]
    ended = [asked for seed, game in enumerate(games) for asked in _asked_at_the_end(game, reckless(seed))]
    assert ended and all(asked and asked["kind"] in ("end-game", "new-game") for asked in ended)


def _asked_at_the_end(game, random):
    """The question that was open when the game ended, if it did."""
    conversation, endings = game.session.conversation, ["end game", "new game", "quit", "game over", "start over"]
    for _ in range(10):
        playing, asked = conversation.game, game.state["question"]
        match random.randrange(4):
            case 0:
                game.say(random.choice([*endings, *TALK, "let's call it a night"]))
            case 1:
                hear(game, any_sound(random, [*endings, "yes", "no"], []))
            case 2:
                game.tap(random.choice([moves.End(), moves.NewGame()]))
            case 3:
                asked = None  # silence is no answer
                game.say("@wait 20")
        if game.state["over"] or conversation.game is not playing:
            return [asked]
    return []


def test_a_drink_gets_every_look_however_far_behind_the_host_is(table):
    conversation = table("4H").play("draw").session.conversation
    misheard = Sound(Evidence({"ben was last": 1}, {}, talk=1e-9, noise=1e-9), {"Ann was last.": 1.0})
    brief = conversation.brief(Heard(misheard, 0.9, -25, -50, 3), 0)
    assert brief.verdict(lambda: Look.NONE).decision.chosen.act == brief.verdict().decision.chosen.act
    assert brief.verdict(lambda: Look.NONE).decision.chosen.way is Way.ASK
