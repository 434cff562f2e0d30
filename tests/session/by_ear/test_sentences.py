"""Plain words, spoken: a sentence that fits no expected phrase is written down and read."""

import pytest

from host.lang.en.lexicon import lexicon
from host.lang.trie import Trie
from tests.speech import in_quiet_room, silence, spoken
from tests.table import ASKS_FIRST


@pytest.mark.parametrize(
    ("deck", "before", "said", "reply"),
    [
        ("3H", "score", "can I get a card please", "Three of hearts"),
        ("4H", "draw", "Ben was definitely the slowest", "Ben was last"),
        ("3H", "draw", "Ben has gone to get the pizza", "Ben is away"),
        ("9H", "draw", "let's rhyme with money", "money. Ben?"),
        ("9H", "draw\ncat", "can we take a break", "Paused"),
        pytest.param("JH", "draw\nno swearing", "Ben just swore again", "No swearing.", marks=ASKS_FIRST),
        ("10H", "draw\nfilms", "I know what you did last summer", "Cy?"),
    ],
)
def test_a_sentence(table, deck, before, said, reply):
    table(deck).play(f'{before}\n"{said}" -> {reply}')


@pytest.mark.parametrize(
    ("deck", "banter"),
    [("JH", "oh make it a good one"), ("10H", "pick something easy"), ("2H", "please don't pick me again")],
)
def test_banter_is_not_what_is_owed(table, deck, banter):
    table(deck).play(f'draw\n"{banter}" -> (ignored)')


@pytest.mark.parametrize("reply", ["okay", "go ahead", "absolutely"])
def test_other_ways_to_say_yes(table, reply):
    table().play(f'end game\n"{reply}"').shows(over=True)


@pytest.mark.parametrize("voice", ["rms", "slt", "awb"])
@pytest.mark.parametrize("reply", ["of course not", "not correct", "yeah nah", "absolutely not", "no don't do it"])
def test_a_refusal_is_never_a_yes(table, reply, voice):
    table().play(f'end game\n"{reply}" {voice}').shows(over=False)


@pytest.mark.parametrize("voice", ["rms", "slt", "awb"])
@pytest.mark.parametrize(("first", "then"), [("yeah", "nah"), ("yes", "wait no"), ("okay", "no"), ("sure", "as if")])
def test_a_yes_that_is_taken_back_after_a_breath_is_none(table, first, then, voice):
    game = table().play("end game")
    game.hear(in_quiet_room(spoken(first, voice), silence(0.35), spoken(then, voice)))
    game.shows(over=False)


@pytest.mark.parametrize("voice", ["rms", "slt", "awb"])
def test_a_report_that_is_put_right_after_a_breath_costs_its_first_name_nothing(table, voice):
    game = table("4H", players="Ann,Michael,Rachel").play("draw")
    game.hear(in_quiet_room(spoken("Michael was last", voice), silence(0.2), spoken("no wait, Rachel", voice)))
    assert "Michael" not in game.drinks


def test_a_heckle_is_no_miss(table):
    table("9H").play('draw\ncat\n"dude" -> (ignored)')


def test_a_long_list_is_made_ready_before_the_clock_runs_and_only_once(table, tmp_path, monkeypatch):
    (tmp_path / "categories").mkdir()
    pubs = (f"{a} {b}" for a in lexicon().words[500:540] for b in lexicon().words[600:640])
    (tmp_path / "categories" / "pubs.txt").write_text("\n".join(["red lion", *pubs]))
    game = table("10H").play("draw\npubs")
    sizes, build = [], Trie.of
    monkeypatch.setattr(Trie, "of", lambda entries: sizes.append(len(listed := list(entries))) or build(listed))
    game.play('Royal Oak -> Cy?\n"red lion" -> Ann?')
    assert max(sizes) < 100
