"""What the table is likely to do next, so that a slow voice can have its reply ready."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from host.game import moves
from host.game.cards import RANKS
from host.game.moves import Move
from host.game.state import Phase, State
from host.lang.en.categories import Categories
from host.lang.en.lexicon import lexicon
from host.narrate.lines import Say, Speech
from host.understand import rhyming

GUESSES = 40  # at a round's answers


def likely_moves(state: State, categories: Categories) -> Iterator[Move]:
    """The likeliest first. Some may be refused."""
    task = state.task
    match state.phase:
        case Phase.DRAW:
            yield from map(moves.Draw, RANKS) if state.real_cards else [moves.Draw()]
            yield from (moves.Report("last", (name,)) for name in state.present if state.reports)
        case Phase.PLAYER:
            yield from (moves.Choose((name,)) for name in state.present)
        case Phase.YES_NO:
            yield from (moves.Reply(True), moves.Reply(False))
        case Phase.ANSWER if task and task.opening:
            category = None if task.rhyming else categories.find(task.opening.text)
            members = sorted(category.members, key=lexicon().zipf, reverse=True) if category else []
            words = rhyming.candidates(task.opening.text) if task.rhyming else members
            yield from map(moves.Answer, words[:GUESSES])
            yield from (moves.Lose("pass"), moves.Lose("time"))


def first_things_first(replies: Iterable[Speech]) -> list[str]:
    """The likeliest reply whole, and then the others' first sentences: the rest can be made while those are heard."""
    likeliest, *others = [[part.text for part in reply if isinstance(part, Say)] for reply in replies] or [[]]
    return list(dict.fromkeys([*likeliest, *(text for texts in zip_longest(*others) for text in texts if text)]))
