"""What a player's words amount to: the answer inside them, which answers are one, and what is only talk."""

import re
from functools import lru_cache

from host.lang.en.dictionary import look_up
from host.lang.en.phones import phone_names
from host.lang.en.text import normalise

_HESITATION = r"u+[hm]+|e+r+m*|h+m+|mm+|m+h+m+|a+h+"
_LEAD_IN = re.compile(
    rf"""(?:{_HESITATION}|o+h+|ok|okay|alright|all\ right|yeah|maybe|perhaps|actually|obviously
    |so|well(?!\ (?:done|played|said))
    |(?:like|right|and|then|wait)(?=\ (?:{_HESITATION}|an?|the|i|i'll|how|what|let's)\ )
    |(?:i'll|i\ will|i\ shall|i'd|i\ would|let's|let\ me|(?:i'm|i\ am)\ (?:gonna|going\ to))
        \ (?:say|go\ with|go\ for|take|pick|choose|try|do|have)
    |i\ (?:say|said(?!\ that)|pick|choose|guess|think)|i'm\ going\ (?:with|for)
    |(?:how|what)\ about|let\ me\ (?:see|think)
    |(?:my|the)\ (?:answer|word)\ is
    )\ """,
    re.VERBOSE,
)
_ARTICLES = ("a", "an", "the", "some")
_AFTERTHOUGHT = re.compile(rf" (?:{_HESITATION}|i guess|i think|i suppose|maybe|please|obviously|obvs|of course)$")
# An utterance is a few words. Stopping here keeps the work on a pasted page of "um" linear.
_MOST_FILLERS = 12
_NOTE = re.compile(r"a (?:sharp|flat|major|minor|plus)(?: major| minor)?")
# After a name: "Rocky II", "Rocky 2" and "Henry the Eighth".
_NUMBERS = {
    form: forms.split()[0]
    for forms in (
        "one i first", "two ii second", "three iii third", "four iv fourth", "five v fifth", "six vi sixth",
        "seven vii seventh", "eight viii eighth", "nine ix ninth", "ten x tenth", "eleven xi eleventh",
        "twelve xii twelfth", "thirteen xiii thirteenth", "fourteen xiv fourteenth", "fifteen xv fifteenth",
        "sixteen xvi sixteenth",
    )
    for form in forms.split()
}  # fmt: skip
_SEQUEL = re.compile(rf" (?:part |the )?({'|'.join(_NUMBERS)})(?= |$)")

_IRREGULAR = {
    "mice": "mouse", "lice": "louse", "geese": "goose", "teeth": "tooth", "feet": "foot", "children": "child",
    "people": "person", "oxen": "ox", "cacti": "cactus", "fungi": "fungus", "octopi": "octopus", "men": "man",
    "hippopotami": "hippopotamus", "larvae": "larva", "vertebrae": "vertebra", "women": "woman", "elves": "elf",
    "lives": "life", "quizzes": "quiz", "busses": "bus", "woodlice": "woodlouse", "dormice": "dormouse",
}  # fmt: skip
_IRREGULAR_ENDINGS = (
    (re.compile(r"(kni|wi)ves$"), r"\1fe"),
    (re.compile(r"(wol|cal|hal|shel|lea|loa|thie|scar|dwar|hoo)ves$"), r"\1f"),
    (re.compile(r"(fire|police|post|fisher|sales|snow|business|gentle|bar|mail|wo)men$"), r"\1man"),
)
# These sound like plurals, and without the S would be another answer.
_NOT_PLURAL = frozenset({"news", "lens", "mars", "james", "blues", "series", "species", "does", "has", "his", "was"})

_NOISE = re.compile(rf"{_HESITATION}|(?:ha|he){{2,}}h?|lol|ugh|huh|oops|whoa|yeah|okay|ok|c'mon")
_EXCLAMATION = re.compile(
    rf"""(?:(?:{_HESITATION})\ )*(?:oh+|ah+|aw+|ugh)(?:\ (?:no|wow|god|my\ god|dear|yes|wait|gosh|damn|please|man|right
    |sorry|well|crap|shit|fuck|shoot|hell|bloody\ hell|jeez|bugger|bollocks|balls))+(?:\ (?:{_HESITATION}))*""",
    re.VERBOSE,
)
# Thinking aloud, hurrying someone, or asking: never a name, a category or a rule.
_ASIDE = re.compile(
    r"""(?:yes|no|nope|what|wait|sorry|oh|hey|wow|alright|ha(?:\ ha)+|my\ god|no\ way)
    |(?:(?:wait|hey|no)\ )?
    (?:let\ me\ (?:think|see)|i\ (?:don't|dont|do\ not)\ know|i\ (?:have|got)\ no\ idea|no\ idea|i'm\ thinking
    |i\ can't\ think|come\ on|hurry\ up|(?:hang|hold)\ on|give\ me\ a\ (?:sec|second|minute|moment)|one\ sec(?:ond)?
    |any\ ?(?:word|thing)$|(?:good|nice)\ one|that's|what's|where's|who's|what\ (?:should|shall|do|can|is)
    |(?:can|could|does|did|has)\ (?:i|you|someone|somebody|anyone|anybody))(?:\ .*)?""",
    re.VERBOSE,
)
# How remarks begin, and titles seldom do.
_REMARK = re.compile(
    r"""(?:(?:no|hey|wait|well|so|but|and|yes|dude|guys|man|ha|haha|wow|sorry)\ ){0,3}
    (?:come\ on(?!\ eileen)|c'mon|hurry|hang\ on|hold\ on|shut\ up|my\ god|no\ way|(?:good|nice)\ one
    |well\ (?:done|played|said)
    |that's|that\ (?:is|was|doesn't|does|didn't|one|rhymes|counts)|this\ is(?!\ us$|\ spinal)
    |it's(?!\ a\ wonderful|\ always)
    |(?:it|he|she|they|we|you|i)\ (?:don't|doesn't|didn't|can't|cannot|do\ not|already|just|said|was|were
        |know|knew|love|hate|like|want|took|did|need|have|had|haven't|got|thought|mean|meant|forgot|should|is)
    |i'll|don't(?!\ look\ (?:up|now))|look\ at|go\ on|(?:good|bad)\ (?:luck|job|call|answer)|nice\ try|cheers\ \w+
    |turn\ (?:it|that|the\ \w+)\ (?:up|down|off|on)|who\ (?:wants|said|has|took|ordered|won|lost)
    |i'm|i've|you're|you've|he's|she's(?!\ the\ man|\ all)
    |they're|we're(?!\ the\ millers)|there's(?!\ something\ about)
    |(?:is|was|does|did|do|are|can|could|have|has|isn't|doesn't|didn't|will)
        \ (?:it|that|this|there|you|he|she|we|i|they|anyone|anybody|someone|somebody)
    |(?:what|who|where|why|how|when)(?:'s|\ (?:is|was|are|did|do|does|would|can))|whose|what\ rhymes
    |(?:give|get|pass|hand)\ (?:me|us)|pass\ the|(?:your|my|his|her)\ (?:turn|go)|let\ me|let's|thank\ you
    |(?:anyone|anybody|someone|somebody|everyone|nobody)\ (?:want|wants|got|seen|said|is|has|get|knows?)|stop\ \w+ing
    |(?:one|a|just\ a)\ (?:sec|second|minute|moment)|be\ quiet|drink\ up|too\ slow|time's\ up
    )(?:\ |$)
    |.*\ (?:already\ said|said\ that|(?:your|my|whose)\ (?:turn|go)|hurry\ up|doesn't\ (?:count|rhyme)
        |(?:is|isn't|that's)\ not|isn't|you're|have\ to|has\ to|(?:do|did|are|can|have|would|will)\ you)\b""",
    re.VERBOSE,
)
# Few titles are longer, and most sentences are.
_LONGEST_ANSWER = 8
_LONGEST_THING = 3  # words, besides those that link them
_LINKS = frozenset({"of", "the", "a", "an", "and", "in", "on", "with", "to", "for", "at", "from", "by", "as", "or"})
_OF_A_SENTENCE = re.compile(
    r"""(?:i|you|he|she|it|we|they|that|there|what|who)(?:'\w+)?|me|him|her|us|them|my|your|his|its|our|their|this|these
    |those|which|when|where|why|how|if|but|so|then|than|because|not|never|here|just|very|too|yet|already|always|again
    |(?:some|any|no|every)(?:body|one|thing)|am|is|are|was|were|be|been|do|does|did|has|have|had|would|could|should
    |shall|must|said|went|came|\w+n't""",
    re.VERBOSE,
)
# An utterance made of these alone names nothing.
_SMALL_TALK = re.compile(
    r"""i|you|he|she|it|we|they|that|this|a|the|is|was|are|am|be|not|no|yes|yeah|oh|ah|wow|hey|so|too|very|really|just
    |what|why|how|wait|sorry|please|thanks|go|on|again|now|then|there|good|nice|great|hard|easy|funny|fair|right|wrong
    |sure|okay|ok|well|dude|mate|guys|god|gosh|dear|damn|seriously|idea|clue|never|mind|enough|ha|haha|think|know""",
    re.VERBOSE,
)


def bare(text: str) -> str:
    """The answer without the fillers around it or its article. Something is always left."""
    words = _without_fillers(text).split()
    if len(words) > 1 and words[0] in _ARTICLES and not _NOTE.fullmatch(" ".join(words)):
        return _without_fillers(" ".join(words[1:]))
    return " ".join(words)


@lru_cache(maxsize=4096)
def answer_key(text: str) -> str:
    """Equal for two ways of giving one answer. It is for comparing, not for saying."""
    words = _SEQUEL.sub(lambda found: f" {_NUMBERS[found[1]]}", bare(text)).replace("'", "").split()
    return "".join("and" if word == "n" and 0 < n < len(words) - 1 else singular(word) for n, word in enumerate(words))


def sounds_like_talk(text: str) -> bool:
    """Whether this is a remark to the table, not an answer. A lone word is an answer unless it is a mere noise."""
    said = _without_fillers(text)
    words = said.split()
    if len(words) > _LONGEST_ANSWER or all(map(_NOISE.fullmatch, words)) or is_an_outburst(text):
        return True
    if len(words) > 1 and _REMARK.match(said):
        return True
    return " " in bare(text) and all(map(_SMALL_TALK.fullmatch, words))


def is_an_outburst(text: str) -> bool:
    return _EXCLAMATION.fullmatch(normalise(text)) is not None


def is_small_talk(word: str) -> bool:
    return bool(_SMALL_TALK.fullmatch(word) or word in _LINKS or word in ("me", "us", "do", "one", "out", "up", "mine"))


def names_a_thing(text: str) -> bool:
    """Whether a few words could be a noun phrase, as "lawn mower" could and "went to sea" could not.

    It is stricter than `sounds_like_talk`, for transcribed speech: a scrap of a sentence is no remark either.
    """
    words = bare(text).split()
    inside = bool(words) and words[0] not in _LINKS and words[-1] not in _LINKS
    return (
        inside
        and sum(word not in _LINKS for word in words) <= _LONGEST_THING
        and not any(map(_OF_A_SENTENCE.fullmatch, words))
    )


def is_aside(text: str) -> bool:
    """A narrower test than `sounds_like_talk`, for when a whole sentence may be what is owed."""
    said = _without_fillers(text)
    noise = all(map(_NOISE.fullmatch, said.split()))
    return noise or is_an_outburst(text) or bool(_ASIDE.fullmatch(said))


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    for ending, replacement in _IRREGULAR_ENDINGS:
        if ending.search(word):
            return ending.sub(replacement, word)
    if not _is_plural(word):
        return word
    if word.endswith("ies") and len(word) > 4:
        return _commoner(word[:-3] + "y", word[:-1])  # berries, cookies
    if re.search(r"(?:.[sxz]|[cs]h|..o)es$", word) and word != "uses":
        stems = (word[:-2], word[:-1]) if re.search(r"(?:ss|us|x|[cs]h)es$", word) else (word[:-1], word[:-2])
        return _commoner(*stems)  # foxes, horses
    return word[:-1]


def _is_plural(word: str) -> bool:
    if len(word) < 3 or not word.endswith("s") or word.endswith("ss") or word in _NOT_PLURAL:
        return False
    # A plural's S is a Z, but after a voiceless consonant. That tells "emus" and "kiwis" from "bus" and "Paris".
    if endings := [phone_names(sound)[-2:] for sound in look_up(word)]:
        return endings[0][-1] == "Z" or endings[0][0] in ("P", "T", "K", "F", "TH")
    return not word.endswith(("us", "is")) or bool(look_up(word[:-1]))


def _commoner(likelier: str, other: str) -> str:
    from host.lang.en.lexicon import lexicon  # numpy

    return max(likelier, other, key=lambda word: (lexicon().zipf(word), bool(look_up(word))))


def _without_fillers(text: str) -> str:
    text = normalise(text)
    for _ in range(_MOST_FILLERS):
        if lead_in := _LEAD_IN.match(text):
            text = text[lead_in.end() :]
        elif afterthought := _AFTERTHOUGHT.search(text):
            text = text[: afterthought.start()]
        else:
            break
    return text
