"""What players say: the phrasings of data/phrases.toml, and the turns of phrase that are found by pattern."""

import re
import tomllib
from typing import Any

from host.lang.en.dictionary import DATA
from host.lang.en.text import normalise

PHRASES: dict[str, Any] = tomllib.loads((DATA / "phrases.toml").read_text(encoding="utf-8"))

# In text as it was typed or transcribed.
AND = re.compile(r"(?i)[,;&]|\band\b")
CORRECTION = re.compile(r"(?i)^\W*(?:no\W+)?i (?:said|meant)\W*")
CORRECTION_LEADS = tuple((f"{no}i {verb}", 1.0) for no in ("no ", "") for verb in ("said", "meant"))
RULE_LEAD = re.compile(
    r"(?i)^(?:(?:um|uh|ok|okay|alright|all right|so)[ ,.!:]+(?![ ,.!:]|is\b|means\b))*"  # "okay is banned" is a rule
    r"(?:(?:(?:[^,.!]{1,30}[,.!] )?(?:(?:my|the)(?: new)? )?rule is(?: that)?|new rule"
    r"|let'?s (?:have|do|say)(?= no ))\W+)?"
)
EARLIER_CLAUSES = re.compile(r"^.*[,.;:!?] ")
_BECAUSE = r"because|'?cause|'?coz|'?cos"
_REASON = re.compile(rf"(?i), (?:{_BECAUSE}) .*")
# What explains the words before it, and is no part of them: "yam, with a Y", "steer, like a car".
GLOSS = re.compile(rf"(?i),\s*(?:with an? \w\W*$|(?:like|as in|the ones?|you know|since|{_BECAUSE}|if that'?s?) .*)")
# In normalised text.
STATEMENT = re.compile(r"\bn?ever\b")
QUOTING = r"(?:sa(?:y|ys|ying|id)(?: the word)?|the word)"
CATEGORY_LEAD = re.compile(r"^.*?\bcategory is ")
PLAINLY_A_CATEGORY = re.compile(
    r"(?:people|stuff|\w{3,}s) (?:that(?!')|which|who|you|to|with|in|of|from|for|i|we|my|our|your)\b"
)
OFFERED = re.compile(r"(?:is|are) (.+) (?:okay|ok|alright|allowed)|(?:does|do|would) (.+) (?:count|work|rhyme)")
DENIED = re.compile(r"(.+?)(?: isn't| is not|'s not| aren't| are not| doesn't| does not) .+")
NAME_LEAD = re.compile(rf"^(?:(?:{'|'.join([*PHRASES['name_leads'], *PHRASES['leads'], 'i am', 'im'])}) )+")
NOT_A_NEWCOMER = re.compile(r"(?:my|our|your|his|her|their|the|an?|that|this|till|until|before|and|but)\b")
SECOND_THOUGHTS = re.compile(r"\b(?:no|wait|sorry|actually|i mean|make that)\b")
INTENDED = re.compile(r"\b(?:said|meant?|it's|it was|make|change)\b")
SCOFFING = re.compile(r"\b(?:no (?:way|chance|shot)|as if|like hell) \w")  # at whatever comes next
PREDICATE = re.compile(r"(?:is|are|means|has|must)\b")
RULED_OUT = re.compile(
    r"\b(?:not|wasn't|isn't|instead of|rather than|any\w+ but|(?:don't|if you) (?:say|pick|do)"
    r"|not counting|apart from|except(?: for)?|other than|besides|ignoring)$"
)  # whatever comes next is
RULE_LIKE = re.compile(
    r"\b(?:ha(?:s|ve) to|must|(?:can't|cannot) (?!think|believe|wait)|can only|banned|whoever|whenever|every time)\b"
)
PLAINLY_A_RULE = re.compile(r"no (?!kidding$|nothing|\w+ing (?:way|idea|clue|chance))\w{2,}ing\b")  # "no swimming"
PLACE = re.compile(r"\b(?:after|next to|beside|behind|before|between)$")
LINK = re.compile(r"^(?:of|with|for|and|or) ")
WONDERING = re.compile(r"\bwhat(?:'s| is| was) (?:the|that) (?:one|name|word|thing)\b")
NOT_NAMES = re.compile(
    r"\b(?:he|she|it|they|we|you|i|who|what|if|when|(?:no|any|some|every) ?(?:one|body)|yes|no|um|uh)\b"
)


# A drink is not given for what nearly happened, or for a question about it.
HEDGED = re.compile(r"\b(?:nearly|almost|about to|might have|would(?:'ve| have)|could(?:'ve| have))\b")
ENQUIRY = re.compile(r"(?:(?:so|wait|hey|um|hang on) )*(?:did|didn't|does|has|hasn't|is|was|wasn't|am) ")
PUT_TO_OTHERS = re.compile(r"(?:do|does|have|has) (?:we|you|any\w+) ")
REFERS_BACK = re.compile(r"(?:that|this|it|so)(?: |$)")
NEGATED = re.compile(r"(?:\w+n't|(?:did|was|has|is)nt|never|(?:\w+ )?not)\b")  # of what follows a name
DISOWNING = re.compile(
    r"\b(?:not me|i (?:\w+ )?(?:was not|wasn't|did not|didn't|never(?: was| did)?)(?: even| the)*"
    r"(?: (?:last|slow\w*|answer\w*|break|broke|do|say|said)\b.*)?)$"
)  # what one has just been given a drink for
SECOND_PERSON = re.compile(r"\byou(?:rs?|rself)?\b")
NEGATOR = re.compile(r"\b(?:\w+n't|(?:do|does|did|was|has|is|are)nt|not|never|nobody|no need)\b")
ANEW = re.compile(r"\b(?:again|twice|another|second time|once more|one more|that's two)\b")
# Of a choice between players, and of what ends the wavering.
WAVERING = re.compile(r"\b(?:or|either|between|maybe|perhaps|decide|hard|tough|torn)\b")
DECIDING = re.compile(r"\b(?:go on|fine|okay|ok|alright|so|but|then|actually|no|yeah|definitely|pick|choose|with)\b")
# An answer that is talked about, and not given.
MENTIONING = re.compile(
    r"\b(?:(?:was|were) (?:\w+ )?(?:gonna|going to|about to)|(?:nearly|almost|have|could've|should've) said|"
    r"(?:stole|took|nicked) (?:mine|my))\b(?!.* (?:but|so|instead)\b)"
)
OWNING_UP = re.compile(r"(?!no )(?:\w+ ){0,2}i (?:just )?said (?:the word )?(.+)")
PAYS = re.compile(r"(?:drinks|(?:has to|must) drink|takes a (?:drink|sip))\b")
_DANGLING = re.compile(
    r"""(?:^|.*\ )(?:to|an?|the|and|or|but|of|with|in|for|from|is|are|be|if|when|who|that|then|so|um+|uh+|er+|your|their
    |my|you|they|i|ever|never|now\ on|no|not|must|should|can|cannot|\w+n't|has|have|gotta|gonna|says?|use|allowed
    |(?:no|any|some|every)\ ?(?:one|body)|rule)""",
    re.VERBOSE,
)
_CONDITION = re.compile(r"(?:^| )(?:if|when|whenever|whoever|every time|each time|(?:any|every) ?(?:one|body) who) ")
_CONSEQUENCE = re.compile(r" (?:then|must|(?:has|have|got) to|gotta|(?:you|they) (?:drink|take)|drinks|takes)\b")


def unfinished(text: str) -> bool:
    """Whether a sentence plainly has more to come: "you have to", "if anyone swears"."""
    said = normalise(text)
    return bool(_DANGLING.fullmatch(said) or (_CONDITION.search(said) and not _CONSEQUENCE.search(said)))


def fillers(kind: str) -> tuple[tuple[str, float], ...]:
    return tuple(PHRASES[kind].items())


def rule_in(text: str) -> str:
    return _REASON.sub("", RULE_LEAD.sub("", " ".join(text.split()))).rstrip(",") or text
