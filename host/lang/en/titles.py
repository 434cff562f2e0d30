"""Categories whose answers may read like table talk: "You've Got Mail" in films, "damn" in swear words."""

import re

from host.lang.en.text import normalise

_SAYINGS = r"""word|swear|curse|insult|phrase|catchphrase|saying|quote|line|excuse|greeting|slang|say|shout
    |exclamation|slogan|lyric"""
_TITLES = r"""film|movie|flick|rom\ ?com|song|hit|track|single|tune|anthem|carol|album|band|group|show|series|sitcom
    |soap|programme|tv|netflix|musical|plays|book|novel|game|title|podcast|episode|rhymes|comed(?:y|ie)
    |thriller|cartoon|magazine|perfume"""
_NAMES = r"""name|people|person|celebrit(?:y|ie)|celeb|star|character|king|queen|royal|president|minister|politician
    |leader|player|athlete|golfer|boxer|driver|footballer|quarterback|actor|actresse|singer|rapper|musician|composer
    |artist|painter|writer|author|poet|scientist|physicist|inventor|philosopher|comedian|director|chef|presenter
    |hero(?:e)?|villain|princesse|saint|apostle|beatle|kardashian|friend|teacher"""
_SMALL = frozenset({"a", "an", "the", "and", "or", "of", "in", "on", "to", "for", "at", "by", "with", "from", "as"})


def is_of_sayings(topic: str) -> bool:
    return re.search(rf"(?x)\b(?:{_SAYINGS})s?\b", normalise(topic)) is not None


def is_of_titles(topic: str) -> bool:
    return re.search(rf"(?x)\b(?:{_TITLES}|{_SAYINGS})s?\b", normalise(topic)) is not None


def is_of_names(topic: str) -> bool:
    return re.search(rf"(?x)\b(?:{_NAMES})s?\b", normalise(topic)) is not None


def in_title_case(text: str) -> bool:
    """Whether its writer marked it as a title. A sentence has its first word and "I" in capitals anyway."""
    words = [word for word in text.split() if word[0].isalpha()]
    telling = [word for word in words[1:] if word.lower() not in _SMALL and not re.match(r"I\b", word)]
    return bool(telling) and not text.isupper() and all(word[0].isupper() for word in (words[0], *telling))


def is_capitalised(text: str) -> bool:
    """One word, written as a name is."""
    return re.fullmatch(r"[A-Z][a-z']+!?", text.strip()) is not None
