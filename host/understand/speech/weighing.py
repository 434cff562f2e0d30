"""The ear's evidence, weighed by what the game expects: how much speaks for each thing that a sound may have been."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace

from host.evidence import Evidence, Expectation, Heard
from host.game.moves import PENALTIES
from host.game.state import Phase
from host.tuning import Calls, Heckles, Levels, Weighing
from host.understand.commands import Intent, act_on
from host.understand.odds import as_answer, best, in_talk
from host.understand.situation import Situation
from host.understand.speech.expecting import REMARKS, expectation
from host.understand.speech.owed import Owed, read_as_owed
from host.understand.speech.room import standing_out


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


def weigh(heard: Heard, now: Situation, near: float) -> Weights:
    expected = expectation(now)
    for careful in (False, True):
        evidence = heard.sound.weigh(replace(expected, careful=careful))
        commands, wordings = _commands(evidence, now)
        owed = read_as_owed(heard, evidence, expected, now, near)
        voice = own_voice(heard, evidence)
        talk = _talk(heard, evidence, now, near) / min(voice, Heckles.OWN_TALK)
        noise = _noise(heard, evidence) / voice + _fillers(evidence, expected) / min(voice, Heckles.OWN_TALK)
        for_the_host = sum(commands.values()) + owed.weight
        # Weighing the others up is the same as weighing down all that was meant for the host.
        total = for_the_host + (talk + noise) / max(near, 1e-9) + 1e-300
        one_word = near > Levels.NEAR and length_s(heard, evidence) < Weighing.SENTENCE_S
        settled = owed.likeliest > Weighing.SETTLED_ANSWER * total or _settled(commands, wordings, evidence, total, now)
        if settled or for_the_host < Weighing.HOPELESS * total or not one_word:
            break
    return Weights(evidence, commands, wordings, owed, talk, noise, total, one_word)


def fits_nothing(evidence: Evidence) -> bool:
    return max([*evidence.words.values(), *evidence.phrases.values()], default=0) < Weighing.SCRAP_FIT


def _settled(
    commands: dict[Intent, float], wordings: dict[Intent, str], evidence: Evidence, total: float, now: Situation
) -> bool:
    if not commands:
        return False
    intent = best(commands)
    if evidence.phrases[wordings[intent]] < Weighing.SETTLED_FIT * max(evidence.words.values(), default=0):
        return False
    return (
        commands[intent]
        > (Weighing.SETTLED_PENALTY if isinstance(act_on(intent, now), PENALTIES) else Weighing.SETTLED) * total
    )


def _commands(evidence: Evidence, now: Situation) -> tuple[dict[Intent, float], dict[Intent, str]]:
    """The weight of each command, and the wording of it that fits best."""
    likely = now.allowed
    weights: dict[Intent, float] = defaultdict(float)
    wordings: dict[Intent, str] = {}
    # A name or a yes that the host has just asked for needs no such proof.
    rival = 0 if now.owed is Phase.PLAYER or now.state.question else max(evidence.words.values(), default=0)
    for sentence, fit in sorted(evidence.phrases.items(), key=lambda pair: pair[1]):
        for intent, share in now.phrasebook.spoken.get(sentence, ()):
            if intent.command in likely and not now.round_takes(sentence):
                weights[intent] += fit * share * likely[intent.command] * (fit / max(fit, rival)) ** Weighing.DISTRUST
                wordings[intent] = sentence
    # "Ben was last" and "Ben drinks" may be one move, and should not split its vote.
    first: dict[str, Intent] = {}
    for intent in sorted(weights, key=weights.__getitem__, reverse=True)[:8]:
        same = first.setdefault(repr(act_on(intent, now)), intent)
        if same != intent:
            weights[same] += weights.pop(intent)
    return weights, wordings


def length_s(heard: Heard, evidence: Evidence) -> float:
    """Voices behind a word draw the utterance out, but add no phones to it."""
    return min(heard.seconds, Weighing.PHONE_S * len(evidence.sound)) if evidence.sound else heard.seconds


def own_voice(heard: Heard, evidence: Evidence) -> float:
    """The odds that a word is that of the player who is up. Their sentences are no likelier to be answers."""
    return heard.called_on if length_s(heard, evidence) < Heckles.LONGEST_WORD_S else 1


def _noise(heard: Heard, evidence: Evidence) -> float:
    above = max(heard.level_db - heard.noise_db - Weighing.SWELL_DB, 0)
    return Weighing.NOISE * max(math.exp(-above / Weighing.SWELL_STEP_DB), Weighing.LOUD_NOISE) * evidence.noise


def _fillers(evidence: Evidence, expected: Expectation) -> float:
    """As words, so that a second opinion bears on them too."""
    return Weighing.FILLER_ALONE * sum(share * evidence.words.get(filler, 0) for filler, share in expected.leads)


def _talk(heard: Heard, evidence: Evidence, now: Situation, near: float) -> float:
    english = in_talk()
    one_word = sum(fit * english.get(word, 0) for word, fit in evidence.words.items())
    remarks = sum(evidence.words.get(remark, 0) for remark in REMARKS) / len(REMARKS)
    if now.owed is Phase.WORD and not now.state.question:  # "nice" is as good a word as any to open with
        remarks *= Weighing.OPENING_REMARK
    long = min(max((length_s(heard, evidence) - Weighing.WORD_S) / (Weighing.SENTENCE_S - Weighing.WORD_S), 0), 1)
    if now.owed is Phase.ANSWER and fits_nothing(evidence):
        long = max(long, Weighing.SCRAP)
    called_on = now.owed in (Phase.WORD, Phase.CATEGORY, Phase.ANSWER, Phase.NAME, Phase.PLAYER) or now.state.question
    lone_word = (Weighing.CALLED_ON if called_on else Weighing.LONE_WORD) + Weighing.FAR_WORD * (1 - near)
    scrap = Calls.SCRAP / max(standing_out(heard), 1) if heard.call else Weighing.CHATTY * heard.chatty
    if scrap > lone_word:  # a scrap of talk is cut anywhere, and so may sound like a word that nobody said
        any_word = sum(fit * as_answer().get(word, 0) for word, fit in evidence.words.items())
        one_word, lone_word = one_word + Calls.MISCUT * (any_word - one_word), scrap
    return (
        Weighing.TALK * math.pow(lone_word * Weighing.SHORT_TALK, 1 - long) * evidence.talk
        + lone_word * one_word
        + Weighing.REMARK * remarks
    )
