"""Reads text, typed or transcribed: by the phrasebook and the lists, and what they leave as plain words."""

from dataclasses import replace

from host.game import moves
from host.game.state import ROUND, Phase
from host.lang.en import phrasing
from host.lang.en.answers import answer_key, bare, is_aside, names_a_thing, sounds_like_talk
from host.lang.en.gist import Moment
from host.lang.en.names import spoken_names
from host.lang.en.phrasing import PHRASES
from host.lang.en.text import normalise
from host.lang.en.titles import in_title_case, is_capitalised
from host.tuning import Plain
from host.understand import naming, rethought
from host.understand.commands import act_on, allowed, command, reading_of, round_takes
from host.understand.forbidden import owns_up
from host.understand.heckles import is_first_person
from host.understand.outright import answer, evident, given
from host.understand.plain.classified import classified, moment_of, talk
from host.understand.plain.given import HECKLES, takes_titles
from host.understand.reading import MAY_PAUSE, Act, Intent, Reading, Readings, each_with, nats, taken
from host.understand.situation import Situation

_CORRECTABLE = moves.Choose | moves.Draw | moves.Report | None


def readings(text: str, now: Situation) -> Readings:
    """Never none. The classifier is slow, so it reads only what is not known word for word."""
    if now.owed not in ROUND and "i-broke-rule" in allowed(now) and owns_up(text, now.state):
        return taken(Intent("i-broke-rule"))
    if now.owed in (*ROUND, Phase.NAME) and not is_aside(said := phrasing.GLOSS.sub("", text)):
        text = said
    if known := _by_the_book(text, now) or _about_an_answer(text, now) or _rethought(text, now):
        return known
    if not (now.state.question or now.state.paused):
        return _in_play(text, now)
    if now.awaited is Phase.NAME and (name := evident(text, now)):
        return name
    first, left = classified(text, Moment.PAUSED if now.state.paused else Moment.QUESTION, now)
    if now.awaited is Phase.YES_NO and not now.state.asks(moves.Question.BROKE_RULE):
        return [*first, talk(left)]
    # What is no reply may be the table going on, past a doubt of the host's own or in its pause.
    aside = "in a pause" if now.state.paused else "past a question"
    return first + [each.but(aside * (each.act is not None), fit=nats(left)) for each in _in_play(text, now)]


def corrected(intent: Intent, now: Situation) -> Readings:
    """What follows "no, I said" is what was owed, even if it is a command's word."""
    words = intent.values[-1]
    of_a_seat = [each for each in _by_the_book(words, now) if isinstance(each.act, rethought.ABOUT_A_SEAT)]
    return (
        of_a_seat or given(words, now) or [each for each in readings(words, now) if isinstance(each.act, _CORRECTABLE)]
    )


def _rethought(text: str, now: Situation) -> Readings:
    short = len(text) <= Plain.MOST_LETTERS and not now.state.paused and now.awaited is not Phase.STATEMENT
    return rethought.readings(text, now, readings) if short else []


def _in_play(text: str, now: Situation) -> Readings:
    if known := evident(text, now) or _ends_with_a_draw(text, now) or _disowns(text, now):
        return known
    if now.phrasebook.read(text, ("dispute" if now.state.ruling else "denial",)):  # nothing to dispute
        return [Reading(None)]
    found, left = classified(text, moment_of(now), now)
    found = [each for each in found if not _is_an_empty_correction(each.act, now)]
    if now.state.paused:  # the table is chatting, and a remark about the music is no request
        found = [each for each in found if isinstance(each.act, moves.Report) or is_first_person(each.act)]
    # A name or a statement can be any words at all, so the classifier's "talk" is no more than "none of the rest".
    lone = " " not in bare(text) and bare(text) not in HECKLES
    if (now.awaited is Phase.STATEMENT or (now.awaited is Phase.NAME and lone)) and (owed := given(text, now)):
        return found + each_with(owed, fit=nats(left))
    if now.awaited is Phase.NAME and not any("label: join" in each.features for each in found):
        found += each_with(given(text, now), "any words may be a name", fit=nats(1 - left))
    return [*found, talk(left)]


def _ends_with_a_draw(text: str, now: Situation) -> Readings:
    """Whatever was said first, the word by itself asks for a card: "fine, it's only lemonade. Draw"."""
    last = normalise(phrasing.EARLIER_CLAUSES.sub("", text)) if now.owed is Phase.DRAW else ""
    return command("draw", now) if last == normalise(now.phrasebook.draw_word) and not text.endswith("?") else []


def _disowns(text: str, now: Situation) -> Readings:
    """Whatever it is wrapped in, "I wasn't last" straight after a report disputes it."""
    accused = isinstance(now.last, moves.Report) and now.state.ruling and not now.state.task
    return command("no-answer", now) if accused and phrasing.DISOWNING.search(normalise(text)) else []


def _is_an_empty_correction(act: Act, now: Situation) -> bool:
    return isinstance(act, Intent) and act.command == "correct" and not _instead(act, now)


def _instead(intent: Intent, now: Situation) -> Readings:
    """What a correction would put in place of the last move."""
    found = corrected(intent, replace(now, state=now.before))
    return found if found and max(found, key=lambda each: each.fit).act is not None else []


def _by_the_book(text: str, now: Situation) -> Readings:
    likely = allowed(now)
    intents = now.phrasebook.read(text, likely)
    if Intent("hold") in intents:  # "wait" may be a rhyme
        return evident(text, now) or taken(MAY_PAUSE)
    if not intents or round_takes(bare(text), now) or _is_a_title(text, now):
        return []
    intent = max(intents, key=lambda each: likely[each.command])
    if intent.command in ("correct", "amend"):
        return taken(intent if _corrects(intent, now) else None)
    if intent.command in ("join", "join-after"):
        return taken(_join(intent, now))
    return [reading_of(intent, now)] if act_on(intent, now) else []


def _is_a_title(text: str, now: Situation) -> bool:
    """As "One More Time" is a song before it is a request, and "Nope" a film."""
    refusal = is_capitalised(text) and Intent("no") in now.phrasebook.meanings(normalise(text))
    return now.state.phase is Phase.ANSWER and takes_titles(now) and (in_title_case(text) or refusal)


def _corrects(intent: Intent, now: Situation) -> bool:
    """An "I said I was sorry" is only talk, and "sorry, mate" must cost nobody a drink."""
    words, instead = intent.values[-1], [each.act for each in _instead(intent, now)]
    match instead:
        case [moves.Open() | moves.Answer(), *_] if phrasing.REFERS_BACK.match(normalise(words)):  # "I said that!"
            return False
        case [moves.Open() | moves.Answer(foul=None)] if intent.command == "amend":
            return _is_a_thing(words, now) and not sounds_like_talk(f"sorry {words}")
    return bool(instead) and (intent.command != "amend" or any(isinstance(act, moves.Draw) for act in instead))


def _join(intent: Intent, now: Situation) -> moves.Move | None:
    after, said = intent.values[0] if intent.command == "join-after" else None, normalise(intent.values[-1])
    if said in PHRASES["words"]["newcomers"]:
        return moves.Invite(after)
    if (known := now.phrasebook.names.get(said)) and known not in now.state.present:
        return moves.Back(known)
    words = intent.values[-1].split()
    is_name = len(words) == 1 or said.split()[0] in spoken_names() or all(word[0].isupper() for word in words)
    if (
        not is_name
        or not set(said.split()).isdisjoint(("me", "us", "him", "her", "them"))
        or phrasing.NOT_A_NEWCOMER.match(said)
        or (now.owed in (Phase.RULE, Phase.STATEMENT) and len(words) > 1)
    ):
        return None
    return naming.newcomers(intent.values[-1], after)


def _about_an_answer(text: str, now: Situation) -> Readings:
    """An offer ("does Guinness count") or, about the last answer, a challenge ("Paris isn't a country")."""
    task, said = now.state.task, bare(text)
    if now.owed is not Phase.ANSWER or now.state.question or not task:
        return []
    offered = phrasing.OFFERED.fullmatch(said)
    if not (found := offered or phrasing.DENIED.fullmatch(said)):
        return []
    thing = found[1] or found[2]
    if task.answers and answer_key(thing) == answer_key(task.answers[-1].text):
        return taken(moves.Challenge())
    rulings = answer(thing, now) if offered and _is_a_thing(thing, now) else []
    missed = len(rulings) == 1 and isinstance(ruling := rulings[0].act, moves.Answer) and ruling.foul == "no-rhyme"
    return [] if missed else rulings  # "is the pizza okay" is no miss


def _is_a_thing(text: str, now: Situation) -> bool:
    return names_a_thing(text) and bare(text) not in map(normalise, now.state.names)
