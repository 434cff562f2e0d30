"""Which Jack rule a few words are about: "swore" and "the swearing one" are both about "no swearing"."""

from collections.abc import Sequence

from host.game.state import State
from host.lang.en.deeds import numbered, subjects
from host.lang.en.meaning import likeness
from host.tuning import Plain


def rule_meant(words: Sequence[str], state: State) -> tuple[int, bool]:
    """The rule's number, or 0 if none fits, and whether the words plainly name it."""
    rules = state.house_rules
    if number := numbered(words, len(rules)):
        return number, True
    about = subjects(" ".join(words))
    fits = [
        (len(about & others) + likeness(" ".join(sorted(about)), " ".join(sorted(others))), number)
        for number, rule in enumerate(rules, 1)
        if about and (others := subjects(rule.text))
    ]
    fit, number = max(fits, default=(0, 0))
    return (number, fit > 1) if fit > Plain.SAME_SUBJECT else (0, False)
