"""How the host talks: brief, varied, never nagging, and true in its recap."""

import re
from random import Random

import pytest

from host.game import moves
from host.game.cards import shuffled
from host.game.game import Game
from host.game.play import Refusal
from host.game.rules import RULES
from host.game.state import Phase, Setup
from host.lang.en.script import SCRIPT
from host.narrate.lines import Lines, all_wordings
from host.narrate.narrator import Narrator
from host.narrate.recap import recap
from host.voice.cues import CUES
from tests.game.test_random_moves import NAMES, random_book, random_move

WORDINGS = [
    wording
    for entry in (SCRIPT["lines"], *SCRIPT["rules"].values())
    for wordings in entry.values()
    for wording in all_wordings(wordings)
]


def test_the_opening_gives_the_set_up_and_regulars_are_spared_it(table):
    game = table()
    assert re.search("Cup in the middle.*youngest first.*left.*Say rules.*Any drink will do.*skipped", game.said)
    game.say("draw", "end game", "yes")
    assert table().said == "Kings Cup. Any drink will do, and any sip may be skipped. Ann, say draw."
    assert "Cup in the middle" in table(players="Ann,Ben,Eve").said


@pytest.mark.parametrize("rule", RULES)
def test_a_card_is_explained_once_and_is_brief_afterwards(table, rule):
    game = table("3H,3S", rules_file=f'cards.3 = "{rule}"')
    first, _, later = game.say("draw"), game.say("skip"), game.say("draw")
    assert len(later) < len(first) and len(later.split()) <= 9


def test_a_second_game_explains_nothing_twice(table):
    game = table("AH", rules_file="cards = {" + ", ".join(f'{n} = "waterfall"' for n in [*range(2, 11), *"JQK"]) + "}")
    assert "seat order" in game.say("draw") and "seat order" not in game.say("new game", "yes", "draw")


def test_common_lines_vary(table):
    game = table("3H,3S,3D,3C")
    assert len({re.sub("Ann|Ben|Cy", "", game.say("draw")) for _ in range(4)}) == 4


def test_one_nudge_after_a_long_silence(table):
    table("3H").play("""
        @wait 59 -> (ignored)
        @wait 1 -> No hurry. Ann, say draw.
        @wait 1e9 -> (ignored)
        draw
        @wait 60 -> Ben
        draw
        pause
        @wait 600 -> (ignored)
    """)


@pytest.mark.parametrize(
    ("deck", "before", "advice"),
    [("", "", "Say draw"), ("2H", "draw", "a player's name"), ("9H", "draw", "you pick"), ("9H", "draw\ncat", "pass"),
     ("10H", "draw", "any category"), ("JH", "draw", "your rule"), ("", "end game", "yes or no"),
     ("", "we have cards", "Take a card"), ("", "new player", "new player's name"), ("", "end game\nyes", "new game")],
)  # fmt: skip
def test_help_says_what_can_be_said_now(table, deck, before, advice):
    table(deck).play(f"{before}\nhelp -> {advice}")


def test_volume_and_pace_have_limits_and_are_remembered(table):
    table().play("louder\nlouder\nlouder\nlouder -> as far as I go\nslower")
    evening = table().session.conversation.evening
    assert (evening.volume, evening.pace) == (3, -1)


def test_the_recap_is_true_after_objections_corrections_and_undos(table):
    game = table("JH,JS,5H,9H,9S,KH")
    game.say("draw", "no names", "draw", "Ann drinks double", "objection", "skip", "draw")
    game.say("Ann broke the rule", "Ben broke the rule", "objection", "Cy broke the rule", "undo")
    game.say("thumb Ann", "that was Ben", "thumb Ben", "thumb Ann")
    game.say("draw", "cat", "hat", "bat", "dog", "objection", "mat", "fish")
    game.say("draw", "day", "may", "say", "hay", "bay", "ray", "pass", "undo", "skip", "draw", "I poured a splash")
    assert game.say("end game", "yes") == (
        "That's the game. It took 6 cards. The cup was the work of Cy. Cy poured a splash. "
        "You found 4 rhymes for cat, until it got to Cy. You made one rule, and reported one breach. "
        "Ben was last twice. I was overruled twice, and bear no grudge. Say new game for another."
    )


def test_nothing_assumes_alcohol_or_urges_a_drink():
    words = r"alcohol|beer|wine|booze|drunk|shot|chug|down it|drink up|bottoms|lightweight|winner|most"
    assert [wording for wording in WORDINGS if re.search(rf"\b({words})\b", wording, re.IGNORECASE)] == []


def test_every_signal_is_a_sound_and_every_rule_has_its_words():
    assert set(SCRIPT["signals"].values()) <= CUES.keys()
    assert SCRIPT["signals"].keys() <= {*SCRIPT["lines"], *RULES}
    assert {rule: set(words) for rule, words in SCRIPT["rules"].items()} == {
        rule: {"title", "gist", "explain", "first", "again"} for rule in RULES
    }


def test_every_question_can_be_put_and_every_phase_has_its_help():
    assert {f"ask-{kind}" for kind in moves.Question} | {f"help-{phase}" for phase in Phase} <= SCRIPT["lines"].keys()


@pytest.mark.parametrize("seed", range(20))
def test_whatever_happens_or_is_refused_can_be_said(seed):
    random, lines = Random(seed), Lines()
    game = Game(Setup(random_book(random), shuffled(random), tuple(map(moves.Player, NAMES[:4]))))
    narrator = Narrator(lines, "draw")
    for _ in range(400):
        before = game.state
        try:
            speech = narrator.tell(game.make(random_move(random)), before, game.state, ()) + narrator.call(game.state)
        except Refusal as refusal:
            assert (speech := narrator.refuse(refusal, before))
        assert not re.search("None|[{}]", str(speech))
    assert recap(lines, game.state, game.story, {})
