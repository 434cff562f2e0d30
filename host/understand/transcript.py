"""An act as the transcript shows it: the usual way to say it."""

from host.game import moves
from host.game.cards import RANKS, card_name
from host.game.moves import Question
from host.lang.en.grammar import listed, possessive
from host.lang.en.script import piece
from host.understand.acts import DOES
from host.understand.phrasebook import usually
from host.understand.reading import Act, Intent, Remark

REPORTS = {"rule": "broke-rule", "ring": "broke-ring", "can": "opened-can", "ruled": "lost"}  # the rest are as named


def in_words(act: Act, draw_word: str) -> str:
    match act:
        case moves.Ask(kind=Question.NEW_GAME | Question.END_GAME):
            return usually(act.kind)
        case None | Remark() | moves.Ask():
            return ""
        case Intent(command, values):
            return usually(command, *(RANKS.get(value, value) for value in values))
        case moves.Draw(card=card):
            return card_name(card).lower() if card else draw_word
        case moves.Answer(text=text) | moves.Open(topic=text) | moves.MakeRule(text=text):
            return text
        case moves.Reply(yes=yes):
            return usually("yes" if yes else "no")
        case moves.Choose(players=players):
            return listed(players) or usually("nobody")
        case moves.Report("last", (_, _, *_) as players):
            return usually("both-last", listed(players[:-1]), players[-1])
        case moves.Report(what=what, players=players):
            return usually(REPORTS.get(what, what), listed(players))
        case moves.Several(several):
            return listed([words for each in several if each != moves.Start() and (words := in_words(each, draw_word))])
        case moves.Nickname(player, name):
            return usually("nickname", player).replace("...", name)
        case moves.Join(player=player):
            return player.name
        case moves.Seat(players=players):
            return listed([player.name for player in players])
        case moves.Leave(value) | moves.First(value) | moves.Water(value) | moves.Reassign(value) | moves.Poured(value):
            return usually(type(act).__name__.lower(), value)
        case moves.Away(player) | moves.Back(player):
            return usually(type(act).__name__.lower(), possessive(player))
        case moves.Group(players, group):
            return usually("group", listed(players), group)
        case moves.CancelRule(number):
            return usually("cancel-rule", str(number))
        case moves.Lose():
            return usually("pass")
        case moves.UseBook():
            return piece("a-change-of-rules")
        case moves.Objection():
            return usually("objection")
        case moves.End():
            return usually("end-game")
    return next((usually(key) for key, does in DOES.items() if does == act), "")
