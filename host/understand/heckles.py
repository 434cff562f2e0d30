"""Reads the voice: what one player owes may be another's heckle, and "I" is whoever spoke."""

from collections.abc import Mapping
from dataclasses import replace

from host.game import moves
from host.game.state import Phase
from host.lang.en.commands import COMMANDS
from host.tuning import Voices
from host.understand.acts import named
from host.understand.commands import act_on
from host.understand.context import RHYMES_TOO
from host.understand.plain.given import A_LINE
from host.understand.reading import Act, Intent, Reading, Readings, Remark, Said, nats
from host.understand.referee import Referee
from host.understand.situation import Situation
from host.understand.speakers import likeliest_of, odds_of
from host.understand.stakes import SURE, costly

HECKLE = "it is in another player's voice"
IN_PERSON = "in the first person, by its voice"


def is_owed(act: Act, now: Situation) -> bool:
    """Whether it is for the player who is up to do."""
    theirs = isinstance(act, moves.Answer | moves.Open | moves.Choose | moves.MakeRule) or act == moves.Lose("pass")
    return theirs and now.state.task is not None and not now.state.table_referees and now.owed is not Phase.NAME


def is_first_person(act: Act) -> bool:
    return isinstance(act, Intent) and bool(COMMANDS[act.command].with_a_name)


def needs_a_print(act: Act, said: Said, now: Situation) -> bool:
    if said.speakers is None or not said.speakers.told_apart:
        return False
    return is_first_person(act) or (is_owed(act, now) and said.speakers.knows(now.state.tasks[0].player))


def voiced(readings: Readings, said: Said, fits: Mapping[str, float], now: Situation) -> Readings:
    """`fits` are those of its voice print to each player, if one has been made."""
    found = []
    for each in readings:
        if RHYMES_TOO in each.features:  # anyone may say "pause"
            found.append(each)
        elif isinstance(each.act, Intent) and is_first_person(each.act):
            found.append(_in_person(each, each.act, said, fits, now))
        elif said.speaker and is_owed(each.act, now) and said.speaker != now.state.tasks[0].player:
            found.append(replace(each, act=None, doubt=HECKLE))
        elif said.speaker and each.act == moves.Reply(True) and _is_on_trial(said.speaker, now):
            found.append(replace(each, act=Remark("not-your-say")))
        elif said.speaker and A_LINE in each.features:
            found.append(each.but(fit=nats(Voices.OWN)))
        elif fits and needs_a_print(each.act, said, now):
            found += _or_a_heckle(each, fits, now)
        else:
            found.append(each)
    return found


def _is_on_trial(name: str, now: Situation) -> bool:
    question = now.state.question
    return question is not None and (question.kind, question.text) == (moves.Question.OVERTURN, name)


def _or_a_heckle(reading: Reading, fits: Mapping[str, float], now: Situation) -> Readings:
    act, heckles = reading.act, now.tries.heckles
    odds = min(odds_of(now.state.tasks[0].player, {name: fits[name] for name in now.state.present}), Voices.OWN)
    if isinstance(act, moves.Answer) and not act.foul and Referee(now).accepts(act.text):
        return [reading.but(fit=nats(max(odds, 1)))]  # a good rhyme or a listed member counts in any voice
    if heckles:  # said again, it counts. It may be heard differently, so nothing more is passed over in silence
        odds = max(odds, 1 if reading.words in heckles and not costly(act) else Voices.HECKLES)
    theirs = reading.but(fit=nats(odds), doubt="the voice is doubtful" * (odds < 3 * Voices.HECKLES))
    return [theirs, replace(reading, act=None, doubt=HECKLE).but(fit=nats(Voices.HECKLES))]


def _in_person(reading: Reading, intent: Intent, said: Said, fits: Mapping[str, float], now: Situation) -> Reading:
    """With no name the intent stays as it is, and the host asks who that was."""
    among = [
        each.name for each in now.state.players if each.away == (intent.command == "i-am-back")
    ]  # who could say it
    certain = said.speaker or (among[0] if len(among) == 1 else "")
    name = certain or likeliest_of({each: fits[each] for each in among if each in fits}, SURE)
    if not name:
        return reading
    act = act_on(named(intent, (name,)), now)
    return replace(reading, act=act).but(
        IN_PERSON * (not certain), doubt="the voice is only a guess" * (costly(act) and not certain)
    )
