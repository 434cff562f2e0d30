"""Text into an act: by the phrasebook and the lists where they have it, and otherwise as plain words."""

from dataclasses import replace

from host.game import moves
from host.game.moves import Player, Question
from host.game.state import ROUND, Phase, State
from host.lang.en import phrasing
from host.lang.en.answers import answer_key, bare, names_a_thing, sounds_like_talk
from host.lang.en.names import spoken_names
from host.lang.en.phrasing import PHRASES
from host.lang.en.text import normalise
from host.lang.en.titles import in_title_case, is_capitalised
from host.tuning import Plain
from host.understand import naming
from host.understand.acts import MAY_PAUSE
from host.understand.commands import Act, Command, Intent, act_on
from host.understand.forbidden import owns_up
from host.understand.outright import answer, evident, given
from host.understand.plain.given import HECKLES, takes_titles
from host.understand.plain.guessing import Guess, guess, settled
from host.understand.situation import Situation
from host.understand.two_ways import asked_which


def read(text: str, now: Situation) -> Act:
    return asked_which(settled(guessed(text, now), now), now)


def guessed(text: str, now: Situation, odds: float = 1.0) -> Guess:
    """`odds` are that plain words were said to the host at all, against those for a typed line."""
    if now.owed not in ROUND and Command.I_BROKE_RULE in now.allowed and owns_up(text, now.state):
        return Guess(Intent(Command.I_BROKE_RULE), 1.0)
    if act := _by_the_book(text, now) or _about_an_answer(text, now) or evident(text, now):
        return Guess(act, 1.0)
    if now.phrasebook.read(text, (Command.DISPUTE if now.state.ruling else Command.DENIAL,)):  # nothing to dispute
        return Guess()
    found = guess(text, now, odds)
    if isinstance(found.act, Intent) and found.act.command is Command.CORRECT:
        return Guess(found.act if corrected(found.act, replace(now, state=now.before)) else None, found.chance)
    may_be_a_name = found.talk < Plain.SURE_TALK or (" " not in bare(text) and bare(text) not in HECKLES)
    any_words = now.awaited is Phase.STATEMENT or (now.awaited is Phase.NAME and may_be_a_name)
    return Guess(given(text, now), 1.0) if any_words and found.chance < Plain.SURE_MOVE else found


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


def _by_the_book(text: str, now: Situation) -> Act:
    intents = now.phrasebook.read(text, now.allowed)
    if Intent(Command.HOLD) in intents:  # "wait" may be a rhyme
        return evident(text, now) or MAY_PAUSE
    if not intents or now.round_takes(bare(text)) or _is_a_title(text, now):
        return None
    intent = max(intents, key=lambda each: now.allowed[each.command])
    if intent.command in (Command.CORRECT, Command.AMEND):
        return _correction(intent, text, now)
    return _join(intent, now) if intent.command in (Command.JOIN, Command.JOIN_AFTER) else act_on(intent, now)


def _is_a_title(text: str, now: Situation) -> bool:
    """As "One More Time" is a song before it is a request, and "Nope" a film."""
    refusal = is_capitalised(text) and Intent(Command.NO) in now.phrasebook.meanings(normalise(text))
    return now.state.phase is Phase.ANSWER and takes_titles(now) and (in_title_case(text) or refusal)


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
    ruling = answer(thing, now) if offered and _is_a_thing(thing, now) else None
    missed = isinstance(ruling, moves.Answer) and ruling.foul == "no-rhyme"
    return None if missed else ruling  # "is the pizza okay" is no miss


def _is_a_thing(text: str, now: Situation) -> bool:
    return names_a_thing(text) and bare(text) not in map(normalise, now.state.names)
