"""The move that a command makes, whether it was spoken or typed."""

import re
from zlib import crc32

from msgspec.structs import replace

from host.game import moves
from host.game.book import Book, shipped
from host.game.cards import RANKS, card_name
from host.game.moves import Move, Sighting
from host.talk.lines import listed
from host.talk.phrasebook import PHRASES, Intent
from host.talk.situation import Act, Remark, Situation
from host.talk.templates import wordings
from host.words.evidence import ANYTHING

PLAIN: dict[str, Move] = {
    "draw": moves.Draw(),
    "nobody": moves.Choose(()),
    "statement": moves.Statement(),
    "challenge": moves.Challenge(),
    "dispute": moves.Challenge(),
    "that-repeats": moves.Challenge(repeat=True),
    "objection": moves.Objection(),
    "undo": moves.Undo(),
    "skip": moves.Skip(),
    "pause": moves.Pause(),
    "resume": moves.Resume(),
    "invite": moves.Invite(),
    "done": moves.Start(),
    "real-cards": moves.UseCards(real=True),
    "ours": moves.UseCards(real=True),
    "host-cards": moves.UseCards(real=False),
    "yours": moves.UseCards(real=False),
}
REPORTS: dict[str, Sighting] = {
    "last": "last", "thumb": "thumb", "floor": "floor", "heaven": "heaven", "answered": "answered", "lost": "lost",
    "broke-rule": "rule", "broke-ring": "ring", "opened-can": "can", "has": "has", "both-have": "has",
    "toilet": "toilet", "both-broke-rule": "rule",
}  # fmt: skip
OWNING_UP: dict[str, Sighting] = {"i-broke-rule": "rule", "i-was-last": "last"}
# These cost someone a drink, or are as hard to put right.
PENALTIES = (moves.Choose, moves.Report, moves.Lose, moves.Reassign, moves.Leave, moves.UseBook, moves.Undo)
# A remark and no command, so that speech mistaken for "hold on" still gets "Did Cy answer?" before a time-out.
MAY_PAUSE = Remark("may-pause")
# Commands that answer an open question, by its kind.
REPLIES = {
    ("too-few", "end-game"): True, ("too-few", "wait"): False, ("end-game", "end-game"): True,
    ("new-game", "new-game"): True, ("resume", "resume"): True, ("resume", "new-game"): False,
    ("cards", "ours"): True, ("cards", "real-cards"): True, ("cards", "yours"): False, ("cards", "host-cards"): False,
}  # fmt: skip


def act_on(intent: Intent, now: Situation) -> Act:
    """The intent itself comes back if it asks for no move."""
    name, values = intent
    state, task, question = now.state, now.state.task, now.state.question
    if question and (name in ("yes", "no") or (question.kind, name) in REPLIES):
        return moves.Reply(REPLIES.get((question.kind, name), name == "yes"))
    if now.unnamed and name == "pick":
        return moves.Report(now.unnamed, values)
    if task and task.expects == "player" and name in ("pick", "pick-two", "pick-self", "lost"):
        return moves.Choose(values or (task.player,))
    if name in PLAIN:
        return PLAIN[name]
    if name in REPORTS:
        return moves.Report(REPORTS[name], values)
    if book := _book_after(intent, state.book):
        return Remark("changes-a-card") if now.owed == "rule" else moves.UseBook(book)
    match name:
        case "real-card":
            return moves.Draw(values[0])
        case "pick":  # a bare name, after a Four or a round that the table judged
            return moves.Report("lost", values)
        case "denial":
            return None
        case "hold":
            return MAY_PAUSE
        case "broke-numbered-rule":
            return moves.Report("rule", values[:1])
        case "poured":
            return moves.Poured(values[-1], *values[:-1])
        case "pass":
            if now.owed == "statement":
                return moves.Statement()
            return moves.Skip() if now.owed == "rule" else moves.Lose("pass")
        case "you-pick":
            choices = PHRASES["words"]["rhyme_openers"] if now.owed == "word" else now.categories.titles
            return moves.Open(choices[crc32("".join(state.deck).encode()) % len(choices)])
        case "reassign":
            return moves.Reassign(values[0])
        case "cancel-rule":
            return moves.CancelRule(int(values[0]))
        case "new-game":
            return moves.Ask("new-game", yes=moves.NewGame())
        case "end-game":
            return Remark("game-over") if state.over else moves.Ask("end-game", yes=moves.End())
        case "leave":
            return moves.Leave(values[0])
        case "away":
            return moves.Away(values[0])
        case "back":
            return moves.Back(values[0])
        case "water":
            return moves.Water(values[0])
        case "group":
            return moves.Group(values[:-1], "guys" if values[-1] == "guys" else "girls")
    return intent


def in_words(act: Act, draw_word: str) -> str:
    """An act as the transcript shows it: the usual way to say it."""
    match act:
        case moves.Ask(kind="new-game" | "end-game"):
            return _usually(act.kind)
        case None | Remark() | moves.Ask():
            return ""
        case Intent(name, values):
            return _usually(name, *(RANKS.get(value, value) for value in values))
        case moves.Draw(card=card):
            return card_name(card).lower() if card else draw_word
        case moves.Answer(text=text) | moves.Open(topic=text) | moves.MakeRule(text=text):
            return text
        case moves.Reply(yes=yes):
            return "yes" if yes else "no"
        case moves.Choose(players=players):
            return listed(players) or "nobody"
        case moves.Report(what=what, players=players):
            return _usually(next(name for name in REPORTS if REPORTS[name] == what), listed(players))
        case moves.Join(player=player):
            return player.name
        case moves.Seat(players=players):
            return listed([player.name for player in players])
        case moves.Leave(player) | moves.Water(player) | moves.Reassign(player):
            return _usually(type(act).__name__.lower(), player)
        case moves.Away(player) | moves.Back(player):
            return _usually(type(act).__name__.lower(), f"{player}'s")
        case moves.Group(players, group):
            return _usually("group", listed(players), group)
        case moves.CancelRule(number):
            return _usually("cancel-rule", str(number))
        case moves.Poured(amount):
            return _usually("poured", amount)
        case moves.Lose():
            return _usually("pass")
        case moves.UseBook():
            return "(a change of rules)"
    return next((_usually(name) for name, move in PLAIN.items() if move == act), "")


def _usually(intent: str, *values: str) -> str:
    """The intent's first wording, with these in its slots."""
    left = iter(values)
    wording = wordings(PHRASES["intents"][intent][0])[0].replace(ANYTHING, "...")
    return re.sub(r"\{.+?\}", lambda _: next(left), re.sub(r"\bi\b", "I", wording))


def _book_after(intent: Intent, book: Book) -> Book | None:
    match intent:
        case "book", (name,):
            return replace(shipped(name), groups=book.groups)
        case "set-card", (rank, *rules):
            return book.with_card(rank, *dict.fromkeys(rules))
        case "add-to-card", (rank, rule):
            return book.with_card(rank, *dict.fromkeys([*book.cards[rank], rule]))
        case "guys-and-girls", _:
            return book.with_card("5", "guys").with_card("6", "girls")
        case "option", (number,):
            option = PHRASES["options"][int(number)]
            cards = {rank: tuple(rules) for rank, rules in option.get("cards", {}).items()}
            return replace(book, cards=book.cards | cards).with_options(**option.get("set", {}))
    return None
