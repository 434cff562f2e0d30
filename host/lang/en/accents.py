"""Rhymes that the American dictionary misses: those of other accents, and those that only a table can judge."""

import re
from collections.abc import Iterator

from host.lang.en.dictionary import look_up
from host.lang.en.phones import PRIMARY, VOWELS, phone_names, syllables
from host.lang.en.sounds import stressed_sounds
from host.lang.en.text import normalise

# The dictionary has one vowel for "paw", "spa" and "hot". Outside America they differ, as their spellings show.
_SPELLED = (("a[uw]|ough|al[lkt]", "AO"), ("a[lrh]", "AA"), ("o|wa|qua|wha|ach", "O"))
# Where southern England, Australia and South Africa say "ah" for the vowel of "cat": "grass", "half", "can't".
_BROAD_A = re.compile(r"AE(?= (?:F|S|TH|DH|V|N [STD]|N CH|M P)\b)")
_ACCENTS = (
    # No R but before a vowel, in England, Wales, Australia and New Zealand: door, law; beer, idea.
    ((r"(?:UH|UW|OW|AO) R(?! [AEIOU])", "AO"), (r"AA R(?! [AEIOU])", "AA"),
     (r"(IH|IY) (?:R(?! [AEIOU])|AH\b)", "IH AH"),
     (r"(?<= )ER(?! [AEIOU])", "AH"), (r"(AY|AW|EH) R(?! [AEIOU])", r"\1 AH")),
    ((r"^UH", "AH"),),  # the north of England and Ireland: book, luck
    ((r"^UH", "UW"),),  # Scotland and Ulster: good, food
    ((r"^EH(?= [NM]\b)", "IH"),),  # the American South: pen, pin
)  # fmt: skip
# A weak syllable straight after a vowel or an R is often swallowed: royal, oil; squirrel, girl; mirror, near.
_SWALLOWED = ((r"(?<=[AEIOU]\w )(?:AH|IH) |(?<= R )(?:AH|IH) ", ""), (r"(?:(?<=[AEIOU]\w)| R) ER\b", " R"))
_RARE = 2.8  # Zipf, under which the dictionary's one vowel for a word is not to be relied on
# Stressed vowels that some accent, or some poet, takes for each other.
_NEIGHBOURS = ("AA AO OW", "AA AH", "AH UH UW", "IH IY", "IH EH", "EH AE", "EH EY", "AA AE", "AH ER")


def accent_keys(text: str, sound: bytes) -> Iterator[str]:
    """For each accent, the word's ending as it is said there."""
    ending = " ".join(_ending(sound))
    vowel = next((vowel for spelling, vowel in _SPELLED if re.search(spelling, text.rpartition(" ")[2])), "AA")
    ending = re.sub(r"^AA(?! R)", vowel, ending)
    if re.search(r"\bwh?a\S*$", text):  # only America says "what" and "was" with the vowel of "cut"
        ending = re.sub(r"^AH", "O", ending)
    if re.search(r"orr|warr|quarr", text):  # "lorry" and "sorry" share the vowel of "hot" there
        ending = re.sub(r"^A[AO](?= R [AEIOU])", "O", ending)
    for n, changes in enumerate(_ACCENTS):
        for way in {ending, _BROAD_A.sub("AA", ending)} if n == 0 else {ending}:
            for pattern, said in changes:
                way = re.sub(pattern, said, way)
            yield f"{n} {way}"


def arguable(a: str, b: str) -> bool:
    """Whether a table might accept a pair that is no rhyme by the book. A plain miss shares nothing that counts."""
    from host.lang.en.lexicon import lexicon  # numpy

    a, b = normalise(a), normalise(b)
    ways = [(x, y) for x in stressed_sounds(a) for y in stressed_sounds(b)]
    last = [text.rpartition(" ")[2] for text in (a, b)]
    guessed = not all(map(look_up, last))
    doubtful = guessed or min(map(lexicon().zipf, last)) < _RARE
    return (
        not ways
        or (guessed and a[-2:] == b[-2:])
        or (doubtful and any(_ending(x)[1:] == _ending(y)[1:] != [] for x, y in ways))
        or any(_alike(*pair, a[-3:] == b[-3:]) for x, y in ways for pair in ((x, y), (y, x)))
    )


def _alike(first: bytes, second: bytes, spelled_alike: bool) -> bool:
    (x, *after_x), (y, *after_y) = _ending(first), _ending(second)
    beats_x, beats_y = (sum(phone in VOWELS for phone in after) for after in (after_x, after_y))
    near = x == y or any(x in group.split() and y in group.split() for group in _NEIGHBOURS)
    last_x, last_y = _last_syllable(first), _last_syllable(second)
    return (
        (x == y and beats_x == beats_y)  # cat, man; orange, porridge
        or (x == y and min(beats_x, beats_y) > 0)
        or (near and _slurred(first)[1:] == _slurred(second)[1:] and beats_x != beats_y)
        or (after_x == after_y and bool(after_x) and (near or spelled_alike or len(after_x) > 1))  # love, move
        or (spelled_alike and min(syllables(first), syllables(second)) > 1)  # stress moves: garage, marriage
        or (
            (x, *after_x) == ("ER", *after_y[1:]) and (y, *after_y[:1]) == ("AA", "R") and len(after_y) > 1
        )  # clerk, dark
        or last_x == last_y  # drunk, chipmunk; money, twenty
        or (near and min(beats_x, beats_y) > 0 and last_x[1:] == last_y[1:] != [])
        or (beats_x + beats_y > 0 and last_x[1:] == last_y[1:] and len(last_x) > 2)  # orange, hinge
    )


def _ending(sound: bytes) -> list[str]:
    """From the last stressed vowel on."""
    phones = phone_names(sound)
    vowels = [n for n, phone in enumerate(phones) if phone in VOWELS] or [0]
    return phones[max((n for n in vowels if sound[n] >= PRIMARY), default=vowels[-1]) :]


def _slurred(sound: bytes) -> list[str]:
    ending = " ".join(_ending(sound))
    for pattern, said in _SWALLOWED:
        ending = re.sub(pattern, said, ending)
    return ending.split()


def _last_syllable(sound: bytes) -> list[str]:
    """With no R in a weak "-er", as in England."""
    phones = phone_names(sound)
    start = max((n for n, phone in enumerate(phones) if phone in VOWELS), default=0)
    return ["AH"] if phones[start:] == ["ER"] and sound[start] < PRIMARY else phones[start:]
