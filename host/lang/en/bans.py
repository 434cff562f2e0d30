"""Which words a Jack rule forbids. A rule that holds only for some people, or only sometimes, is left to the table."""

import re
from functools import lru_cache
from typing import NamedTuple

from host.lang.en.inflections import forms
from host.lang.en.text import normalise

LONGEST_PHRASE, MOST_WORDS = 4, 12
# Only what any table would call swearing, and is unlike a harmless word.
SWEAR_WORDS = (
    "fuck", "fucks", "fucked", "fucking", "fucker", "motherfucker", "shit", "shitty", "bullshit", "bitch", "bitches",
    "asshole", "arsehole", "bastard", "cunt", "dickhead", "wanker", "twat", "bollocks", "goddamn", "dammit", "damn",
    "piss", "pissed",
)  # fmt: skip
_NICKNAMES = {
    r"(?:three )?d(?:'?s| words?)": ("drink",),
    r"f (?:words?|bombs?)": ("fuck",),
    r"s word": ("shit",),
    r"c word": ("cunt",),
}

# All of these are for normalised text, in which a lone "," stands for each comma.
_LEAD = r"(?:(?:from now on|for the rest of the (?:game|night)|okay|ok|so|um|uh|right|absolutely|there's|there is|,) )*"
_ANYONE = r"(?:you|we|they|people|players|(?:any|some|every) ?(?:one|body)|you all|you guys)"
_MAY = r"(?:can|may|shall|should|gets to|(?:is|'s) (?:allowed|permitted) to)"
_MAY_NOT = (
    r"(?:can'?t|cannot|mustn't|shouldn't|(?:can|may|must|shall|should) (?:not|never|no longer)|don'?t|do not|never"
    r"|(?:(?:are|is|'re) not|aren't|isn't|not) (?:allowed|permitted) to"
    r"|(?:are|is|'re) (?:banned|forbidden) (?:from|to))"
)
_FORBIDS = (
    rf"(?:(?:no ?(?:body|one)|none of (?:you|us))(?: ?{_MAY}| can'?t)?|(?:{_ANYONE} ?)?{_MAY_NOT}|no(?: more)?|stop"
    r"|ban(?: on)?|i(?:'m)? ban(?:ning)?|it(?:'s| is) (?:illegal|forbidden) to)(?: ever)?"
)
_WHOEVER = (
    rf"(?:(?:if|when|whenever|(?:every|any|each) ?time) {_ANYONE}|whoever"
    r"|(?:(?:any|every) ?(?:one|body)|(?:the )?(?:first|next) (?:one|person)) (?:who|that|to|caught))"
)
_PAYS = (
    r"(?:then )?(?:(?:you|they)(?:'ll| will)? )?(?:(?:ha(?:ve|s) to|must|gotta) )?(?:drinks?|sips?|takes? .+)(?: \w+)?"
)
_BANNED = r"(?:is|are) (?:now )?(?:an? )?(?:banned|forbidden|illegal|outlawed|off limits|not allowed|taboo)(?: words?)?"
_TAIL = (
    r"(?<! or)(?<! and)"  # "sorry or please"
    rf"(?: ,)?(?: (?:any ?more|ever|again|at all|allowed|please|out loud|tonight|from now on|at the table|of any kind"
    rf"|for the rest of (?:the|this) (?:game|night)|or else|(?:, )?(?:or|otherwise) (?=you|they|take){_PAYS}"
    rf"|(?:, )?(?:and )?if you do(?: ,)? {_PAYS}))*"
)
_RULES = tuple(
    re.compile(f"{_LEAD}{pattern}{_TAIL}")
    for pattern in (
        rf"{_FORBIDS} (?P<what>.+?)",
        rf"{_WHOEVER} (?P<what>.+?)(?: ,)? {_PAYS}",
        rf"(?:you )?(?:drink|take a (?:drink|sip)) {_WHOEVER} (?P<what>.+?)",
        rf"(?P<what>.+?) {_BANNED}",
        r"(?P<what>say .+?)(?: ,)? and you drink",
        rf"(?:{_ANYONE} )?(?:(?:must|ha(?:ve|s) to) )?say .+ (?:instead of|in place of) (?:saying )?(?P<words>.+?)",
        r"instead of (?:saying )?(?P<words>.+?)(?: ,)? (?:you |we )?(?:(?:must|have to) )?say .+",
    )
)
_SAY = r"(?:say(?:s|ing)?|mention(?:s|ing)?|utter(?:s|ing)?)"
_USE = r"(?:us(?:e|es|ing)(?: of)?|drop(?:s|ping)?)"
_SAYING = re.compile(rf"(?:(?:{_SAY}|{_USE}) )?(?:the |any of the |these )(?:word|phrase)s?(?: ,)? (.+)|{_SAY} (.+)")
_A_BREATH = re.compile(rf"(\b{_SAY}|^no ?(?:body|one)|^no(?= , \w+ing\b)) ,")  # which a transcript marks with a comma
_VERB = rf"(?:(?:{_SAY}|{_USE}) )?(?:(?:the|an?|any) )?"
_SWEARING = re.compile(
    rf"{_VERB}(?:(?:swear|curse?|cuss)(?:s|es|ing)?(?: words?)?|profanit(?:y|ies)"
    r"|(?:bad|foul|rude|dirty|naughty) (?:words?|language))"
)
_NAMES = re.compile(
    rf"(?:{_VERB}|(?:call|address|refer)(?:s|es|ing|ring)? (?:to )?(?:\w+ ){{1,2}}by )"
    r"(?:(?:\w+ ?(?:one|body)|people|players?|each other|person)(?: else)?(?:'?s)? |their |his or her )?"
    r"(?:(?:first|real|given|proper|actual) )*names?"
)
_SOMEONES_NAME = re.compile(rf"{_VERB}(?:my|(.+)'s) (?:first )?name")
_SEPARATOR = re.compile(r" (?:, )?(?:or|and|nor|,)(?: no(?! (?:,|or|and|nor) )| the word)? ")
# What follows "say" is then a description, or has a condition.
_NO_WORDS = re.compile(
    r".*\b(?:anything|something|words?|numbers|colou?rs|pronouns|letters?|sentences?|questions?|names?|things)\b.*"
    r"|.+ (?:unless|except|without|when|while|before|after|until|during|if|to|on|in|with|twice|more)\b.*"
    r"|.+ every ?(?:one|body)|(?:any|what|how|who|where|that|the same) .+"
)


class Ban(NamedTuple):
    words: tuple[str, ...] = ()  # as the rule gives them
    names: bool = False  # of all the players
    swearing: bool = False


@lru_cache(maxsize=64)
def ban_in(rule: str, maker: str = "") -> Ban | None:
    bans = [ban for sentence in re.split(r"[.;!?]\s", rule) if (ban := _in_sentence(sentence, normalise(maker)))]
    return _together(bans)


def _in_sentence(sentence: str, maker: str) -> Ban | None:
    text = " , ".join(filter(None, map(normalise, re.split(r"[,:/]", sentence))))
    text = _A_BREATH.sub(r"\1", text)
    quoted = tuple(map(normalise, re.findall(r"(?:^|\W)[\"'\u201c\u2018](.+?)[\"'\u201d\u2019](?!\w)", sentence)))
    if re.fullmatch(rf"{_LEAD}(?:only (?:use )?(?:nick|sur|last )names|(?:nick|sur|last )names only)", text):
        return Ban(names=True)
    for found in filter(None, (pattern.fullmatch(text) for pattern in _RULES)):
        parts = found.groupdict()
        if ban := _of(parts.get("what") or f"say {parts['words']}", quoted, maker):
            return ban
    return None


def _of(what: str, quoted: tuple[str, ...], maker: str) -> Ban | None:
    """What is forbidden is a list, such as "swearing, pointing or saying yes or no"."""
    bans, saying = [], False
    for part in _SEPARATOR.split(what):
        nicknames = (words for name, words in _NICKNAMES.items() if re.fullmatch(_VERB + name, part))
        if _SWEARING.fullmatch(part) or _NAMES.fullmatch(part):
            bans.append(Ban(names=bool(_NAMES.fullmatch(part)), swearing=bool(_SWEARING.fullmatch(part))))
        elif someone := _SOMEONES_NAME.fullmatch(part):
            bans.append(Ban((someone[1] or maker,)))
        elif words := next(nicknames, ()):
            bans.append(Ban(words))
        elif (said := _SAYING.fullmatch(part)) or part in quoted or (saying and not part.split()[0].endswith("ing")):
            saying, phrase = True, (said[1] or said[2]) if said else part
            if phrase not in quoted and _NO_WORDS.fullmatch(phrase):
                return None
            bans.append(Ban(_listed(phrase, several=" words " in part)))
    return _together(bans)


def _listed(phrase: str, several: bool) -> tuple[str, ...]:
    """A transcript may lack the commas of "drink, drank or drunk"."""
    words = phrase.split()
    if several or set(words) <= {*forms(words[0])} or set(words) <= {"yes", "no", "yeah", "nope", "maybe"}:
        return tuple(words)
    return (phrase,) if len(words) <= LONGEST_PHRASE else ()


def _together(bans: list[Ban]) -> Ban | None:
    words = tuple(dict.fromkeys(word for ban in bans for word in ban.words if word))[:MOST_WORDS]
    ban = Ban(words, any(ban.names for ban in bans), any(ban.swearing for ban in bans))
    return ban if any(ban) else None
