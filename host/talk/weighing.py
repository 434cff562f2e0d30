"""The ear's evidence, weighed by what the game expects: how much speaks for each thing that a sound may have been."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace

from host.talk.commands import PENALTIES, act_on
from host.talk.english import best, in_talk
from host.talk.expecting import REMARKS, expectation, priors
from host.talk.owed import Owed, read_as_owed
from host.talk.phrasebook import Intent
from host.talk.rhyming import is_answer_not_command
from host.talk.situation import Situation
from host.talk.tries import Tries
from host.words.evidence import Evidence, Expectation, Heard

# What else a sound may be. Raising one ignores more of it, and more players too.
TALK, NOISE, REMARK = 1.0, 0.01, 0.012
FILLER_ALONE = 0.1  # of a filler's share: "um", and then a pause, says nothing either
# The room's own swells stay close to its level. Above the first figure, each step of the second makes one less likely.
SWELL_DB, SWELL_STEP_DB, LOUD_NOISE = 9, 2, 0.1
OPENING_REMARK = 0.05  # of REMARK, when any word may open a Rhyme
# A lone word that is not for the host, and the same while the table waits for someone's answer.
LONE_WORD, CALLED_ON = 0.015, 0.002
FAR_WORD = 0.03  # voices across the room do not wait for anyone
# A short sound is a word of the lexicon far more often than anything else. That fades as it goes on.
SHORT_TALK, WORD_S, SENTENCE_S = 0.05, 0.8, 1.6
# In a round, a sound that no word or phrase fits this well is a scrap of talk, and counts as this much of a sentence.
SCRAP_FIT, SCRAP = 1e-3, 0.6
PHONE_S = 0.16  # a slow phone
# Between these two, a word gets a second opinion, which takes several times as long as the first.
HOPELESS, SETTLED = 0.003, 0.9
SETTLED_PENALTY = 0.999
SETTLED_FIT = 0.2  # against the best English word. A command that wins by being expected is not settled
SETTLED_ANSWER = 0.7  # it is rarely read back, so only the ruling on it must be right
DISTRUST = 0.35  # of a command that fits worse than some English word does. Higher rejects look-alikes, and accents


@dataclass(frozen=True)
class Weights:
    evidence: Evidence
    commands: dict[Intent, float]
    wordings: dict[Intent, str]  # of each command, the one that fits best
    owed: Owed
    talk: float
    noise: float
    total: float
    one_word: bool  # short enough to be one, and said at the table


def weigh(heard: Heard, now: Situation, near: float, tries: Tries) -> Weights:
    expected = expectation(now)
    for careful in (False, True):
        evidence = heard.weigh(replace(expected, careful=careful))
        commands, wordings = _commands(evidence, now)
        owed = read_as_owed(heard, evidence, expected, now, near, tries)
        talk, noise = _talk(heard, evidence, now, near), _noise(heard, evidence, expected)
        for_the_host = sum(commands.values()) + owed.weight
        # Weighing the others up is the same as weighing down all that was meant for the host.
        total = for_the_host + (talk + noise) / max(near, 1e-9) + 1e-300
        one_word = near > 0.5 and _length_s(heard, evidence) < SENTENCE_S
        settled = owed.likeliest > SETTLED_ANSWER * total or _settled(commands, wordings, evidence, total, now)
        if settled or for_the_host < HOPELESS * total or not one_word:
            break
    return Weights(evidence, commands, wordings, owed, talk, noise, total, one_word)


def fits_nothing(evidence: Evidence) -> bool:
    return max([*evidence.words.values(), *evidence.phrases.values()], default=0) < SCRAP_FIT


def _settled(
    commands: dict[Intent, float], wordings: dict[Intent, str], evidence: Evidence, total: float, now: Situation
) -> bool:
    if not commands:
        return False
    intent = best(commands)
    if evidence.phrases[wordings[intent]] < SETTLED_FIT * max(evidence.words.values(), default=0):
        return False
    return commands[intent] > (SETTLED_PENALTY if isinstance(act_on(intent, now), PENALTIES) else SETTLED) * total


def _commands(evidence: Evidence, now: Situation) -> tuple[dict[Intent, float], dict[Intent, str]]:
    """The weight of each command, and the wording of it that fits best."""
    likely = priors(now)
    weights: dict[Intent, float] = defaultdict(float)
    wordings: dict[Intent, str] = {}
    # A name or a yes that the host has just asked for needs no such proof.
    rival = 0 if now.owed == "player" or now.state.question else max(evidence.words.values(), default=0)
    for sentence, fit in sorted(evidence.phrases.items(), key=lambda pair: pair[1]):
        for intent, share in now.phrasebook.spoken.get(sentence, ()):
            if intent.name in likely and not is_answer_not_command(sentence, now):
                weights[intent] += fit * share * likely[intent.name] * (fit / max(fit, rival)) ** DISTRUST
                wordings[intent] = sentence
    # "Ben was last" and "Ben drinks" may be one move, and should not split its vote.
    first: dict[str, Intent] = {}
    for intent in sorted(weights, key=weights.__getitem__, reverse=True)[:8]:
        same = first.setdefault(repr(act_on(intent, now)), intent)
        if same != intent:
            weights[same] += weights.pop(intent)
    return weights, wordings


def _length_s(heard: Heard, evidence: Evidence) -> float:
    """Voices behind a word draw the utterance out, but add no phones to it."""
    return min(heard.seconds, PHONE_S * len(evidence.sound)) if evidence.sound else heard.seconds


def _noise(heard: Heard, evidence: Evidence, expected: Expectation) -> float:
    above = max(heard.level_db - heard.noise_db - SWELL_DB, 0)
    # As words, so that a second opinion bears on them too.
    fillers = sum(share * evidence.words.get(filler, 0) for filler, share in expected.leads)
    return NOISE * max(math.exp(-above / SWELL_STEP_DB), LOUD_NOISE) * evidence.noise + FILLER_ALONE * fillers


def _talk(heard: Heard, evidence: Evidence, now: Situation, near: float) -> float:
    english = in_talk()
    one_word = sum(fit * english.get(word, 0) for word, fit in evidence.words.items())
    remarks = sum(evidence.words.get(remark, 0) for remark in REMARKS) / len(REMARKS)
    if now.owed == "word" and not now.state.question:  # "nice" is as good a word as any to open with
        remarks *= OPENING_REMARK
    long = min(max((_length_s(heard, evidence) - WORD_S) / (SENTENCE_S - WORD_S), 0), 1)
    if now.owed == "answer" and fits_nothing(evidence):
        long = max(long, SCRAP)
    called_on = now.owed in ("word", "category", "answer", "name", "player") or now.state.question
    lone_word = (CALLED_ON if called_on else LONE_WORD) + FAR_WORD * (1 - near)
    return TALK * math.pow(lone_word * SHORT_TALK, 1 - long) * evidence.talk + lone_word * one_word + REMARK * remarks
