"""Two answers that differ in their words, and may not in their sense."""

from host.lang.en.answers import answer_key, bare

# These add nothing to what goes before them: "doggy style", "Labrador breed".
_EMPTY = frozenset({"style", "position", "flavour", "flavor", "brand", "breed", "type", "thing"})


def may_be_one(a: str, b: str, least: float) -> bool:
    """`least` is the likeness of two synonyms. Phrases that share a word are alike for that reason alone."""
    from host.lang.en.meaning import likeness  # numpy

    first, second = (set(map(answer_key, bare(text).split())) for text in (a, b))
    if first & second:
        return first ^ second <= _EMPTY
    return likeness(a, b) > least
