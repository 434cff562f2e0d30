"""What the host notices about the Kings, with the true odds."""

from collections.abc import Iterator

from host.game.cards import RANKS, rank_of
from host.game.rules import KINGS, rules_on
from host.game.state import State
from host.narrate.history import Observation, noticed

SHORT_ODDS = 12  # cards left
OVERDUE = 18  # cards without a King, which happens in one game in six


def king(state: State) -> Observation | None:
    """For the card on the table."""
    if not _countable(state) or rank_of(state.drawn[-1]) != "K":
        return None
    count, left = len(state.kings), len(state.deck)
    if count == KINGS:
        return noticed("king-4", player=state.drawer, odds=left and left + 1)
    if count == KINGS - 1 and left <= 2:
        return _odds(state)
    same = count == 2 and state.kings[0].player == state.drawer
    return noticed(f"king-{count}{'-same' * same}", player=state.drawer, left=left, next=state.turn)


def between_kings(state: State) -> Iterator[Observation]:
    if state.book.options.centre == "can" and len(state.kings) > 1 and any(rule.cup for rule in rules_on(state)):
        yield noticed("king-can")
    elif _countable(state) and len(state.kings) == KINGS - 1:
        yield _odds(state)
    elif _countable(state) and not state.kings and len(state.drawn) >= OVERDUE:
        yield noticed("no-king-yet", count=len(state.drawn))


def kings_ahead(state: State, cards: int) -> int:
    """Among the next few cards, as far as the host can know."""
    known = _countable(state) and not state.real_cards
    return sum(rank_of(card) == "K" for card in state.deck[:cards]) if known else 0


def _odds(state: State) -> Observation:
    left = len(state.deck)
    kind = {1: "certain", 2: "even"}.get(left, "short" if left <= SHORT_ODDS else "long")
    return noticed(f"odds-{kind}", left=left, next=state.turn)


def _countable(state: State) -> bool:
    """Whether the four Kings, and nothing else, fill the cup."""
    cups = [rank for rank in RANKS for rule in rules_on(state, rank) if rule.cup]
    drawn, to_come = (sum(rank_of(card) == "K" for card in cards) for cards in (state.drawn, state.deck))
    return cups == ["K"] and state.book.options.centre == "cup" and len(state.kings) == drawn == KINGS - to_come
