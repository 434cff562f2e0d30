"""Reads a sound as what is not for the host: a sentence, a stray word, a remark, a filler or noise."""

from collections.abc import Mapping

from host.evidence import Evidence, Expectation, Heard
from host.game.state import Phase
from host.lang.en.sounds import pronounce
from host.tuning import Lengths
from host.understand.belief import Belief
from host.understand.commands import allowed
from host.understand.odds import any_word, in_talk
from host.understand.reading import Features, Reading, Readings, nats, ramp
from host.understand.situation import Situation
from host.understand.speech.expecting import REMARKS

SENTENCE, NOISE = "a sentence", "noise"


def readings(heard: Heard, evidence: Evidence, expected: Expectation, now: Situation) -> Readings:
    words, common = _no_commands(heard, evidence, now), in_talk()
    alone = setting(heard, now)
    stray = sum(fit * common.get(word, 0) for word, fit in words.items())
    scrap = any_word(words)  # talk is cut anywhere, into any word
    murmurs = (*((each, 1 / len(REMARKS)) for each in REMARKS), *expected.leads)
    replies = evidence.phrases if now.state.question else ()  # "okay" is then a yes
    remark = sum(share * evidence.words.get(each, 0) for each, share in murmurs if each not in replies)
    opening = now.owed is Phase.WORD and not now.state.question  # "nice" is as good a word as any to open with
    return [
        sentence(heard, evidence, now),
        Reading(None, nats(stray), {"stray word": 1, **_named("stray word", alone)}),
        Reading(None, nats(scrap), {"scrap": 1, **_named("scrap", alone)}),
        Reading(None, nats(remark), {"remark": 1, "remark: opening": opening, **_named("remark", alone)}),
        Reading(None, nats(evidence.noise), {NOISE: 1, "noise: loud": ramp(heard.level_db - heard.noise_db, 9, 15)}),
    ]


def _no_commands(heard: Heard, evidence: Evidence, now: Situation) -> Mapping[str, float]:
    """At a table that is not talking, a command's own word or a reply, said alone, is no stray word."""
    if (talking := heard.talking) == 1:
        return evidence.words
    words = [word for word, key in now.phrasebook.own_words.items() if key in allowed(now)]
    own = {way for word in words + now.phrasebook.replies * bool(now.state.question) for way in pronounce(word)}
    return {word: fit * (1 if own.isdisjoint(pronounce(word)) else talking) for word, fit in evidence.words.items()}


def sentence(heard: Heard, evidence: Evidence, now: Situation) -> Reading:
    """Any speech that no list holds. A transcript may yet tell what."""
    return Reading(None, nats(evidence.talk), {SENTENCE: 1, **unlisted(SENTENCE, heard, evidence, now)})


def unlisted(kind: str, heard: Heard, evidence: Evidence, now: Situation) -> Features:
    """The features of speech that is none of the words that the ear knows."""
    short = 1 - ramp(length_s(heard, evidence), Lengths.WORD_S, Lengths.SENTENCE_S)
    best = max([*evidence.words.values(), *evidence.phrases.values()], default=0)
    when_short = {f"short, {name}": short * value for name, value in setting(heard, now).items()}
    return _named(kind, {"short": short, "nothing fits": short * ramp(-nats(best), 0, 12), **when_short})


def setting(heard: Heard, now: Situation) -> Features:
    amid = heard.call is not None
    called_on = now.owed not in (Phase.DRAW, Phase.NOTHING) or now.state.question is not None
    talking = {"chatty": heard.chatty * (not amid), "amid talk": amid}
    return {
        "called on": called_on,
        **talking,
        **{f"called on, {name}": called_on * each for name, each in talking.items()},
    }


def length_s(heard: Heard, evidence: Evidence) -> float:
    """Voices behind a word draw the utterance out, but add no phones to it."""
    return min(heard.seconds, Lengths.PHONE_S * len(evidence.sound)) if evidence.sound else heard.seconds


def speech_s(belief: Belief, heard: Heard) -> float:
    """How much of it was talk, and not a grunt, a noise or one word with voices behind it."""
    spoken = belief.chance(lambda each: SENTENCE in each.features)
    word = belief.chance(lambda each: not each.features.keys() & {SENTENCE, NOISE})
    return heard.seconds * spoken + min(heard.seconds, Lengths.WORD_S) * word


def closeness(kind: str, fit: float, heard: Heard, evidence: Evidence) -> Features:
    """How an expected word's fit stands against any speech, and against the best word that the ear knows."""
    misfit = max(min(nats(fit) - nats(max(evidence.words.values(), default=0)), 0), -10)
    found = {
        "over any speech": min(max(nats(fit) - nats(evidence.talk), -5), 20) / 5,
        "poor fit": max(nats(fit), -20) / 5,
        "misfit": misfit,
        "misfit, chatty": misfit * heard.talking,
        "misfit, clear": misfit * clear(heard),
        "another word fits better": ramp(-misfit, 0, 4),
    }
    return _named(kind, found)


def clear(heard: Heard) -> float:
    """Up to 1 in a silent room, where no noise excuses a poor fit."""
    return ramp(heard.level_db - heard.noise_db, 20, 35) * (heard.call is None)


def _named(kind: str, features: Features) -> Features:
    return {f"{kind}: {name}": value for name, value in features.items()}
