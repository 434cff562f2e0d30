"""A speaker who changes their mind in mid-sentence: "Dee is away, no wait, Ben is"."""

import re

from host.lang.en.gist import PLAYER

# In a sentence's words, with PLAYER for each name.
_TURN = r"no|nope|wait|sorry|actually|oops|i mean|i meant|or rather|scratch that|make (?:that|it)|hang on|tell a lie"
_TURN += r"|hold on|my mistake|my bad"
_PLAIN_TURN = r"no wait|wait no|no sorry|actually no|no actually|scratch that|or rather|my mistake"
_PADDING = rf"{_TURN}|or|oh|um|uh|you know what|not {PLAYER}|it was|it's|i said|let's say"
_ANOTHER_NAME = re.compile(
    rf"(?:^| )(?:(?:or|oh) )?(?:{_TURN}) (?:(?:{_PADDING}) )*(?P<name>{PLAYER})"
    rf"(?: (?:is|was|did|has|does|instead|not {PLAYER}|sorry|i mean))*$"
)
_TURNED_TO = re.compile(
    rf"\S (?:{_TURN}) (?!way )(?:\S+ )*(?<!not )(?P<name>{PLAYER})(?:'s)?(?: (?!{PLAYER})\S+){{0,2}}$"
)
_TURNED_AWAY = rf"{PLAYER}(?:'s)? (?:\S+ ){{0,4}}(?:{_PLAIN_TURN})"
_BROKE_OFF = re.compile(rf"{_TURNED_AWAY}(?: (?!{PLAYER})\S+){{0,3}}$")
# In text as it was written. A lone "no" or "sorry" is too common to throw the words before it away.
_FRESH_START = re.compile(
    r"(?i)\b(?:no\W+wait|wait\W+no|no\W+sorry|actually\W+no|no\W+actually|i mean|scratch that|make that|or rather)\b\W*"
)
WITHDRAWN = re.compile(r"(?:no |oh )*(?:never ?mind|forget (?:it|that)|don't|not yet|ignore (?:me|that)|leave it)\b.*")


def another_name(words: tuple[str, ...]) -> tuple[int, int] | None:
    """Where the speaker turned, and the name that they put in place of the one before, if that is all they add."""
    said = " ".join(words)
    found = _ANOTHER_NAME.search(said)
    return (len(said[: found.start()].split()), len(said[: found.start("name")].split())) if found else None


def broke_off(words: tuple[str, ...]) -> bool:
    """Whether the speaker plainly turned after the last name, and no other followed, or none that was made out."""
    return _BROKE_OFF.search(" ".join(words)) is not None


def turned_away(words: tuple[str, ...]) -> bool:
    """Whether the speaker plainly turned after a name, whatever follows."""
    return re.search(rf"{_TURNED_AWAY}\b", " ".join(words)) is not None


def turned_to(words: tuple[str, ...]) -> int | None:
    """The place of the last name, if a turn came before it and little follows. A transcript may garble all else."""
    found = _TURNED_TO.search(said := " ".join(words))
    return len(said[: found.start("name")].split()) if found else None


def fresh_start(text: str) -> tuple[str, str]:
    """What was abandoned, and what was said after it. Nothing, if the speaker never turned."""
    turns = list(_FRESH_START.finditer(text))
    return (text[: turns[-1].start()], text[turns[-1].end() :]) if turns else ("", "")
