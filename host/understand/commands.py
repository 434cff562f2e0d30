"""Which commands may be said now, how likely each is, and the act that one comes to.

Typed words, spoken words and the board all come here.
"""

from functools import lru_cache

from host.game import moves
from host.game.moves import Sighting
from host.game.state import ROUND
from host.lang.en.commands import COMMANDS, Command
from host.lang.en.rhyme import leans_back, rhymes, rhymes_in_an_accent
from host.tuning import Priors
from host.understand.acts import done
from host.understand.conditions import CONDITIONS, condition
from host.understand.reading import Act, Intent, Reading, Readings, nats
from host.understand.situation import Situation


@lru_cache(maxsize=2)
def allowed(now: Situation) -> dict[str, float]:
    """The commands that may be said now, and the chance of each that it is the next thing said."""
    return {key: chance for key, command in COMMANDS.items() if (chance := _chance(command, now))}


def _chance(command: Command, now: Situation) -> float:
    paused, question = now.state.paused, now.state.question
    if paused and not command.in_a_pause:
        levels = (level for text, level in command.when.items() if "paused" in text.split())
    elif not paused and CONDITIONS["offering"](now):
        levels = (level for text, level in command.when.items() if "offering" in text.split())
    else:
        levels = (level for text, level in command.when.items() if condition(text)(now))
    chance = float(getattr(Priors, next(levels, "never").upper(), 0))
    if paused and command.in_a_pause:
        return min(chance, Priors.USUAL)
    return min(chance, Priors.LIKELY) if question and command.reply_to(question.kind) is None else chance


def act_on(intent: Intent, now: Situation) -> Act:
    """The intent itself comes back if it asks for no move."""
    question = now.state.question
    reply = COMMANDS[intent.command].reply_to(question.kind) if question else None
    return done(intent, now) if reply is None else moves.Reply(reply)


def reading_of(intent: Intent, now: Situation) -> Reading:
    act, expected = act_on(intent, now), nats(allowed(now)[intent.command] / Priors.USUAL)
    return Reading(
        act, features={"expected now": expected}, doubt="the host's own idea" * isinstance(act, moves.MakeRule)
    )


def command(key: str, now: Situation, *values: str) -> Readings:
    """None, if it may not be said now."""
    return [reading_of(Intent(key, values), now)] if key in allowed(now) else []


def round_takes(said: str, now: Situation) -> bool:
    """Whether a command's words are rather the word that a round waits for."""
    state, task, book = now.state, now.state.task, now.phrasebook
    if now.owed not in ROUND or state.question or not task:
        return False
    if now.unnamed and any(way.intent.command == "pick" for way in book.spoken.get(said, ())):
        return False
    if task.opening and task.rhyming:  # a near rhyme is too weak a reason to doubt "pause" or "pass"
        exact, topic = state.book.options.rhymes == "exact", task.opening.text
        one_word = " " not in said or (said.count(" ") == 1 and leans_back(said))
        return one_word and (rhymes(said, topic, True) or (not exact and rhymes_in_an_accent(said, topic)))
    key = book.own_words.get(said)
    kept = "always" if key == "stop" and now.talking else key and COMMANDS[key].keeps_word
    if kept == "always" or (kept and not task.opening):
        return False
    return said in now.category.members if now.category else " " not in said


def reports_offered(now: Situation) -> list[Sighting]:
    """What the board has buttons for."""
    made = (act_on(Intent(key), now) for key, each in COMMANDS.items() if each.button and condition(each.button)(now))
    return [move.what for move in made if isinstance(move, moves.Report)]
