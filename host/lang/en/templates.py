"""Expands "(i pick|it's) {player} [please]" into every sentence that it stands for."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

# For each slot: its values, and the ways to say each.
Slots = Mapping[str, Mapping[str, list[str]]]

_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_SLOT = re.compile(r"\{([^}]+)\}")


def wordings(template: str) -> list[str]:
    """Every choice made, with the slots still in place."""
    group = _INNERMOST.search(template)
    if group is None:
        return [" ".join(template.split())]
    choices = group[1].split("|") if group[1] is not None else ["", *group[2].split("|")]
    before, after = template[: group.start()], template[group.end() :]
    return list(dict.fromkeys(wording for choice in choices for wording in wordings(before + choice + after)))


def sentences(template: str, slots: Slots) -> Iterator[tuple[str, tuple[str, ...], float]]:
    """Each sentence, the values in its slots, and its share of the template."""
    forms = wordings(template)
    for form in forms:
        names = _SLOT.findall(form)
        pattern = _SLOT.sub("{}", form)
        fillings = [[(value, said) for value, ways in slots[name].items() for said in ways] for name in names]
        combinations = list(product(*fillings))
        for filling in combinations:
            values, words = tuple(value for value, _ in filling), (said for _, said in filling)
            yield pattern.format(*words), values, 1 / len(forms) / len(combinations)
