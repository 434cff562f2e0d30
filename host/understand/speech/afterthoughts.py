"""Reads words that have been acted on together with what their speaker went on to say: "Ben, ... no wait, Cy"."""

import dataclasses

from msgspec.structs import replace

from host.evidence import Heard
from host.game import moves
from host.lang.en.phrasing import SECOND_PERSON
from host.lang.en.second_thoughts import broke_off, fresh_start, turned_away, turned_to
from host.lang.en.text import normalise
from host.lang.en.transcripts import as_said
from host.understand.considering import consider
from host.understand.decide import Way
from host.understand.plain.sentence import sentence_in
from host.understand.reading import Act, Intent, Reading, Readings, Said, nats
from host.understand.rethought import ABOUT_A_SEAT
from host.understand.situation import Situation
from host.understand.speech import drafts
from host.understand.transcript import in_words


def may_follow(whole: Heard, now: Situation) -> bool:
    """Amid talk, something follows every answer, and to read it all would keep the next one waiting."""
    an_answer = isinstance(now.last, moves.Answer) and not whole.talking
    return not now.state.question and (an_answer or len(_named_in(now.last)) == 1)


def readings(whole: Heard, now: Situation) -> Readings:
    """A correction, or else talk. The first half has had its due, and must not count twice."""
    found = [Reading(None, nats(0))]
    for text, chance in drafts.written_down(whole, now, searched=True):
        ways = drafts.named(as_said(text), now)
        found += [Reading(_correction(way, whole, now), nats(chance / len(ways)), words=way) for way in ways]
    return found


def _correction(text: str, whole: Heard, now: Situation) -> Act:
    last, sentence = now.last, sentence_in(text, now)
    if isinstance(last, moves.Answer):
        return Intent("correct", (instead,)) if normalise(instead := fresh_start(text)[1]) else None
    # Where others are talking, a remark that follows a name is mostly theirs.
    if broke_off(sentence.words) or (not whole.talking and _only_addresses(text, now)):
        return Intent("no")
    place = turned_to(sentence.words)
    if place is None:  # amid talk, other people's words run on from the speaker's
        return Intent("no") if whole.talking and turned_away(sentence.words) else None
    if (name := sentence.parts[place].player) in _named_in(last):
        return None
    if isinstance(last, moves.Choose | moves.Report):
        return Intent("correct", (in_words(replace(last, players=(name,)), ""),))
    return Intent("correct", (in_words(replace(last, player=name), ""),)) if isinstance(last, ABOUT_A_SEAT) else None


def _only_addresses(text: str, now: Situation) -> bool:
    """The name began a remark to that player, and heard whole it would have chosen nobody: "Ben, ... your phone"."""
    if not (isinstance(now.last, moves.Choose) and SECOND_PERSON.search(normalise(text))):
        return False
    return consider(Said(text), dataclasses.replace(now, state=now.before, last=None)).chosen.way is Way.LET_GO


def _named_in(move: Act) -> tuple[str, ...]:
    if isinstance(move, ABOUT_A_SEAT):
        return (move.player,)
    return move.players if isinstance(move, moves.Choose | moves.Report) else ()
