"""The move that each command makes. One that is not here is a request, which the dialogue answers."""

from collections.abc import Callable
from zlib import crc32

from msgspec.structs import replace

from host.game import moves
from host.game.book import Book, OwnRule, shipped
from host.game.cards import RANKS
from host.game.moves import Move, Question, Sighting
from host.game.reports import is_race, takes_confessions
from host.game.rules import RACES, roles_held
from host.game.state import ROUND, Phase
from host.lang.en.commands import COMMANDS
from host.lang.en.names import spoken_names
from host.lang.en.nicknames import goes_by
from host.lang.en.phrasing import PHRASES
from host.lang.en.text import normalise
from host.understand.reading import MAY_PAUSE, Act, Intent, Remark, Values
from host.understand.situation import Situation

LONGEST_AMOUNT = 6  # words
Maker = Callable[[Situation, Values], Act]


def done(intent: Intent, now: Situation) -> Act:
    does = DOES.get(intent.command, intent)
    return does(now, intent.values) if callable(does) else does


def named(intent: Intent, names: Values) -> Intent:
    """What was said with "I" or "me", as if with these names."""
    return Intent(COMMANDS[intent.command].with_a_name, (*names, *intent.values))


def report(what: Sighting) -> Maker:
    return lambda now, names: moves.Report(what, names)


def for_each(make: Callable[[str], Move]) -> Maker:
    return lambda now, names: moves.Several(tuple(map(make, dict.fromkeys(names)))) if names[1:] else make(names[0])


def of_several(make: Maker) -> Maker:
    """For a typed list of players, which comes last."""
    return lambda now, said: (
        make(now, (*names, *said[:-1])) if (names := now.phrasebook.slot_values("player", said[-1])) else None
    )


def choose(now: Situation, names: Values) -> Move | None:
    task = now.state.task
    return moves.Choose(names or (task.player,)) if task and task.expects is Phase.PLAYER else None


def lost(now: Situation, names: Values) -> Move:
    if now.state.asks(Question.BROKE_RULE):
        return moves.Report("rule", names)
    return (choose(now, names) if names else None) or moves.Report("lost", names)


def drinks(now: Situation, names: Values) -> Move | Remark:
    """A "Ben drinks" always works: for whatever is at stake, or else as the table's own ruling."""
    state = now.state
    just_reported = is_race(state) and isinstance(now.last, moves.Report) and now.last.what in (*RACES, "lost")
    at_stake = state.reports or just_reported or (state.task and state.task.expects in (*ROUND, Phase.PLAYER))
    if not names or at_stake or state.asks(Question.BROKE_RULE):
        return lost(now, names)
    if takes_confessions(state):
        return moves.Report("has", names)
    if just_drank(now, names[0]) and not isinstance(now.last, moves.Report):
        return Remark("already-reported")
    if any(each.player == names[0] for each in now.penalties if each.ago_s):  # for that, most likely
        return moves.Report("ruled", names)
    for_a_rule = state.house_rules and state.book.options.rule_penalty and not roles_held(state, *RACES, "answered")
    return moves.Report("rule" if for_a_rule else "ruled", names)


def just_drank(now: Situation, name: str) -> bool:
    """Whether the host has just told them to, and not everyone."""
    drank = [each for each in now.state.present if now.state.drinks[each] > now.before.drinks.get(each, 0)]
    return now.last is not None and name in drank and len(drank) < len(now.state.present)


def no_answer(now: Situation, said: Values) -> Move | None:
    """What the host asks about or has ruled on was never said, or not by the player."""
    state, asked = now.state, now.before.task
    if question := state.question:
        if question.kind in (Question.RHYMES, Question.REPEAT) and not isinstance(question.yes, moves.Lose):
            return moves.Undo()  # of the question alone
        return moves.Reply(question.kind in (Question.FITS, Question.OVERTURN)) if state.task or state.ruling else None
    after = state.ruling.reopens if state.ruling else state.task
    if asked and after and asked.opening and len(after.answers) > len(asked.answers):
        return moves.Undo()
    return dispute(now)


def dispute(now: Situation) -> Move | None:
    """The host gives way on its own rulings. It saw nothing of the table's."""
    ruling = now.state.ruling
    return moves.Objection(disputed=bool(ruling.count and not ruling.reopens)) if ruling else None


def tie(now: Situation, names: Values) -> Act:
    state, ruling = now.state, now.state.ruling
    if ruling and ruling.report and not state.reports:  # one of them has had the drink
        others = [name for name in names if name != ruling.player]
        return moves.Report("ruled", (others[0],)) if len(others) == 1 else dispute(now)
    return moves.Report("last", names) if names else Remark("a-tie") if state.reports else None


def real_card(now: Situation, said: Values) -> Act:
    """At the seating it starts the game, unless it is as much a name as Jack is."""
    if now.state.started:
        return moves.Draw(said[0])
    if RANKS.get(said[0]) in spoken_names():
        return None
    return Remark("not-started") if now.state.short_handed else moves.Several((moves.Start(), moves.Draw(said[0])))


def swap(now: Situation, names: Values) -> Move | None:
    players = {player.name: player for player in now.state.players}
    other = dict(zip(names, reversed(names), strict=True))
    return moves.Seat(tuple(players[other.get(name, name)] for name in players)) if len(other) == 2 else None


def sit(now: Situation, names: Values) -> Move | None:
    mover, after = names
    players = {player.name: player for player in now.state.players}
    seats = [name for name in players if name != mover]
    if after not in seats:
        return None
    seats.insert(seats.index(after) + 1, mover)
    return moves.Seat(tuple(players[name] for name in seats))


def pick(now: Situation, names: Values) -> Act:
    """A bare name: who spoke, who is chosen, or who lost after a Four or a round that the table judged."""
    return (now.unnamed and done(named(now.unnamed, names), now)) or lost(now, names)


def reassign(now: Situation, names: Values) -> Move:
    """With a report still due, "it was Ben" is that report."""
    unruled = now.state.asks(Question.BROKE_RULE) or (now.state.reports and not now.state.ruling)
    return lost(now, names) if unruled else moves.Reassign(names[0], turn_back=True)


def pick_stranger(now: Situation, said: Values) -> Move | None:
    name = normalise(said[0])
    stranger = goes_by(name, now.state.names, marked=True) or spoken_names().get(name)
    return moves.Choose((stranger,)) if stranger and now.owed is Phase.PLAYER else None


def give_up(now: Situation, said: Values) -> Move:
    return (
        moves.Statement()
        if now.owed is Phase.STATEMENT
        else moves.Skip()
        if now.owed is Phase.RULE
        else moves.Lose("pass")
    )


def host_opens(now: Situation, said: Values) -> Move:
    if now.owed is Phase.RULE:
        return _suggestion(now)
    choices = PHRASES["words"]["rhyme_openers"] if now.owed is Phase.WORD else now.categories.titles
    return moves.Open(choices[crc32("".join(now.state.deck).encode()) % len(choices)])


def _suggestion(now: Situation) -> Move:
    """Never one that the table has, or has just turned down."""
    state, rules = now.state, PHRASES["words"]["suggested_rules"]
    passed = {*now.tries.rejected, *(rule.text for rule in state.house_rules)}
    choices = [rule for rule in rules if rule not in passed] or rules
    offered = state.question.text if state.question else ""
    place = choices.index(offered) + 1 if offered in choices else crc32("".join(state.deck).encode())
    return moves.MakeRule(choices[place % len(choices)])


def poured_freely(now: Situation, said: Values) -> Move | None:
    return moves.Poured(said[0]) if len(said[0].split()) <= LONGEST_AMOUNT else None


def group(now: Situation, said: Values) -> Move:
    return moves.Group(said[:-1], "guys" if said[-1] == "guys" else "girls")


def use_book(now: Situation, said: Values) -> Move | Remark:
    return _change(now, replace(shipped(said[0]), groups=now.state.book.groups))


def set_card(now: Situation, said: tuple[str | OwnRule, ...]) -> Move | Remark:
    return _change(now, now.state.book.with_card(str(said[0]), *dict.fromkeys(said[1:])))


def fill_card(now: Situation, said: Values) -> Move | Remark | None:
    rules = now.phrasebook.slot_values("rule", said[1])
    return set_card(now, (said[0], *rules)) if rules or now.owed is Phase.RULE else None


def set_option(now: Situation, said: Values) -> Move | Remark:
    option, book = PHRASES["options"][int(said[0])], now.state.book
    cards = {rank: tuple(rules) for rank, rules in option.get("cards", {}).items()}
    return _change(now, replace(book, cards=book.cards | cards).with_options(**option.get("set", {})))


def guys_and_girls(now: Situation, said: Values) -> Move | Remark:
    return _change(now, now.state.book.with_card("5", "guys").with_card("6", "girls"))


def _change(now: Situation, book: Book) -> Move | Remark:
    return (
        Remark("changes-a-card")
        if now.owed is Phase.RULE and book.cards != now.state.book.cards
        else moves.UseBook(book)
    )


# A command with a * gives nothing if what stands there shows that it was not meant.
DOES: dict[str, Move | Remark | Maker | None] = {
    # What a card asks for.
    "draw": moves.Draw(),
    "real-card": real_card,
    "card-too-soon": lambda now, said: moves.Draw(said[0]) if now.state.real_cards else None,
    "pick": pick,
    "pick-stranger": pick_stranger,
    "pick-two": lambda now, said: choose(now, said) or tie(now, said),
    "pick-self": choose,
    "nobody": moves.Choose(()),
    "statement": moves.Statement(),
    "you-pick": host_opens,
    "cancel-rule": lambda now, said: moves.CancelRule(int(said[0])),
    "pass": give_up,
    "skip": moves.Skip(),
    "hold": MAY_PAUSE,
    # Disputes.
    "challenge": moves.Challenge(),
    "dispute": moves.Challenge(),
    "that-repeats": moves.Challenge(repeat=True),
    "objection": moves.Objection(),
    "reassign": reassign,
    "no-answer": no_answer,
    "undo": moves.Undo(),
    # Reports.
    "lost": drinks,
    "last": report("last"),
    "both-last": tie,
    "tie": tie,
    "thumb": report("thumb"),
    "floor": report("floor"),
    "heaven": report("heaven"),
    "answered": report("answered"),
    "broke-rule": report("rule"),
    "both-broke-rule": report("rule"),
    "several-broke-rule": of_several(report("rule")),
    "broke-numbered-rule": lambda now, said: moves.Report("rule", said[:1], int(said[1])),
    "has": lambda now, said: (pick if now.state.asks(Question.BROKE_RULE) else report("has"))(now, said),
    "both-have": report("has"),
    "several-have": of_several(report("has")),
    "all-have": lambda now, said: moves.Report("has", now.state.present),
    "broke-ring": report("ring"),
    "opened-can": report("can"),
    "toilet": report("toilet"),
    "poured": lambda now, said: moves.Poured(said[-1], *said[:-1]),
    "poured-freely": poured_freely,
    "culprit": lambda now, said: moves.Report("rule", said[:1]),
    "denial": None,
    # The game as a whole.
    "pause": moves.Pause(),
    "resume": moves.Resume(),
    "new-game": moves.NewGame(),
    "end-game": lambda now, said: Remark("game-over") if now.state.over else moves.End(),
    # Seats.
    "done": moves.Start(),
    "invite": moves.Invite(),
    "leave": for_each(moves.Leave),
    "away": for_each(moves.Away),
    "back": for_each(moves.Back),
    "water": for_each(moves.Water),
    "first": lambda now, said: moves.First(said[0]),
    "swap": swap,
    "sit": sit,
    "nickname": lambda now, said: moves.Nickname(said[0], said[1].title()),
    "group": group,
    "several-in-group": of_several(group),
    # Cards and rules.
    "real-cards": moves.UseCards(real=True),
    "host-cards": moves.UseCards(real=False),
    "book": use_book,
    "set-card": set_card,
    "add-to-card": lambda now, said: set_card(now, (said[0], *now.state.book.cards[said[0]], said[1])),
    "put-on-card": lambda now, said: set_card(now, said[::-1]),
    "fill-card": fill_card,
    "guys-and-girls": guys_and_girls,
    "option": set_option,
}
