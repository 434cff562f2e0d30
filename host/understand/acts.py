"""What the commands do that take more than a line of the table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from msgspec.structs import replace

from host.game import moves
from host.game.book import Book, OwnRule, shipped
from host.game.moves import PENALTIES, Move, Question, Sighting
from host.game.reports import is_race, takes_confessions
from host.game.rules import RACES, roles_held
from host.game.state import ROUND, Phase
from host.lang.en.names import spoken_names
from host.lang.en.nicknames import goes_by
from host.lang.en.phrasing import PHRASES
from host.lang.en.script import piece
from host.lang.en.text import normalise

if TYPE_CHECKING:
    from host.understand.situation import Situation

LONGEST_AMOUNT = 6  # words


class Remark(NamedTuple):
    """A line to say, which changes nothing."""

    line: str


# A remark and no command, so that speech mistaken for "hold on" still gets "Did Cy answer?" before a time-out.
MAY_PAUSE = Remark("may-pause")
PUZZLED = Remark("puzzled")  # a sound, and no words
Values = tuple[str, ...]
Maker = Callable[["Situation", Values], Move | Remark | None]


def report(what: Sighting) -> Maker:
    return lambda now, names: moves.Report(what, names)


def of_several(make: Maker) -> Maker:
    """For a typed list of players, which comes last."""
    return lambda now, said: (
        make(now, (*names, *said[:-1])) if (names := now.phrasebook.slot_values("player", said[-1])) else None
    )


def choose(now: "Situation", names: Values) -> Move | None:
    task = now.state.task
    return moves.Choose(names or (task.player,)) if task and task.expects is Phase.PLAYER else None


def lost(now: "Situation", names: Values) -> Move:
    if now.state.asks(Question.BROKE_RULE):
        return moves.Report("rule", names)
    return (choose(now, names) if names else None) or moves.Report("lost", names)


def drinks(now: "Situation", names: Values) -> Move | Remark:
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
    for_a_rule = state.house_rules and state.book.options.rule_penalty and not roles_held(state, *RACES, "answered")
    return moves.Report("rule" if for_a_rule else "ruled", names)


def just_drank(now: "Situation", name: str) -> bool:
    """Whether the host has just told them to, and not everyone."""
    drank = [each for each in now.state.present if now.state.drinks[each] > now.before.drinks.get(each, 0)]
    return now.last is not None and name in drank and len(drank) < len(now.state.present)


def no_answer(now: "Situation", said: Values) -> Move | None:
    """What the host asks about or has ruled on was never said, or not by the player."""
    state, asked = now.state, now.before.task
    if question := state.question:
        if question.kind in (Question.RHYMES, Question.REPEAT) and not isinstance(question.yes, moves.Lose):
            return moves.Undo()  # of the question alone
        return moves.Reply(question.kind in (Question.FITS, Question.OVERTURN)) if state.task or state.ruling else None
    after = state.ruling.reopens if state.ruling else state.task
    if asked and after and asked.opening and len(after.answers) > len(asked.answers):
        return moves.Undo()
    return moves.Objection() if state.ruling else None


def groaned_no(now: "Situation") -> Move | None:
    """A bare "no" after an opening may be dismay. It is worth a question if the host may have misheard."""
    opening = now.last
    assert isinstance(opening, moves.Open)
    return moves.Ask(Question.SAID, opening.topic, no=moves.Undo(), default=True) if opening.heard else None


def costs(move: Move | None) -> bool:
    return isinstance(move, (*PENALTIES, moves.End, moves.NewGame)) or (
        isinstance(move, moves.Answer) and bool(move.foul)
    )


def pick(now: "Situation", names: Values) -> Move | Remark:
    """A bare name: who spoke, who is chosen, or who lost after a Four or a round that the table judged."""
    return (now.unnamed and now.unnamed(now, names)) or lost(now, names)


def reassign(now: "Situation", names: Values) -> Move:
    """With a report still due, "it was Ben" is that report."""
    unruled = now.state.asks(Question.BROKE_RULE) or (now.state.reports and not now.state.ruling)
    return lost(now, names) if unruled else moves.Reassign(names[0], turn_back=True)


def pick_stranger(now: "Situation", said: Values) -> Move | None:
    name = normalise(said[0])
    stranger = goes_by(name, now.state.names, marked=True) or spoken_names().get(name)
    return moves.Choose((stranger,)) if stranger and now.owed is Phase.PLAYER else None


def give_up(now: "Situation", said: Values) -> Move:
    return (
        moves.Statement()
        if now.owed is Phase.STATEMENT
        else moves.Skip()
        if now.owed is Phase.RULE
        else moves.Lose("pass")
    )


def host_opens(now: "Situation", said: Values) -> Move:
    if now.owed is Phase.RULE:
        return _suggestion(now)
    choices = PHRASES["words"]["rhyme_openers"] if now.owed is Phase.WORD else now.categories.titles
    return moves.Open(choices[crc32("".join(now.state.deck).encode()) % len(choices)])


def _suggestion(now: "Situation") -> Move:
    """Never one that the table has, or has just turned down."""
    state, rules = now.state, PHRASES["words"]["suggested_rules"]
    passed = {*now.tries.rejected, *(rule.text for rule in state.house_rules)}
    choices = [rule for rule in rules if rule not in passed] or rules
    offered = state.question.text if state.question else ""
    place = choices.index(offered) + 1 if offered in choices else crc32("".join(state.deck).encode())
    rule = choices[place % len(choices)]
    return moves.Ask(Question.SAID, rule, yes=moves.MakeRule(rule))


def cancel_rule(now: "Situation", said: Values) -> Move:
    return moves.CancelRule(int(said[0]))


def poured_freely(now: "Situation", said: Values) -> Move | None:
    return moves.Poured(said[0]) if len(said[0].split()) <= LONGEST_AMOUNT else None


def end_game(now: "Situation", said: Values) -> Move | Remark:
    return Remark("game-over") if now.state.over else moves.Ask(Question.END_GAME, yes=moves.End())


def group(now: "Situation", said: Values) -> Move:
    return moves.Group(said[:-1], "guys" if said[-1] == "guys" else "girls")


def use_book(now: "Situation", said: Values) -> Move | Remark:
    return _change(now, replace(shipped(said[0]), groups=now.state.book.groups))


def set_card(now: "Situation", said: tuple[str | OwnRule, ...]) -> Move | Remark:
    return _change(now, now.state.book.with_card(str(said[0]), *dict.fromkeys(said[1:])))


def fill_card(now: "Situation", said: Values) -> Move | Remark | None:
    rules = now.phrasebook.slot_values("rule", said[1])
    return set_card(now, (said[0], *rules)) if rules or now.owed is Phase.RULE else None


def set_option(now: "Situation", said: Values) -> Move | Remark:
    option, book = PHRASES["options"][int(said[0])], now.state.book
    cards = {rank: tuple(rules) for rank, rules in option.get("cards", {}).items()}
    return _change(now, replace(book, cards=book.cards | cards).with_options(**option.get("set", {})))


def guys_and_girls(now: "Situation", said: Values) -> Move | Remark:
    return _change(now, now.state.book.with_card("5", "guys").with_card("6", "girls"))


def _change(now: "Situation", book: Book) -> Move | Remark:
    """No words bring back a card that the table wrote, so none is dropped unasked."""
    if now.owed is Phase.RULE:
        return Remark("changes-a-card")
    if now.state.book.own_rules_not_in(book):
        return moves.Ask(Question.SAID, piece("a-change-of-rules"), yes=moves.UseBook(book))
    return moves.UseBook(book)
