"""Putting words together: lists, counts, ordinals and the names of cards."""

from collections.abc import Sequence

RANKS = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king",
}  # fmt: skip
SUITS = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
ORDINALS = {1: "First", 2: "Second", 3: "Third", 4: "Fourth"}


def card_name(card: str) -> str:
    return f"{RANKS[card[:-1]].title()} of {SUITS[card[-1]]}" if card[-1] in SUITS else RANKS[card].title()


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("x", "ch")) else "s")


def possessive(name: str) -> str:
    return f"{name}'s"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count or 'no'} {plural(noun)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def as_sentence(text: str) -> str:
    """A player's own words, with a capital and a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")
