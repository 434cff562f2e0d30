"""What rhymes. Two texts do if they share a key, so one index lists a whole family and never disagrees with `rhymes`.

A word rhymes with itself and with its homophones: whether it is a repeat is another question.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from host.lang.en.accents import accent_keys
from host.lang.en.phones import PRIMARY, SECONDARY, VOWELS, encode, phone_names, unstressed
from host.lang.en.sounds import pronounce, respell, stressed_sounds
from host.lang.en.text import normalise

# Consonants that can stand for each other at the end of a near rhyme. Wider groups would spare more players, and
# let through more words that the table hears as misses.
_MANNERS = {
    **dict.fromkeys(("P", "T", "K", "B", "D", "G"), ("stop",)),
    **dict.fromkeys(("F", "V", "S", "Z", "SH", "ZH"), ("hiss",)),
    **dict.fromkeys(("CH", "JH", "TH", "DH"), ("stop", "hiss")),
    **dict.fromkeys(("M", "N", "NG"), ("hum",)),
}
# A plural or a past tense can be added or dropped: cat, cats; time, mind.
_SUFFIXES = frozenset({"S", "Z", "T", "D", "TH"})
# Later consonants of a cluster are hardly heard.
_CONSONANTS_HEARD = 3
# Vowels that few speakers, and not the dictionary, keep apart before an R: near, here.
_BEFORE_R = {"IY": "IH", "EY": "EH", "AE": "EH", "OW": "AO", "UW": "UH"}
_BLURRED = frozenset({"AH", "IH", "EH", "UH", "ER"})
_WEAK = {
    "it": "IH0 T", "us": "AH0 S", "her": "ER0", "him": "IH0 M", "em": "AH0 M", "them": "AH0 M", "me": "M IY0",
    "you": "Y UW0,Y AH0", "ya": "Y AH0", "in": "IH0 N", "on": "AH0 N", "is": "IH0 Z", "of": "AH0 V", "to": "T AH0",
    "a": "AH0", "one": "W AH0 N", "it's": "IH0 T S", "he": "IY0", "or": "ER0", "and": "AH0 N D",
}  # fmt: skip
_OBJECTS, _MOST_HEADS = ("it", "us", "her", "em", "me"), 20
_ONSETS = (
    "B,CH,D,F,G,HH,JH,K,L,M,N,P,R,S,SH,T,TH,V,W,Y,Z,B L,B R,D R,F L,F R,G L,G R,K L,K R,K W,P L,P R,S K,S L,S M,S N,"
    "S P,S T,S W,T R,T W,SH R,TH R,S K R,S P L,S P R,S T R"
)


def rhymes(a: str, b: str, exact: bool = False) -> bool:
    """Exact: alike from the last stressed vowel on. Near: the same stressed vowel and a similar ending, or
    exact in another major accent.
    """
    return not rhyme_keys(a, exact).isdisjoint(rhyme_keys(b, exact))


def leans_back(text: str) -> bool:
    """Whether it ends in a small word that is said as part of the one before: "get us" rhymes with "lettuce"."""
    *rest, last = normalise(text).split() or [""]
    return bool(rest) and last in _WEAK


def rhymes_in_an_accent(a: str, b: str) -> bool:
    return not _accent_keys(a).isdisjoint(_accent_keys(b))


@lru_cache(maxsize=64)
def family(word: str, exact: bool = False) -> tuple[str, ...]:
    """Every word of the lexicon that `rhymes` with this one, commonest first."""
    from host.lang.en.lexicon import lexicon  # numpy

    return lexicon().with_rhyme_keys(rhyme_keys(word, exact))


def coinages(word: str) -> Iterator[tuple[str, bytes]]:
    """Each syllable that could rhyme with this word, such as "blat" for "cat", spelled and as a sound."""
    for sound in stressed_sounds(word)[:1]:
        stress = max((n for n, phone in enumerate(sound) if PRIMARY <= phone < SECONDARY), default=0)
        for onset in _ONSETS.split(","):
            made = unstressed(encode(onset) + sound[stress:])
            yield respell(made).replace("-", ""), made


def pairs(word: str) -> Iterator[tuple[str, bytes]]:
    """Two words that rhyme with this one, such as "call it" for "wallet", and their sound. The commonest come first."""
    from host.lang.en.lexicon import lexicon

    for key, small in product(sorted(rhyme_keys(word, True)), _OBJECTS):
        weak = encode(_WEAK[small].partition(",")[0])
        stem = key.removesuffix(" " + " ".join(phone_names(weak)).replace("IH", "AH"))
        heads = lexicon().with_rhyme_keys(frozenset({stem})) if stem != key else ()
        short = (each for each in heads if sum(phone in VOWELS for phone in phone_names(pronounce(each)[0])) == 1)
        for head in islice(short, _MOST_HEADS):
            yield f"{head} {small}", pronounce(head)[0] + unstressed(weak)


def ends_in_rhyme(sound: bytes, word: str) -> bool:
    """Whether these phones end as the word does, from its last vowel on."""
    for way in pronounce(word):
        vowels = [n for n, phone in enumerate(phone_names(way)) if phone in VOWELS]
        if vowels and sound.endswith(way[vowels[-1] :]):
            return True
    return False


def homophones(a: str, b: str) -> bool:
    """Whether the two can be said alike. Any word is its own homophone."""
    if normalise(a) == normalise(b):
        return True
    return not set(map(unstressed, _said_alone(a))).isdisjoint(map(unstressed, _said_alone(b)))


@lru_cache(maxsize=4096)
def rhyme_keys(text: str, exact: bool) -> frozenset[str]:
    keys = set() if exact else set(_accent_keys(text))
    for sound in _said_alone(text):
        for tail in _tails(sound):
            keys.add(" ".join(["=", *tail]))
            if not exact:
                keys.update(_near_keys(tail))
    return frozenset(keys)


@lru_cache(maxsize=1024)
def _accent_keys(text: str) -> frozenset[str]:
    return frozenset(key for sound in _said_alone(text) for key in accent_keys(normalise(text), sound))


def _said_alone(text: str) -> tuple[bytes, ...]:
    """Leaves out weak forms, by which "for" would rhyme with "her" and "are" would repeat "or"."""
    sounds = stressed_sounds(text)
    if leans_back(text):
        head, _, last = normalise(text).rpartition(" ")
        sounds += tuple(sound + encode(weak) for sound in stressed_sounds(head)[:2] for weak in _WEAK[last].split(","))
    return tuple(sound for sound in sounds if max(sound) >= PRIMARY) or sounds


def _tails(sound: bytes) -> Iterator[list[str]]:
    """The phones from the last main stress on, and from the last stress of any kind."""
    phones = phone_names(sound)
    vowels = [n for n, phone in enumerate(phones) if phone in VOWELS]
    for n in vowels:
        if phones[n + 1 : n + 2] == ["R"]:
            phones[n] = _BEFORE_R.get(phones[n], phones[n])
        elif phones[n] == "AO":  # cot, caught
            phones[n] = "AA"
    stressed = [n for n in vowels if sound[n] >= PRIMARY] or vowels
    primary = [n for n in stressed if sound[n] < SECONDARY]
    for start in {*stressed[-1:], *primary[-1:]}:
        # The dictionary spells one weak vowel two ways: rabbit, habit.
        tail = [phones[start], *("AH" if phone == "IH" else phone for phone in phones[start + 1 :])]
        yield tail
        if tail[0] in ("AY", "AW") and tail[1:2] == ["R"]:  # fire, higher
            yield [tail[0], "ER", *tail[2:]]


def _near_keys(tail: list[str]) -> Iterator[str]:
    yield " ".join(tail)
    vowels = [n for n, phone in enumerate(tail) if phone in VOWELS]
    last, ending = tail[vowels[-1]], tail[vowels[-1] + 1 :]
    # Consonants between the vowels are free (baby, crazy), but for an R, which changes the vowel before it.
    first = tail[:2] if tail[1:2] == ["R"] and ending != tail[1:] else tail[:1]
    beats = [*first, *("uh" if tail[n] in _BLURRED else tail[n] for n in vowels[1:])]
    endings = [ending]
    while len(endings[-1]) > 1 and endings[-1][-1] in _SUFFIXES:
        endings.append(endings[-1][:-1])
    for consonants in endings:
        for manners in product(*(_MANNERS.get(phone, (phone,)) for phone in consonants[:_CONSONANTS_HEARD])):
            yield " ".join(["~", *beats, *manners])
    if not ending:  # day, days, played
        yield from (" ".join([*tail, suffix]) for suffix in ("Z", "D"))
    elif len(vowels) > 1 and ending in (["Z"], ["D"]):  # baby, ladies
        yield " ".join(["~", *beats])
    if len(vowels) > 2 and last not in _BLURRED:  # verse leans on a last syllable far from the stress: me, harmony
        yield " ".join([last, *ending])


@lru_cache(maxsize=4096)
def rime(word: str) -> str:
    """Equal for words that rhyme exactly."""
    return min(rhyme_keys(word, True), default=word)
