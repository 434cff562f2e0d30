"""A short game that holds every kind of move. files/ holds it as it was when each format was made."""

from random import Random

from host.game import moves as m
from host.game.book import OwnRule, shipped
from host.game.cards import shuffled
from host.game.game import Game
from host.game.moves import Player
from host.game.state import Setup

PLAYERS = (Player("Ann"), Player("Ben"), Player("Siobhán", b"\x1e\x03\x23\x01\x17", "Shivawn"))
BOOK = (
    shipped("classic")
    .with_card("3", "never-have-i-ever")
    .with_card("Q", "question-master", OwnRule("Toast", 'Say "santé".', "left"))
    .with_options(split_cup=True, ends="last-card")
)
TOP = ("2H", "8H", "JH", "JS", "JD", "3H", "QH", "4H", "KH", "KS", "KD", "KC", "10H", "7H", "9H")
MOVES = (
    m.Seat(PLAYERS), m.Join(Player("Di"), after="Ben"), m.Group(("Ben",), "guys"), m.UseBook(BOOK), m.First("Ann"),
    m.Start(),
    m.Draw(), m.Choose(("Ben",)), m.Reassign("Di", turn_back=True),
    m.Draw(), m.Choose(("Ann",)),
    m.Draw(), m.MakeRule("no pointing", "0123456789abcdef"),
    m.Draw(), m.MakeRule("no first games"), m.AmendRule(2, "no first names"),
    m.Ask("broke-rule", "Di", yes=m.Report("rule", ("Di",)), about="Ben"), m.Overlook(2),
    m.Report("rule", ("Ben",), 2), m.Report("ruled", ("Ben",)),
    m.Draw(), m.CancelRule(1),
    m.Draw(), m.Statement(), m.Report("has", ("Di",)), m.Skip(),
    m.Draw(), m.Water("Ann"), m.Nickname("Ben", "Mo"), m.Several((m.Away("Ben"), m.Back("Ben"))),
    m.Away("Ben"), m.Back("Ben"),
    m.Draw(), m.Report("last", ("Ben",)), m.Objection(),
    m.Draw(), m.Poured("half"), m.Draw(), m.Draw(), m.Draw(), m.Split("Ann"),
    m.Draw(), m.Open("pets"), m.Answer("dog"), m.Challenge(), m.Reply(True), m.Lose("time"),
    m.Invite("Ann"), m.Join(Player("Eve"), "Ann"),
    m.Pause(), m.Leave("Eve"), m.Resume(), m.Referee(False), m.Referee(True),
    m.UseCards(True), m.Draw("7H"), m.UseCards(False), m.NewGame(), m.End(), m.Undo(),
    m.Draw(), m.Open("went", (("went", 0.75), ("wet", 0.25))), m.Answer("bent"), m.Answer("bent", foul="repeat"),
    m.Undo(), m.Ask("said", "sent", yes=m.Answer("sent"), no=m.Ask("answered", no=m.Lose("time"), default=True)),
)  # fmt: skip


def unseated():
    return Game(Setup(shipped("official"), shuffled(Random(1), TOP), draw_word="hit me"))


def played(moves=MOVES):
    game = unseated()
    for move in moves:
        game.make(move)
    return game
