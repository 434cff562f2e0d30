"""Reads a sound by its transcripts, as typed words are read, but less trustingly."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import lru_cache
from math import exp

from msgspec.structs import replace as amended

from host.evidence import Draft, Heard, Leaning
from host.game import moves
from host.game.cards import SUITS
from host.game.state import Phase
from host.lang.en.crude import is_crude
from host.lang.en.lexicon import lexicon
from host.lang.en.names import spoken_names
from host.lang.en.nicknames import goes_by, short_for
from host.lang.en.phrasing import STATEMENT, rule_in
from host.lang.en.script import piece
from host.lang.en.text import normalise
from host.lang.en.transcripts import agreement, as_said, is_in, with_names
from host.tuning import Lengths, Rulings, Sentences, Words
from host.understand import written
from host.understand.belief import weigh
from host.understand.commands import allowed
from host.understand.heckles import is_owed
from host.understand.odds import normalised
from host.understand.plain.sentence import sentence_in
from host.understand.reading import TRANSCRIPT, Reading, Readings, each_with, either, nats, ramp
from host.understand.referee import Referee
from host.understand.situation import Situation
from host.understand.speech import names
from host.understand.speech.expecting import likely_answers
from host.understand.speech.owed import NOT_MADE_OUT
from host.understand.stakes import Stake, stake_in, upshot

AS_SPOKEN = "?"  # a rule's clip, until the rule is chosen and its recording is kept


def written_down(heard: Heard, now: Situation, searched: bool) -> tuple[Draft, ...]:
    if not searched or heard.seconds > Lengths.LONGEST_S:  # over a long rule, the search would keep the table waiting
        return (Draft(heard.sound.transcribe(), 1.0),)
    suits = SUITS.values() if "real-card" in allowed(now) else ()
    return heard.sound.drafts(
        Leaning((*now.phrasebook.names, *_short_forms(now)), _unusual((*likely_answers(now), *suits)))
    )


def readings(drafts: tuple[Draft, ...], sentence: Reading, heard: Heard, sound: bytes, now: Situation) -> Readings:
    """They share out the fit of "any sentence", and take its place."""
    a_rule = now.owed is Phase.RULE
    drafts = tuple(Draft(as_said(text), chance) for text, chance in drafts if chance > Sentences.NEGLIGIBLE)
    # The phones are the better judge of one word.
    if not drafts or (" " not in normalise(drafts[0].text) and not (a_rule or now.state.question)):
        return [sentence.but("transcript: one word")]
    found = [Reading(None).but("garbled")]
    if a_rule:
        rule = moves.MakeRule(rule_in(drafts[0].text) or piece("unheard-rule"), AS_SPOKEN)
        found.append(Reading(rule).but("garbled", "transcript: a garbled rule", doubt="it was not made out"))
    for text, chance in drafts:
        for way in [text] if a_rule else named(text, now):
            read = [each for each in _as_if_typed(way, now) if each.act is not None or way == text]
            trusted = _trusted(way, read, heard, sound, now)
            found += each_with(trusted, "a name put in" * (way != text), fit=nats(chance))
    return each_with(found, fit=sentence.fit, features=sentence.features)


def seconded(by_phones: Readings, transcribed: Readings, now: Situation) -> Readings:
    """The two opinions err in different ways, so each reading that the other shares is much surer."""
    if not (read := [each for each in transcribed if each.words]):
        return by_phones
    weights: dict[Hashable, float] = defaultdict(float)
    top = max(each.fit for each in read)
    for each in read:
        weights[upshot(each.act, now)] += exp(each.fit - top)
    shares, found = normalised(weights), []
    for each in by_phones:
        kind = NOT_MADE_OUT if NOT_MADE_OUT in each.features else "phones"
        features = {f"{kind}: after a transcript": 1, f"{kind}: seconded by it": shares.get(upshot(each.act, now), 0)}
        found.append(each if each.act is None else each.but(features=features))
    return found


def by_ear(readings: Iterable[Reading], heard: Heard, now: Situation) -> Readings:
    """A transcript is not certain: its words are kept as likely ones, and its fouls and names go to the table."""
    found, joining = Readings(), now.state.started and not now.state.invited
    for each in readings:
        match act := each.act:
            case moves.Answer(foul="no-rhyme"):
                found.append(replace(each, act=None))
            case moves.Answer(text=text) | moves.Open(topic=text) if is_crude(text):
                found.append(replace(each, act=None))
            case moves.Answer(text=text, foul="repeat"):
                ways = either(act, moves.Answer(text, ((text, Rulings.SAID_BEFORE),)), "it may be miswritten")
                found += each_with(ways, fit=each.fit, features=each.features)
            case moves.Answer(text=text):
                found.append(replace(each, act=amended(act, heard=((text, Rulings.SAID_BEFORE),), sure=True)))
            case moves.Open(topic=text):
                found.append(replace(each, act=amended(act, heard=((text, Rulings.SAID_BEFORE),))))
            case moves.MakeRule() if not each.doubt:
                found.append(replace(each, act=amended(act, clip=AS_SPOKEN)))
            case moves.Join(player, after) if joining and normalise(player.name) not in spoken_names():
                found.append(replace(each, act=moves.Invite(after), doubt=names.NEW))  # it is heard better by itself
            case moves.Join() | moves.Seat() | moves.Nickname() | moves.Several((moves.Join(), *_)):
                found.append(each.but(doubt=names.NEW))
            case _:
                amid_chat = (heard.chatty > 0 or heard.call is not None) and stake_in(act, now) is Stake.DRINK
                found.append(each.but(doubt="only a transcript says so, and the table is chatting" * amid_chat))
    return found


def _as_if_typed(text: str, now: Situation) -> Readings:
    """The chances that a typed line would get, as fits."""
    meanings = weigh(written.readings(text, now), now).meanings
    return [replace(each.likeliest, fit=nats(each.chance), features={}) for each in meanings]


def _trusted(text: str, readings: Readings, heard: Heard, sound: bytes, now: Situation) -> Readings:
    """With all that tells how far this draft is to be believed."""
    # Having leant to the players' names, the decoder is no witness for one.
    unheard = sound and not all(is_in(part.said, sound) for part in sentence_in(text, now).parts if part.player)
    share = agreement(text, sound) if sound else 0.65  # real speech agrees by about this. Noise makes sentences too
    like = {"draft: unlike the phones": ramp(share, 0.65, 0.2), "draft: like the phones": ramp(share, 0.65, 1)}
    found = []
    for each in by_ear(readings, heard, now):
        if each.act is None or (each.act == moves.Statement() and not STATEMENT.search(normalise(text))):
            found.append(replace(each, act=None, words=text).but("draft: talk", features=like))
            continue
        owed, chatty = is_owed(each.act, now), max(heard.chatty, heard.call is not None)
        kind = "unlisted words" if _unvouched(each, now) else "what is owed" if owed else "command"
        features = {
            TRANSCRIPT: 1,
            "transcript: sure if typed": exp(each.fit),
            f"transcript: {kind}": 1,
            f"transcript: {kind}, chatty": chatty,
            "transcript: amid talk": heard.call is not None,
            "transcript: unlike the phones": like["draft: unlike the phones"],
            "transcript: a name unheard": bool(unheard),
        }
        doubt = "the phones lack that name" * bool(unheard and isinstance(each.act, moves.Move))
        found.append(replace(each, words=text).but(doubt=doubt, features=like | features))
    return found


def _unvouched(reading: Reading, now: Situation) -> bool:
    """Whether the game would keep words that no list or rhyme bears out."""
    match reading.act:
        case moves.Answer(text=text):
            return not ((referee := Referee(now)).accepts(text) or referee.knows(text))
        case moves.Open(topic=topic):
            return not now.categories.find(topic)
    return False


def named(text: str, now: Situation) -> list[str]:
    return with_names(text, tuple(now.phrasebook.names), _short_forms(now))


def _short_forms(now: Situation) -> tuple[str, ...]:
    forms = (form for name in now.phrasebook.names for form in short_for(name))
    return tuple(form for form in forms if goes_by(form, now.state.names, True))


@lru_cache(maxsize=2)
def _unusual(answers: tuple[str, ...]) -> frozenset[str]:
    """Any sentence may hold the others."""
    return frozenset(each for each in answers if lexicon().zipf(each) < Words.FUNCTION_WORD)
