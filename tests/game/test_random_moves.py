"""Random moves on random books."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from host.game import moves as m
from host.game.book import OwnRule, shipped
from host.game.cards import DECK, RANKS, shuffled
from host.game.game import NOT_UNDONE, Game
from host.game.play import Refusal
from host.game.rules import RULES
from host.game.state import Setup
from host.game.view import view

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve")
SIGHTINGS = ("last", "thumb", "floor", "heaven", "answered", "rule", "ring", "has", "lost", "toilet")


def random_book(random):
    rules = [*RULES, *(OwnRule("Own", drinks=who) for who in ("everyone", "drawer", "chosen", "left", "right"))]
    book = shipped(random.choice(["official", "classic"]))
    for rank in random.sample(list(RANKS), random.randrange(14)):
        book = book.with_card(rank, *random.sample(rules, random.choice([1, 1, 2, 3])))
    return book.with_options(
        rule_penalty=random.randrange(3),
        split_cup=random.random() < 0.5,
        centre=random.choice(["cup", "cup", "can"]),
        ends=random.choice(["fourth-king", "last-card"]),
        mates=random.choice(["latest", "chain"]),
        mutual_mates=random.random() < 0.5,
    )


def random_move(random):
    name, other = random.choices(NAMES, k=2)
    if random.random() < 0.01:
        return m.UseBook(random_book(random))
    rare = [
        m.Leave(name), m.Away(name), m.Pause(), m.Invite(name), m.Referee(random.random() < 0.7), m.Water(name),
        m.Group((name,), "guys"), m.UseCards(random.random() < 0.3), m.Split(name),
        m.Ask(m.Question.END_GAME, yes=m.End()), m.Report("can", (name,)), m.AmendRule(1, "no elbows"),
    ]  # fmt: skip
    common = [
        *[m.Draw()] * 4, m.Draw(random.choice([*DECK, *RANKS])), m.Choose((name,)), m.Choose((name, other)),
        m.Choose(()), m.Open("cat"), m.Answer("hat"), m.Answer("cat", foul="repeat", first=name), m.Lose("time"),
        m.Statement(), m.MakeRule("no names"), m.CancelRule(1), m.Report(random.choice(SIGHTINGS), (name,)),
        m.Poured("half"), m.Challenge(random.random() < 0.5), m.Objection(), m.Reassign(name), m.Skip(), m.Undo(),
        m.Resume(), m.Join(m.Player(name), random.choice([None, other])), m.Back(name), m.Reply(random.random() < 0.5),
    ]  # fmt: skip
    return random.choice(rare if random.random() < 0.1 else common)


def check(state):
    assert len(state.deck) + len(state.drawn) == 52 == len(set(state.deck)) + len(state.drawn)
    assert set(state.roles.values()) <= set(state.names)
    assert all(a != b and {a, b} <= set(state.names) for a, b in state.mates)
    assert min(state.drinks.values()) >= 0
    assert state.turn in (state.present or [""])
    assert all(task.player in state.present for task in state.tasks)
    assert view(state)["asked"] in (None, *state.present)


def play_out(game):
    for move in (m.Resume(), m.UseCards(False), *map(m.Back, NAMES), *(m.Join(m.Player(name)) for name in NAMES)):
        with suppress(Refusal):
            game.make(move)
    for _ in range(2 * 52 + 1):
        if not game.state.over:
            game.make(m.Skip() if game.state.tasks else m.Draw())


@pytest.mark.parametrize("seed", range(25))
def test_the_invariants_hold_and_every_game_can_end(seed):
    random = Random(seed)
    game = Game(Setup(random_book(random), shuffled(random), tuple(map(m.Player, NAMES[:4]))))
    for _ in range(300):
        before, story, move = game.state, list(game.story), random_move(random)
        try:
            game.make(move)
        except Refusal:
            assert game.state is before
            continue
        check(game.state)
        # A reply is undone together with its question, which the transcripts cover.
        undoable = game.state != before and not before.question and not isinstance(move, (m.Undo, *NOT_UNDONE))
        if undoable and random.random() < 0.3:
            if before.paused:
                game.make(m.Resume())
            game.make(m.Undo())
            assert (game.state, game.story) == (replace(before, paused=False), story)
            game.make(move)
    replayed = Game(game.setup)
    for move in game.moves:
        replayed.make(move)
    assert replayed.state == game.state
    play_out(game)
    assert game.state.over
