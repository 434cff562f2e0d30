"""What the commands do that take more than a line of the table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from msgspec.structs import replace

from host.game import moves
from host.game.book import Book, OwnRule, shipped
from host.game.moves import Move, Question, Sighting
from host.game.state import Phase
from host.lang.en.names import spoken_names
from host.lang.en.phrasing import PHRASES
from host.lang.en.text import normalise

if TYPE_CHECKING:
    from host.understand.situation import Situation

LONGEST_AMOUNT = 6  # words


class Remark(NamedTuple):
    """A line to say, which changes nothing."""

    line: str


# A remark and no command, so that speech mistaken for "hold on" still gets "Did Cy answer?" before a time-out.
MAY_PAUSE = Remark("may-pause")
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


def pick(now: "Situation", names: Values) -> Move | Remark:
    """A bare name: who spoke, who is chosen, or who lost after a Four or a round that the table judged."""
    return (now.unnamed and now.unnamed(now, names)) or lost(now, names)


def reassign(now: "Situation", names: Values) -> Move:
    return moves.Report("rule", names) if now.state.asks(Question.BROKE_RULE) else moves.Reassign(names[0])


def pick_stranger(now: "Situation", said: Values) -> Move | None:
    stranger = spoken_names().get(normalise(said[0]))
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
    choices = PHRASES["words"]["rhyme_openers"] if now.owed is Phase.WORD else now.categories.titles
    return moves.Open(choices[crc32("".join(now.state.deck).encode()) % len(choices)])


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
    return Remark("changes-a-card") if now.owed is Phase.RULE else moves.UseBook(book)
