"""The forms of a word: "drink" has "drinks", "drinking", "drank" and "drunk"."""

import re

from host.lang.en.lexicon import lexicon

_FAMILIES = """
    begin began begun, break broke broken, bring brought, buy bought, catch caught, come came, do does doing did done,
    draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feel felt, fight fought,
    find found, fly flew flown, forget forgot forgotten, get gets getting got gotten, give gave given, go goes going
    went gone, have has having had, hear heard, keep kept, know knew known, lose lost, make made, man men, pay paid,
    run ran, say said, see saw seen, sing sang sung, sit sat, sleep slept, speak spoke spoken, swear swore sworn, take
    took taken, tell told, think thought, throw threw thrown, win won, woman women, write wrote written
"""
_IRREGULAR = [family.split() for family in _FAMILIES.split(",")]
_SHORTEST_STEM = 3  # letters, or "hi" would give "his"
_FUNCTION_WORD = 6.45  # Zipf. Above this a word takes no endings, or "the" would give "thing"
_DOUBLES = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_NO_STEM = ("news", "evening", "morning", "wedding", "ceiling", "during", "seed", "feed", "weed", "wicked")


def forms(word: str) -> tuple[str, ...]:
    """The word first, and then the others that people use. A phrase has only itself."""
    stem = next((family[0] for family in _IRREGULAR if word in family), "") or _stem(word)
    irregular = next((family for family in _IRREGULAR if family[0] == stem), [])
    regular = [form for form in _endings(stem) if not (irregular and form.endswith("ed"))]
    return tuple(dict.fromkeys([word, stem, *filter(lexicon().zipf, regular), *irregular]))


def _stem(word: str) -> str:
    cuts = (word[:-cut] + end for cut in range(1, 5) for end in ("", "e", "y"))
    stems = [stem for stem in cuts if lexicon().zipf(stem) and word in _endings(stem) and word not in _NO_STEM]
    return max(stems, key=lexicon().zipf, default=word)


def _endings(stem: str) -> tuple[str, ...]:
    if len(stem) < _SHORTEST_STEM or " " in stem or lexicon().zipf(stem) > _FUNCTION_WORD:
        return ()
    if re.search("[^aeiou]y$", stem):
        return f"{stem[:-1]}ies", f"{stem[:-1]}ied", f"{stem}ing"
    plural = stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if stem.endswith("e"):
        return plural, f"{stem}d", f"{stem if stem.endswith('ee') else stem[:-1]}ing"
    stem += stem[-1] if _DOUBLES.fullmatch(stem) else ""
    return plural, f"{stem}ed", f"{stem}ing"
