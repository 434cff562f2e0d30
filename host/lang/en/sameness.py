"""Two answers that differ in their words, and may not in their sense."""

from host.lang.en.answers import answer_key, bare
from host.lang.en.name_words import NAME_WORDS
from host.lang.en.names import spoken_names

# These add nothing to what goes before them: "doggy style", "Labrador breed".
_EMPTY = frozenset({"style", "position", "flavour", "flavor", "brand", "breed", "type", "thing"})


def may_be_one_person(a: str, b: str, of_people: bool) -> bool:
    """As "Einstein" and "Albert Einstein" may, and two whole names with one surname may not."""
    short, whole = sorted((bare(text).split() for text in (a, b)), key=len)
    a_part = len(short) < len(whole) and short in (whole[: len(short)], whole[-len(short) :])
    return a_part and (of_people or (whole[0] in spoken_names() and whole[0] not in NAME_WORDS))


def may_be_one(a: str, b: str, least: float) -> bool:
    """`least` is the likeness of two synonyms. Phrases that share a word are alike for that reason alone."""
    from host.lang.en.meaning import likeness  # numpy

    first, second = (set(map(answer_key, bare(text).split())) for text in (a, b))
    if first & second:
        return first ^ second <= _EMPTY
    return likeness(a, b) > least
