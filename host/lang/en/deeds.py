"""What a house rule, or a report of its breach, is about."""

import re
from collections.abc import Sequence

from host.lang.en.crude import crude_words
from host.lang.en.gist import PLAYER
from host.lang.en.text import normalise

# Words for one thing that is often ruled on. The first stands for them all.
_KINDS = (
    "swear swore sworn curse cuss profanity language bomb rude bloody damn hell f",
    "phone text mobile scroll instagram tiktok selfie screen",
    "name nickname surname",
    "laugh giggle smile grin chuckle teeth",
    "point finger",
    "hand handed buffalo righty lefty",
    "accent voice pirate",
    "stand stood",
    "question ask",
    "toast cheers clink",
    "drink drank drunk d",
)
_EMPTY = """
    a an the no not don't didn't doesn't can't cannot isn't never nobody one anyone everyone everybody someone you your
    you're i me my we our he his him she her they their it its that that's this is are was were be has have had do did
    does can must may should will to of on in at with for from by and or if when whenever every time just again so now
    say says said saying word words use used using rule rules broke broken break breaking forgot only allowed banned
    totally definitely oi hey ha oh mate dude up got caught saw heard
"""
_ORDER = {"one": 1, "first": 1, "two": 2, "second": 2, "three": 3, "third": 3, "four": 4, "fourth": 4}
_NUMBERED = re.compile(r"\brule (?:number )?(\w+)|\b(first|second|third|fourth|last|latest|new|previous) (?:rule|one)")
_ABOUT_A_PENALTY = re.compile(r"(?<!say )(?<!said )(?<!saying )(?<!word )\b(?:drinks?|sip)(?: up)?$")


def subjects(text: str) -> frozenset[str]:
    """Stems of the words that matter. Any player's name is "name", and any crude word "swear"."""
    named = ["name"] * (PLAYER in text.split())
    words = _ABOUT_A_PENALTY.sub("", normalise(" ".join(w for w in text.split() if w.rstrip("'s") != PLAYER))).split()
    kinds = {_stem(word): kind.split()[0] for kind in _KINDS for word in kind.split()}
    kept = (word for word in (*words, *named) if word not in _EMPTY.split())
    return frozenset("swear" if word in crude_words() else kinds.get(_stem(word), _stem(word)) for word in kept)


def numbered(words: Sequence[str], count: int) -> int:
    """The number that "rule two" or "the last rule" gives, among so many rules. Otherwise 0."""
    found = _NUMBERED.search(" ".join(words))
    number = found and (_ORDER.get(found[1], 0) if found[1] else _ORDER.get(found[2], count))
    return number if number and number <= count else 0


def _stem(word: str) -> str:
    return re.sub(r"(\w)\1$", r"\1", re.sub(r"(?<=\w{3})(?:ing|e?[ds]|e)$", "", word))
