"""Text taken outright for what the game is owed: after "no, I said", from the board, or when it can be nothing else."""

from host.game import moves
from host.game.moves import Player
from host.game.state import MIN_PLAYERS, ROUND, Phase
from host.lang.en import phrasing
from host.lang.en.answers import bare, is_aside, sounds_like_talk
from host.lang.en.crude import is_crude
from host.lang.en.gist import PLAYER
from host.lang.en.names import spelled, spoken_names
from host.lang.en.phrasing import PHRASES, rule_in
from host.lang.en.rhyme import leans_back, rhymes
from host.lang.en.text import normalise
from host.lang.en.titles import in_title_case, is_of_names, is_of_sayings
from host.tuning import Plain
from host.understand import naming
from host.understand.commands import allowed, command, round_takes
from host.understand.phrasebook import as_typed, usually
from host.understand.plain.given import LONGEST_MISS, LONGEST_RHYME, takes_titles
from host.understand.plain.sentence import sentence_in
from host.understand.reading import Act, Readings, Remark, each_with, taken
from host.understand.referee import Referee
from host.understand.situation import Situation

# In words. Anything longer is a remark to the table.
LONGEST_ANSWER, LONGEST_CATEGORY = 10, 15
LONGEST_WORD, LONGEST_RULE = 45, 300  # characters


def entered(text: str, now: Situation) -> Readings:
    """From the board's box for what is owed. Nobody makes small talk there, so "Nice" is a city and "Yes" a band."""
    owed, task, said = now.awaited, now.state.task, normalise(text)
    if owed is Phase.RULE:
        return taken(moves.MakeRule(rule_in(text)))
    if owed is Phase.NAME:
        return given(text, now) or taken(naming.join(Player(text), now.state))
    if owed not in ROUND or not task:
        return given(text, now)
    if task.rhyming and not said:
        return taken(Remark("not-a-word"))
    if owed is Phase.WORD:
        return taken(moves.Open(bare(text)))
    if owed is Phase.CATEGORY:
        return taken(_category(text) or moves.Open(text.lower()))
    if not said:  # signs alone, which only the table can judge, unless they are the very same
        first = next((each.player for each in task.answers if each.text == text), "")
        return taken(moves.Answer(text, foul="repeat" if first else None, first=first))
    referee = Referee(now)
    return referee.judge(bare(text) if task.rhyming or referee.knows(bare(text)) else said)


def given(text: str, now: Situation) -> Readings:
    """The text as whatever the game is owed."""
    said = normalise(text)
    if not said or (now.awaited is not Phase.RULE and max(map(len, said.split())) > LONGEST_WORD):
        return []
    match now.awaited:
        case Phase.RULE:
            return taken(_rule(text, now))
        case Phase.NAME:
            return taken(_name(text, now))
        case Phase.STATEMENT if phrasing.STATEMENT.search(said) or _may_finish_a_statement(text, now):
            return taken(moves.Statement())
        case Phase.WORD if not _is_talk(text, now) and len(bare(text).split()) <= LONGEST_MISS:
            return taken(moves.Open(bare(text)))
        case Phase.CATEGORY:
            return taken(_category(text))
        case Phase.ANSWER:
            return answer(text, now)
    return []


def evident(text: str, now: Situation) -> Readings:
    """What needs no guessing, since a list, a rhyme or its very shape says that it is what the game is owed."""
    said, words = bare(text), PHRASES["words"]
    if now.awaited is Phase.RULE:
        long = len(text) > LONGEST_RULE or len(text.split()) > Plain.MOST_WORDS
        plain = not now.state.question and phrasing.PLAINLY_A_RULE.match(normalise(text))
        return given(text, now) if long or plain else []
    if not said or max(map(len, said.split())) > LONGEST_WORD:
        return []
    match now.awaited:
        case Phase.NAME if now.state.invited and normalise(text) in words["second_thoughts"]:
            return taken(moves.Skip())
        case Phase.NAME if isinstance(now.last, moves.Join) and said[:3] == "no " and said[3:] in spoken_names():
            return command("correct", now, as_typed(said[3:], text))
        case Phase.NAME if said in words["oneself"]:
            return taken(Remark("your-name"))
        case Phase.NAME if (
            spelled(text) or set(phrasing.NAME_LEAD.sub("", said).split()) - {"and"} <= spoken_names().keys()
        ):
            return given(text, now)
        case Phase.STATEMENT if phrasing.STATEMENT.search(said):
            return taken(moves.Statement())
        case Phase.WORD if " " not in said and said not in words["heckles"]:
            return given(text, now)
        case Phase.CATEGORY if said in now.categories.names or _is_a_spare_command(said, now):
            return given(text, now)
        case Phase.PLAYER if not now.state.table_referees and _only_a_name(text, now):
            return command("pick", now, *sentence_in(text, now).players)
        case Phase.ANSWER:
            return _evident_answer(text, now)
    return []


def _evident_answer(text: str, now: Situation) -> Readings:
    referee, said, task = Referee(now), bare(text), now.state.task
    assert task and task.opening
    lone = " " not in said
    if referee.knows(normalise(text)) or referee.knows(said) or _is_a_spare_command(said, now):
        return referee.judge(said)
    if task.rhyming and leans_back(said) and said.count(" ") == 1 and referee.rhymes(said) and not is_aside(text):
        return referee.judge(said)
    if not task.rhyming and (name := now.phrasebook.names.get(said)):  # or else they are being hurried along
        if is_of_names(task.opening.text):
            return referee.judge(said)
        return each_with(referee.judge(said), doubt="it is a player's name") if name != task.player else []
    if task.rhyming:
        sworn = bare(" ".join(word for word in normalise(text).split() if not is_crude(word)))  # an oath hides no rhyme
        if sworn and sworn != said and " " not in sworn and referee.rhymes(sworn):
            return answer(sworn, now)
        topic = task.opening.text  # no heckle is so like it, to the ear or to the eye
        like = referee.rhymes(said) or (
            said == normalise(text) and (rhymes(said, topic, False) or said[-3:] == topic[-3:])
        )
        return answer(text, now) if lone and like else []
    if lone and (is_of_sayings(task.opening.text) or (len(said) == 1 and text.isupper())):
        return referee.judge(said)
    titled = takes_titles(now) and in_title_case(text) and not sentence_in(text, now).players
    return referee.judge(normalise(text)) if titled else []


def _only_a_name(text: str, now: Situation) -> bool:
    return [part.word for part in sentence_in(text, now).parts] == [PLAYER]


def _is_a_spare_command(said: str, now: Situation) -> bool:
    return now.phrasebook.own_words.get(said) in allowed(now) and round_takes(said, now)


def answer(text: str, now: Situation) -> Readings:
    referee, said = Referee(now), bare(text)
    length, task = len(said.split()), now.state.task
    assert task
    if referee.knows(normalise(text)) or referee.knows(said):
        return referee.judge(said)
    if task.rhyming:
        if referee.rhymes(said) and length <= LONGEST_RHYME and (said == "okay" or not sounds_like_talk(text)):
            return referee.judge(said)
        if length > LONGEST_MISS or said in (*map(normalise, now.state.names), *PHRASES["words"]["reactions"]):
            return []
    remark = said in (normalise(task.player), *PHRASES["words"]["remarks"])  # their name is someone hurrying them along
    # An offer that gets here is "is Ben okay".
    is_talk = remark or phrasing.OFFERED.fullmatch(said) or _is_talk(text, now)
    return [] if is_talk or length > LONGEST_ANSWER else referee.judge(said)


def _name(text: str, now: Situation) -> Act:
    said = normalise(text)
    if is_aside(text) or _is_phrase(said, now) or said in PHRASES["words"]["courtesies"]:
        return None
    whole_table = len(said.split()) >= MIN_PLAYERS and set(said.split()) <= spoken_names().keys() and "," not in text
    return naming.typed(", ".join(text.split()) if whole_table and not spelled(text) else text, now)


def _rule(text: str, now: Situation) -> Act:
    """Rules read like remarks ("don't say drink"), so only what is plainly an aside is passed over."""
    if len(text) > LONGEST_RULE:
        return Remark("rule-too-long")
    names = tuple(map(normalise, now.state.names))
    if is_aside(text) or normalise(text) in (*names, usually("you-pick")):
        return None
    return moves.MakeRule(rule_in(text))


def _category(text: str) -> moves.Open | None:
    said = bare(phrasing.CATEGORY_LEAD.sub("", normalise(text)))
    is_talk = is_aside(text) or (sounds_like_talk(said) and not phrasing.PLAINLY_A_CATEGORY.match(said))
    return None if is_talk or len(said.split()) > LONGEST_CATEGORY else moves.Open(as_typed(said, text).lower())


def _may_finish_a_statement(text: str, now: Situation) -> bool:
    """As "been to France" does, whereas "me" is about the last one."""
    said = bare(text)
    return not (_is_talk(text, now) or said in PHRASES["words"]["admissions"] or now.phrasebook.meanings(said))


def _is_talk(text: str, now: Situation) -> bool:
    said, task = bare(text), now.state.task
    addressed = len(said.split()) == 2 and any(normalise(name) in said.split() for name in now.state.names)
    rhyming = task is not None and task.rhyming
    return sounds_like_talk(text) or is_aside(text) or (rhyming and (addressed or _is_phrase(said, now)))


def _is_phrase(said: str, now: Situation) -> bool:
    """One of the host's own, which just does not apply now."""
    return " " in said and bool(now.phrasebook.meanings(said))
