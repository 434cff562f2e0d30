"""Typed text into an act. Text is certain, so there is never a question about it."""

from host.game import moves
from host.game.moves import Player
from host.talk import naming
from host.talk.commands import act_on
from host.talk.expecting import priors
from host.talk.phrasebook import Intent
from host.talk.referee import Referee
from host.talk.rhyming import is_answer_not_command
from host.talk.situation import Act, Situation
from host.talk.tries import Tries
from host.words.answers import bare, sounds_like_talk
from host.words.text import normalise

# In words. Anything longer is a remark to the table.
LONGEST_RHYME, LONGEST_MISS, LONGEST_ANSWER = 4, 2, 10
ASIDES = ("yes", "no", "yeah", "okay", "ok", "what", "wait", "sorry", "huh", "oh", "hey", "wow", "lol")
HOST_DOUBTS = ("said", "rhymes-with", "answered", "rhymes", "cards", "same-players", "alike", "new-game", "end-game")


def read(text: str, now: Situation, tries: Tries) -> Act:
    likely = priors(now)
    intents = now.phrasebook.read(text, likely)
    if intents and not is_answer_not_command(bare(text), now):
        intent = max(intents, key=lambda each: likely[each.name])
        if intent.name not in ("join", "join-after"):
            return act_on(intent, now)
        if now.owed not in ("rule", "statement") or len(intent.values[-1].split()) == 1:
            return _join(intent, now)
    return given(text, now, tries)


def correction(text: str, now: Situation, tries: Tries) -> Act:
    """What follows "no, I said" is what was owed, even if it is a command's word."""
    return given(text, now, tries) or read(text, now, tries)


def given(text: str, now: Situation, tries: Tries) -> Act:
    """The text as whatever the game is owed."""
    state, said = now.state, normalise(text)
    question, task = state.question, state.task
    own_doubt = question and (question.kind in HOST_DOUBTS or isinstance(question.yes, moves.Answer))
    if not said or (question and not own_doubt):
        return None
    owed = task.expects if task and state.table_referees and not state.paused else now.owed
    match owed:
        case "name":
            return naming.typed(text, state, tries)
        case "rule":
            return None if said in ("um", "uh", "hmm", "yes", "no") else moves.MakeRule(" ".join(text.split()))
        case "statement":
            return moves.Statement() if "never" in said.split() or not sounds_like_talk(text) else None
        case "word":
            words = bare(text).split()
            return None if _is_talk(text, now) or len(words) > LONGEST_MISS else moves.Open(" ".join(words))
        case "category":
            return None if sounds_like_talk(text) and len(said.split()) < 6 else moves.Open(category_in(text))
        case "answer":
            return answer(text, now)
    return None


def answer(text: str, now: Situation) -> moves.Answer | None:
    referee, said = Referee(now), bare(text)
    length, task = len(said.split()), now.state.task
    if referee.knows(normalise(text)) or referee.knows(said):
        return referee.rule_on(said)
    if task and task.rule == "rhyme":
        if referee.rhymes(said) and (length == 1 or (length <= LONGEST_RHYME and not sounds_like_talk(text))):
            return referee.rule_on(said)
        if length > LONGEST_MISS:
            return None
    return None if _is_talk(text, now) or length > LONGEST_ANSWER else referee.rule_on(said)


def category_in(text: str) -> str:
    said = normalise(text)
    for lead in ("the category is ", "my category is ", "category is "):
        said = said.partition(lead)[2] or said
    return bare(said)


def _is_talk(text: str, now: Situation) -> bool:
    words = bare(text).split()
    addressed = len(words) == 2 and any(normalise(name) in words for name in now.state.names)
    rhyming = now.state.task is not None and now.state.task.rule == "rhyme"
    return sounds_like_talk(text) or normalise(text) in ASIDES or (rhyming and addressed)


def _join(intent: Intent, now: Situation) -> Act:
    after = intent.values[0] if intent.name == "join-after" else None
    if normalise(intent.values[-1]) in ("someone", "somebody", "a new player"):
        return moves.Invite(after)
    name = naming.name_in(intent.values[-1])
    return moves.Join(Player(name), after) if name else None
