"""Typed text into an act. Text is certain, so there is never a question about it."""

import re

from host.game import moves
from host.game.moves import Player
from host.game.reports import card_carries
from host.game.state import MIN_PLAYERS, State
from host.talk import naming
from host.talk.commands import MAY_PAUSE, act_on
from host.talk.expecting import REMARKS, priors, spoken_names
from host.talk.phrasebook import PHRASES, Intent, as_typed
from host.talk.referee import Referee
from host.talk.rhyming import is_answer_not_command
from host.talk.situation import Act, Remark, Situation
from host.talk.tries import Tries
from host.words.answers import answer_key, bare, is_aside, names_a_thing, sounds_like_talk
from host.words.names import spelled
from host.words.text import normalise

# In words. Anything longer is a remark to the table.
LONGEST_RHYME, LONGEST_MISS, LONGEST_ANSWER, LONGEST_CATEGORY, LONGEST_AMOUNT = 4, 2, 10, 15, 6
LONGEST_WORD, LONGEST_RULE = 45, 300  # characters
# Questions that what is owed may answer in place of a yes or no.
HOST_DOUBTS = ("said", "rhymes-with", "answered", "rhymes", "cards", "same-players", "alike")
# Intents that only typing has, each with the spoken one that says when it can be meant.
TYPED_AS = {
    "deny": "yes", "pick-stranger": "pick", "all-have": "has", "several-have": "has", "several-in-group": "group",
    "poured-freely": "poured", "put-on-card": "set-card", "fill-card": "set-card", "card-too-soon": "draw",
    "several-broke-rule": "broke-rule", "amend": "correct",
}  # fmt: skip
# A Rhyme may open with "deal" or "stop", so then a lone word is a command only if it is one of these.
COMMAND_WORDS = frozenset(
    {"rules", "explain", "status", "score", "help", "pass", "challenge", "objection", "undo", "skip", "pause", "resume"}
    | {"louder", "quieter", "faster", "slower", "draw", "no"}
)
_CATEGORY_LEAD = re.compile(r"^.*?\bcategory is ")
_PLAINLY_A_CATEGORY = re.compile(r"(?:people|stuff|\w{3,}s) (?:that|which|who|you|to|with|in|of|from|for|i|we)\b")
_RULE_LEAD = re.compile(
    r"^(?:(?:um|uh|ok|okay|alright|all right|so)[ ,.!:]+(?![ ,.!:]|is\b|means\b))*"  # "okay is banned" is a rule
    r"(?:(?:(?:my|the)(?: new)? rule is(?: that)?|new rule)\W+)?",
    re.IGNORECASE,
)
_OFFERED = re.compile(r"(?:is|are) (.+) (?:okay|ok|alright|allowed)|(?:does|do|would) (.+) (?:count|work|rhyme)")
_DENIED = re.compile(r"(.+?)(?: isn't| is not|'s not| aren't| are not| doesn't| does not) .+")
_NOT_A_NEWCOMER = re.compile(r"(?:my|our|your|his|her|their|the|an?|that|this|till|until|before|and|but)\b")


def read(text: str, now: Situation, tries: Tries) -> Act:
    likely = priors(now)
    likely |= {typed: likely[spoken] / 2 for typed, spoken in TYPED_AS.items() if spoken in likely}
    intents = now.phrasebook.read(text, likely)
    if not intents and "pick" in likely and now.owed == "player":  # "I'm gonna go with Ben, I guess"
        intents = now.phrasebook.read(bare(text), ("pick",))
    if Intent("hold") in intents:  # "wait" may be a rhyme
        return given(text, now, tries) or MAY_PAUSE
    if intents and not _is_owed_word(bare(text), now):
        intent = max(intents, key=lambda each: likely[each.name])
        if act := _act_on(intent, now):
            return act
    return _about_an_answer(text, now) or given(text, now, tries)


def is_next_name(act: Act, state: State) -> bool:
    """While the host doubts a name: whether this is another player's, and not a nickname that begins as it does."""
    move = act.yes if isinstance(act, moves.Ask) else act
    if not state.question or state.question.kind != "alike" or not isinstance(move, moves.Join | moves.Seat):
        return False
    return isinstance(move, moves.Seat) or move.player.name[0] != state.question.text[0]


def correction(text: str, now: Situation, tries: Tries) -> Act:
    """What follows "no, I said" is what was owed, even if it is a command's word."""
    if act := given(text, now, tries):
        return act
    act = read(text, now, tries)
    return act if isinstance(act, moves.Choose | moves.Draw | moves.Report) else None


def plainly_corrects(text: str, instead: Act, now: Situation) -> bool:
    """Whether what follows "sorry" or "no, it's" can only be a correction. "Sorry, mate" must cost nobody a drink."""
    if isinstance(instead, moves.Open) or (isinstance(instead, moves.Answer) and not instead.foul):
        return _is_a_thing(text, now) and not sounds_like_talk(f"sorry {text}")
    return isinstance(instead, moves.Draw)


def given(text: str, now: Situation, tries: Tries) -> Act:
    """The text as whatever the game is owed."""
    state, said = now.state, normalise(text)
    question, task = state.question, state.task
    own_doubt = question and (question.kind in HOST_DOUBTS or isinstance(question.yes, moves.Answer))
    if not said or (question and not own_doubt):
        return None
    owed = task.expects if task and state.table_referees and not state.paused else now.owed
    if owed == "rule":
        return _rule(text, now)
    if max(map(len, said.split())) > LONGEST_WORD:
        return None
    match owed:
        case "name":
            return _name(text, now, tries)
        case "statement":
            return moves.Statement() if "never" in said.split() or _may_finish_a_statement(text, now) else None
        case "word":
            word = bare(text)
            return None if _is_talk(text, now) or len(word.split()) > LONGEST_MISS else moves.Open(word)
        case "category":
            return _category(text)
        case "answer":
            return _answer(text, now)
    return None


def _is_owed_word(said: str, now: Situation) -> bool:
    """Whether a command's words are rather the word that a round waits for."""
    if now.owed not in ("word", "category", "answer") or now.state.question or now.names_who_spoke(said):
        return False
    if is_answer_not_command(said, now):
        return True
    is_command = said in COMMAND_WORDS or said == now.phrasebook.draw_word or (said == "stop" and now.talking)
    return now.owed != "answer" and " " not in said and not is_command


def _act_on(intent: Intent, now: Situation) -> Act:
    """Nothing, if what stands in the * of a wording shows that it was not meant as one."""
    name, values = intent
    state, listed = now.state, now.phrasebook.slot_values
    match name:
        case "join" | "join-after":
            return _join(intent, now)
        case "deny":
            return moves.Reply(False)
        case "card-too-soon":
            return moves.Draw(values[0]) if state.real_cards else None
        case "pick-stranger":
            stranger = spoken_names().get(normalise(values[0]))
            return moves.Choose((stranger,)) if stranger and now.owed == "player" else None
        case "all-have":
            return moves.Report("has", state.present) if card_carries(state, "never-have-i-ever") else None
        case "several-have":
            return moves.Report("has", names) if (names := listed("player", values[0])) else None
        case "several-broke-rule":
            return moves.Report("rule", names) if (names := listed("player", values[0])) else None
        case "several-in-group":
            return act_on(Intent("group", (*names, values[0])), now) if (names := listed("player", values[1])) else None
        case "poured-freely":
            is_amount = card_carries(state, "kings-cup") and len(values[0].split()) <= LONGEST_AMOUNT
            return moves.Poured(values[0]) if is_amount else None
        case "put-on-card":
            return act_on(Intent("set-card", values[::-1]), now)
        case "fill-card":
            if rules := listed("rule", values[1]):
                return act_on(Intent("set-card", (values[0], *rules)), now)
            return Remark("changes-a-card") if now.owed == "rule" else None
    return act_on(intent, now)


def _join(intent: Intent, now: Situation) -> Act:
    after, said = intent.values[0] if intent.name == "join-after" else None, normalise(intent.values[-1])
    if said in PHRASES["words"]["newcomers"]:
        return moves.Invite(after)
    words = intent.values[-1].split()
    is_name = len(words) == 1 or said.split()[0] in spoken_names() or all(word[0].isupper() for word in words)
    if not is_name or _NOT_A_NEWCOMER.match(said) or (now.owed in ("rule", "statement") and len(words) > 1):
        return None
    if not (name := naming.name_in(intent.values[-1])):
        return None
    return moves.Join(Player(name), after) if now.state.started else naming.join(Player(name), now.state, after)


def _name(text: str, now: Situation, tries: Tries) -> Act:
    said = normalise(text)
    if is_aside(text) or _is_phrase(said, now) or said in PHRASES["words"]["courtesies"]:
        return None
    whole_table = len(said.split()) >= MIN_PLAYERS and set(said.split()) <= spoken_names().keys() and "," not in text
    return naming.typed(", ".join(text.split()) if whole_table and not spelled(text) else text, now.state, tries)


def _rule(text: str, now: Situation) -> Act:
    """Rules read like remarks ("don't say drink"), so only what is plainly an aside is passed over."""
    if len(text) > LONGEST_RULE:
        return Remark("rule-too-long")
    names = tuple(map(normalise, now.state.names))
    if is_aside(text) or normalise(text) in (*names, "you pick"):
        return None
    return moves.MakeRule(rule_in(text))


def rule_in(text: str) -> str:
    return _RULE_LEAD.sub("", " ".join(text.split())) or text


def _category(text: str) -> moves.Open | None:
    said = bare(_CATEGORY_LEAD.sub("", normalise(text)))
    is_talk = is_aside(text) or (sounds_like_talk(said) and not _PLAINLY_A_CATEGORY.match(said))
    return None if is_talk or len(said.split()) > LONGEST_CATEGORY else moves.Open(as_typed(said, text).lower())


def _about_an_answer(text: str, now: Situation) -> Act:
    """An offer ("does Guinness count") or, about the last answer, a challenge ("Paris isn't a country")."""
    task, said = now.state.task, bare(text)
    if now.owed != "answer" or now.state.question or not task:
        return None
    offered = _OFFERED.fullmatch(said)
    if not (found := offered or _DENIED.fullmatch(said)):
        return None
    thing = found[1] or found[2]
    if task.answers and answer_key(thing) == answer_key(task.answers[-1].text):
        return moves.Challenge()
    answer = _answer(thing, now) if offered and _is_a_thing(thing, now) else None
    return answer if answer and answer.foul != "no-rhyme" else None  # "is the pizza okay" is no miss


def _is_a_thing(text: str, now: Situation) -> bool:
    return names_a_thing(text) and bare(text) not in map(normalise, now.state.names)


def _answer(text: str, now: Situation) -> moves.Answer | None:
    referee, said = Referee(now), bare(text)
    length, task = len(said.split()), now.state.task
    assert task
    if referee.knows(normalise(text)) or referee.knows(said):
        return referee.rule_on(said)
    if task.rule == "rhyme":
        if referee.rhymes(said) and length <= LONGEST_RHYME and (said == "okay" or not sounds_like_talk(text)):
            return referee.rule_on(said)
        if length > LONGEST_MISS or said in (*map(normalise, now.state.names), *PHRASES["words"]["reactions"]):
            return None
    remark = said in (normalise(task.player), *REMARKS)  # their name is someone hurrying them along
    is_talk = remark or _OFFERED.fullmatch(said) or _is_talk(text, now)  # an offer that gets here is "is Ben okay"
    return None if is_talk or length > LONGEST_ANSWER else referee.rule_on(said)


def _may_finish_a_statement(text: str, now: Situation) -> bool:
    """As "been to France" does, whereas "me" is about the last one."""
    said = bare(text)
    return not (_is_talk(text, now) or said in PHRASES["words"]["admissions"] or now.phrasebook.meanings(said))


def _is_talk(text: str, now: Situation) -> bool:
    said, task = bare(text), now.state.task
    addressed = len(said.split()) == 2 and any(normalise(name) in said.split() for name in now.state.names)
    rhyming = task is not None and task.rule == "rhyme"
    return sounds_like_talk(text) or is_aside(text) or (rhyming and (addressed or _is_phrase(said, now)))


def _is_phrase(said: str, now: Situation) -> bool:
    """One of the host's own, which just does not apply now."""
    return " " in said and bool(now.phrasebook.meanings(said))
