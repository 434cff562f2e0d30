"""Which words a Rhyme round expects, and which command words count as answers in a round."""

from functools import lru_cache

from host.game.state import Task
from host.talk.situation import Situation
from host.words.lexicon import lexicon
from host.words.phones import PRIMARY, SECONDARY, VOWELS, encode, phone_names, unstressed
from host.words.rhyme import family, rhymes
from host.words.sounds import pronounce, respell, stressed_sounds

# In Categories any other lone word may be an answer, unless the host has the category's list to go by.
ALWAYS_COMMANDS = frozenset({"pass", "challenge", "objection", "undo", "skip", "pause"})
MOST_CANDIDATES = 150  # the commonest rhymes. The rest are still heard, as any English word is
ONSETS = (
    "B,CH,D,F,G,HH,JH,K,L,M,N,P,R,S,SH,T,TH,V,W,Y,Z,B L,B R,D R,F L,F R,G L,G R,K L,K R,K W,P L,P R,S K,S L,S M,S N,"
    "S P,S T,S W,T R,T W,SH R,TH R,S K R,S P L,S P R,S T R"
)


def is_answer_not_command(sentence: str, now: Situation) -> bool:
    """For a command's own words, said while an answer is owed."""
    task, question = now.state.task, now.state.question
    if now.owed != "answer" or question or not task or not task.opening or now.names_who_spoke(sentence):
        return False
    if task.rule == "rhyme":  # a near rhyme is too weak a reason to doubt "pause" or "pass"
        return " " not in sentence and rhymes(sentence, task.opening.text, True)
    if sentence in ALWAYS_COMMANDS or sentence == "no" or (sentence == "stop" and now.talking):
        return False
    category = now.categories.find(task.opening.text)
    return sentence in category.members if category else " " not in sentence


@lru_cache(maxsize=8)
def candidates(topic: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*family(topic, True)[:MOST_CANDIDATES], *inventions(topic)]))


@lru_cache(maxsize=8)
def inventions(topic: str) -> dict[str, bytes]:
    """Rhymes that no dictionary holds, such as "blat" for "cat", each with its sound."""
    known = {sound for word in family(topic, True)[:MOST_CANDIDATES] for sound in pronounce(word)}
    found = {}
    for sound in stressed_sounds(topic)[:1]:
        stress = max((n for n, phone in enumerate(sound) if PRIMARY <= phone < SECONDARY), default=0)
        for onset in ONSETS.split(","):
            made = unstressed(encode(onset) + sound[stress:])
            spelling = respell(made).replace("-", "")
            if made not in known and not lexicon().zipf(spelling):
                found[spelling] = made
    return found


def ends_in_rhyme(sound: bytes, topic: str) -> bool:
    """Whether these phones end as the topic does, from its last vowel on."""
    for way in pronounce(topic):
        vowels = [n for n, phone in enumerate(phone_names(way)) if phone in VOWELS]
        if vowels and sound.endswith(way[vowels[-1] :]):
            return True
    return False


def unlisted(task: Task, expected: tuple[str, ...]) -> tuple[str, ...]:
    """What has been said this round that the ear would not otherwise score."""
    words = {word for said in task.used for word, _ in said.may_be if word}
    return tuple(sorted({word for word in words if not lexicon().zipf(word)} - set(expected)))
