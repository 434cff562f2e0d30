"""Whether words lean to yes or to no, by their grammar alone."""

import re

_YES = r"yes|yeah?|yep|yup|aye|ya"
_NO = r"no+|nope|nah|naw|nay"
# These hold a "no" or a "not", and refuse nothing.
_IDIOMS = re.compile(
    r"\b(?:(?:i (?:don't|can't) see )?why (?:the hell |ever )?not|no (?:problem|worries|doubt|question|objections?)"
    r"|(?:don't|wouldn't) mind|(?:didn't do any|did no)thing wrong|can't (?:argue|deny|say no)"
    r"|without a doubt|not (?:bad|half)|(?:isn't|doesn't|innit|didn't) (?:it|he|she)$)"
)
_DENIAL = re.compile(
    rf"\b(?:{_NO}|not|never|nobody|neither|nor|cannot|wrong|incorrect|as if|like hell"
    r"|\w+n't|(?:do|does|did|is|was|ca|wo|has)nt)\b"
)
_OPENING = re.compile(rf"(?:(?:oh|um|uh|well|{_YES}|{_NO})\b ?)+")
TURNING = ("yeah", "nah")  # each may be the start of the opposite reply


def leaning(said: str) -> bool | None:
    """Of a run such as "yeah nah" or "nah yeah" the last word counts. Any other denial makes it a no."""
    said = _IDIOMS.sub("yes", said)
    opening = found[0] if (found := _OPENING.match(said)) else ""
    last = re.findall(rf"\b(?:({_YES})|{_NO})\b", opening)[-1:]
    if _DENIAL.search(said[len(opening) :]):
        return False
    return bool(last[0]) if last else None
