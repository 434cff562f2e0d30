"""Text into an act: by the phrasebook and the lists where they have it, and otherwise as plain words."""

from dataclasses import replace

from host.game import moves
from host.game.moves import Player, Question
from host.game.state import MIN_PLAYERS, ROUND, Phase, State
from host.lang.en import phrasing
from host.lang.en.answers import answer_key, bare, is_aside, names_a_thing, sounds_like_talk
from host.lang.en.names import spelled, spoken_names
from host.lang.en.phrasing import PHRASES, rule_in
from host.lang.en.text import normalise
from host.lang.en.titles import in_title_case, is_capitalised, is_of_sayings
from host.tuning import Plain
from host.understand import naming
from host.understand.acts import MAY_PAUSE, Remark
from host.understand.commands import Act, Command, Intent, act_on
from host.understand.phrasebook import as_typed, usually
from host.understand.plain.given import HECKLES, LONGEST_MISS, LONGEST_RHYME, takes_titles
from host.understand.plain.guessing import Guess, guess, settled
from host.understand.plain.sentence import sentence_in
from host.understand.referee import Referee
from host.understand.situation import Situation

# In words. Anything longer is a remark to the table.
LONGEST_ANSWER, LONGEST_CATEGORY = 10, 15
LONGEST_WORD, LONGEST_RULE = 45, 300  # characters


def read(text: str, now: Situation) -> Act:
    return settled(guessed(text, now), now)


def guessed(text: str, now: Situation, odds: float = 1.0) -> Guess:
    """`odds` are that plain words were said to the host at all, against those for a typed line."""
    if act := _by_the_book(text, now) or _about_an_answer(text, now) or _plainly_given(text, now):
        return Guess(act, 1.0)
    if now.phrasebook.read(text, (Command.DISPUTE if now.state.ruling else Command.DENIAL,)):  # nothing to dispute
        return Guess()
    found = guess(text, now, odds)
    if isinstance(found.act, Intent) and found.act.command is Command.CORRECT:
        return Guess(found.act if corrected(found.act, replace(now, state=now.before)) else None, found.chance)
    may_be_a_name = found.talk < Plain.SURE_TALK or (" " not in bare(text) and bare(text) not in HECKLES)
    if found.chance < Plain.SURE_MOVE and (
        now.awaited is Phase.STATEMENT or (now.awaited is Phase.NAME and may_be_a_name)
    ):
        return Guess(given(text, now), 1.0)  # a name, or the end of a statement, can be any words
    return found


def _by_the_book(text: str, now: Situation) -> Act:
    intents = now.phrasebook.read(text, now.allowed)
    if Intent(Command.HOLD) in intents:  # "wait" may be a rhyme
        return _plainly_given(text, now) or MAY_PAUSE
    if not intents or now.round_takes(bare(text)) or _is_a_title(text, now):
        return None
    intent = max(intents, key=lambda each: now.allowed[each.command])
    if intent.command in (Command.CORRECT, Command.AMEND):
        return _correction(intent, text, now)
    return _join(intent, now) if intent.command in (Command.JOIN, Command.JOIN_AFTER) else act_on(intent, now)


def _is_a_title(text: str, now: Situation) -> bool:
    """ "One More Time" is a song before it is a request."""
    refusal = is_capitalised(text) and Intent(Command.NO) in now.phrasebook.meanings(normalise(text))
    return (
        now.awaited is Phase.ANSWER
        and not now.state.question
        and takes_titles(now)
        and (in_title_case(text) or refusal)
    )


def _lone_title(text: str, now: Situation) -> Act:
    """ "Sorry" is a song, and an apology."""
    found, answer = guess(text, now), Referee(now).judge(bare(text))
    return found.act if found.chance > Plain.SURE_MOVE else moves.Ask(Question.ANSWERED, yes=answer, default=True)


def _plainly_given(text: str, now: Situation) -> Act:
    """What needs no guessing, since a list, a rhyme or its very shape says that it is what the game is owed."""
    said, task = bare(text), now.state.task
    if now.state.question and now.awaited is not Phase.NAME and guess(text, now).talk < Plain.SURE_TALK:
        return None  # it may be a reply
    lone, command_word = " " not in said, now.phrasebook.own_words.get(said) in now.allowed and now.round_takes(said)
    if not said:
        return None
    if now.awaited is Phase.RULE:
        return given(text, now) if len(text) > LONGEST_RULE or len(text.split()) > Plain.MOST_WORDS else None
    if max(map(len, said.split())) > LONGEST_WORD:
        return None
    match now.awaited:
        case Phase.NAME if now.state.invited and normalise(text) in PHRASES["words"]["second_thoughts"]:
            return moves.Skip()
        case Phase.NAME if said in PHRASES["words"]["oneself"]:
            return Remark("your-name")
        case Phase.NAME if (
            spelled(text) or set(phrasing.AND.sub(" ", normalise(text)).split()) <= spoken_names().keys()
        ):
            return given(text, now)
        case Phase.STATEMENT if phrasing.STATEMENT.search(said):
            return moves.Statement()
        case Phase.CATEGORY if said in now.categories.names and not sounds_like_talk(text):
            return given(text, now)
        case Phase.WORD if lone and said not in PHRASES["words"]["heckles"]:
            return given(text, now)
        case Phase.CATEGORY if command_word:
            return given(text, now)
        case Phase.ANSWER if task:
            referee = Referee(now)
            if (
                referee.knows(normalise(text))
                or referee.knows(said)
                or command_word
                or (len(said) == 1 and text.isupper() and not task.rhyming)
            ):
                return referee.judge(said)
            if task.rhyming and lone and referee.rhymes(said):
                return _answer(text, now)
            if takes_titles(now) and in_title_case(text) and not sentence_in(text, now).players:
                return referee.judge(normalise(text))
            if lone and task.opening and not task.rhyming and is_of_sayings(task.opening.text):
                return referee.judge(said)
            if lone and is_capitalised(text) and said not in now.phrasebook.names and takes_titles(now):
                return _lone_title(text, now)
    return None


def is_next_name(act: Act, state: State) -> bool:
    """While the host doubts a name: whether this is another player's, and not a nickname that begins as it does."""
    move = act.yes if isinstance(act, moves.Ask) else act
    if not state.question or state.question.kind is not Question.ALIKE or not isinstance(move, moves.Join | moves.Seat):
        return False
    return isinstance(move, moves.Seat) or move.player.name[0] != state.question.text[0]


def corrected(intent: Intent, now: Situation) -> Act:
    """What follows "no, I said" is what was owed, even if it is a command's word."""
    if act := given(intent.values[-1], now):
        return act
    act = read(intent.values[-1], now)
    return act if isinstance(act, moves.Choose | moves.Draw | moves.Report) else None


def _correction(intent: Intent, text: str, now: Situation) -> Act:
    """The intent, if it is one. "I said I was sorry" is only talk, and "sorry, mate" must cost nobody a drink."""
    words, instead = intent.values[-1], corrected(intent, replace(now, state=now.before))
    fair = isinstance(instead, moves.Open) or (isinstance(instead, moves.Answer) and not instead.foul)
    plain = (
        _is_a_thing(words, now) and not sounds_like_talk(f"sorry {words}") if fair else isinstance(instead, moves.Draw)
    )
    if intent.command is Command.AMEND and not plain:
        return None
    return intent if instead else None


def entered(text: str, now: Situation) -> Act:
    """From the board's box for what is owed. Nobody makes small talk there, so "Nice" is a city and "Yes" a band."""
    owed, task, said = now.awaited, now.state.task, normalise(text)
    if owed is Phase.RULE:
        return moves.MakeRule(rule_in(text))
    if owed is Phase.NAME:
        return given(text, now) or naming.join(Player(text), now.state)
    if owed not in ROUND or not task:
        return given(text, now)
    if task.rhyming and not said:
        return Remark("not-a-word")
    if owed is Phase.WORD:
        return moves.Open(bare(text))
    if owed is Phase.CATEGORY:
        return _category(text) or moves.Open(text.lower())
    if not said:  # signs alone, which only the table can judge
        return moves.Answer(text)
    referee = Referee(now)
    return referee.judge(bare(text) if task.rhyming or referee.knows(bare(text)) else said)


def given(text: str, now: Situation) -> Act:
    """The text as whatever the game is owed."""
    owed, said = now.awaited, normalise(text)
    if not said:
        return None
    if owed is Phase.RULE:
        return _rule(text, now)
    if max(map(len, said.split())) > LONGEST_WORD:
        return None
    match owed:
        case Phase.NAME:
            return _name(text, now)
        case Phase.STATEMENT:
            return moves.Statement() if phrasing.STATEMENT.search(said) or _may_finish_a_statement(text, now) else None
        case Phase.WORD:
            word = bare(text)
            return None if _is_talk(text, now) or len(word.split()) > LONGEST_MISS else moves.Open(word)
        case Phase.CATEGORY:
            return _category(text)
        case Phase.ANSWER:
            return _answer(text, now)
    return None


def _join(intent: Intent, now: Situation) -> Act:
    after, said = intent.values[0] if intent.command is Command.JOIN_AFTER else None, normalise(intent.values[-1])
    if said in PHRASES["words"]["newcomers"]:
        return moves.Invite(after)
    words = intent.values[-1].split()
    is_name = len(words) == 1 or said.split()[0] in spoken_names() or all(word[0].isupper() for word in words)
    if (
        not is_name
        or phrasing.NOT_A_NEWCOMER.match(said)
        or (now.owed in (Phase.RULE, Phase.STATEMENT) and len(words) > 1)
    ):
        return None
    if not (name := naming.name_in(intent.values[-1])):
        return None
    return moves.Join(Player(name), after) if now.state.started else naming.join(Player(name), now.state, after)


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


def _about_an_answer(text: str, now: Situation) -> Act:
    """An offer ("does Guinness count") or, about the last answer, a challenge ("Paris isn't a country")."""
    task, said = now.state.task, bare(text)
    if now.owed is not Phase.ANSWER or now.state.question or not task:
        return None
    offered = phrasing.OFFERED.fullmatch(said)
    if not (found := offered or phrasing.DENIED.fullmatch(said)):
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
    if task.rhyming:
        if referee.rhymes(said) and length <= LONGEST_RHYME and (said == "okay" or not sounds_like_talk(text)):
            return referee.rule_on(said)
        if length > LONGEST_MISS or said in (*map(normalise, now.state.names), *PHRASES["words"]["reactions"]):
            return None
    remark = said in (normalise(task.player), *PHRASES["words"]["remarks"])  # their name is someone hurrying them along
    is_talk = (
        remark or phrasing.OFFERED.fullmatch(said) or _is_talk(text, now)
    )  # an offer that gets here is "is Ben okay"
    return None if is_talk or length > LONGEST_ANSWER else referee.rule_on(said)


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
