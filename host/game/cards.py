"""The 52 cards, written as rank and suit: 9H, 10S, KD."""

from collections.abc import Sequence
from random import Random

from host.errors import Problem
from host.lang.en.grammar import RANKS, SUITS, card_name

__all__ = ["DECK", "RANKS", "SUITS", "card_name", "rank_of", "shuffled"]

DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)


def rank_of(card: str) -> str:
    """A real card may have been named without its suit, so this takes "7" as well as "7H"."""
    return card.rstrip("".join(SUITS))


def shuffled(random: Random, on_top: Sequence[str] = ()) -> tuple[str, ...]:
    top: list[str] = []
    for written in on_top:
        card = written.strip().upper()
        if card not in DECK:
            raise Problem(f'"{written.strip()}" is not a card: write its rank and suit, as in 9H, 10S or KD.')
        if card in top:
            raise Problem(f"{card} is in the deck twice: name each card once.")
        top.append(card)
    rest = [card for card in DECK if card not in top]
    random.shuffle(rest)
    return (*top, *rest)
