"""Crude words: those of better-profanity's list that are crude in themselves."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from host.lang.en.text import normalise

# That list is for moderating chat. These are everyday words, answers or names at a party.
_HARMLESS = """
    arian bestial cowgirl cowgirls cow_girl cow_girls damn dink dinks doofus dopey drunk dummy enlargement erect facial
    fat flange foobar fubar gae gai gay gaylord god guido hell hemp homey hooch hookah hootch hump jerk jerked kill len
    loin loins lust maxi murder naked napalm nappy niggle nimrod ninny nude omg opiate opium oral orally organ ovary
    paddy pastie pasty pawn pollock pot potty prig prude punky racy revue rum rump sandbar screw screwed seaman seamen
    slope sniper snuff souse soused steamy strip stroke stupid thrust thug tinkle toots ugly undies unwed uterus uzi
    valium virgin vixen vodka vulgar wad wang wedgie weed weirdo whiz willy womb woody yury
"""
# Crude names for cards that the list lacks.
_ALSO = ("hoes", "hos", "slag", "slags", "sluts", "skanks", "bollocks", "tranny", "spastic")
_LONGEST_PHRASE = 3
_DISGUISES = str.maketrans("013457@$", "oieastas")


@cache
def crude_words() -> frozenset[str]:
    """Normalised words and short phrases that the host must not say on a guess."""
    # Importing the package would build its own matcher, for nothing: only its list is wanted.
    package = find_spec("better_profanity")
    assert package is not None and package.origin is not None
    lines = Path(package.origin).with_name("profanity_wordlist.txt").read_text(encoding="utf-8").splitlines()
    harmless = {word.replace("_", " ") for word in _HARMLESS.split()}
    words = {normalise(line) for line in lines if not set(line) & set("0123456789!+*")} - harmless
    plurals = {word + "s" for word in words if len(word) > 3 and not word.endswith("s")}
    return frozenset({*words, *plurals, *_ALSO})


def is_crude(text: str) -> bool:
    """Whether a title holds a crude word, plain or with digits for letters. Parts of words do not count."""
    for spelling in (text, text.translate(_DISGUISES)):
        words = [word.removesuffix("'s") for word in normalise(spelling).split()]
        for length in range(1, _LONGEST_PHRASE + 1):
            if any(" ".join(words[n : n + length]) in crude_words() for n in range(len(words))):
                return True
    return False
