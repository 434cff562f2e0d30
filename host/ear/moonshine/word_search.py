"""Whether certain words were said in a few seconds of talk. The phones propose, and the decoder must agree."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from host.ear.moonshine.matching import Match, matches
from host.ear.protocol import Engine, Evidence, Expectation, Find, Samples
from host.lang.en.lexicon import lexicon
from host.lang.en.sounds import pronounce
from host.lang.en.text import normalise
from host.tuning import Spotting

FRAME = 384  # samples
BEFORE, AFTER = 3600, 4400  # samples around a word's first and last phones, to hear it alone


def found(engine: Engine, samples: Samples, phones: NDArray[np.float32], words: tuple[str, ...]) -> list[Find]:
    """A word inside a sentence must be in its transcript. One with a gap on each side is heard again by itself."""
    if not (ways := [(word, sound) for word in words for sound in pronounce(word)]):
        return []
    sounds = [sound for _, sound in ways]
    sentence = cache(lambda: normalise(engine.transcribe(samples)))

    def find(word: str, match: Match) -> list[Find]:
        return [Find(word, match.first * FRAME, (match.last + 1) * FRAME, sentence())]

    places = zip(matches(phones, sounds), ways, strict=True)
    ranked = sorted((-match.nats / len(sound), word, sound, match) for match, (word, sound) in places)
    for misfit, word, sound, match in ranked if ranked[0][0] < Spotting.PROPOSED else ():
        plain = len(sound) >= Spotting.LONG and misfit < Spotting.PLAIN  # the decoder cannot spell every name
        if plain or (misfit < Spotting.WRITTEN and f" {word} " in f" {sentence()} "):
            return find(word, match)
    match = max(matches(phones, sounds, Spotting.GAP))
    alone = samples[max(match.first * FRAME - BEFORE, 0) : match.last * FRAME + AFTER]
    word = _heard_alone(engine, alone, words) if match.nats > -Spotting.ALONE else ""
    return find(word, match) if word else []


def _heard_alone(engine: Engine, samples: Samples, words: tuple[str, ...]) -> str:
    for careful, least in (False, Spotting.HOPELESS), (True, Spotting.SURE):
        evidence = engine.weigh(samples, Expectation((), words, open=True, careful=careful))
        if _chance(evidence, words) < least:
            return ""
    return max(words, key=lambda word: evidence.words.get(word, 0))


def _chance(evidence: Evidence, words: tuple[str, ...]) -> float:
    """That it was one of the words, and not any other word, talk or noise."""
    usage = {word: _weight(max(lexicon().zipf(word), Spotting.RAREST_ZIPF)) for word in words}
    scale = Spotting.ALL_WORDS / sum(usage.values())
    theirs = sum(min(scale * usage[word], Spotting.WORD) * evidence.words.get(word, 0) for word in words)
    others = sum(fit * _weight(lexicon().zipf(word)) for word, fit in evidence.words.items() if word not in words)
    return theirs / (theirs + others / _all_weights() + evidence.talk + Spotting.NOISE * evidence.noise + 1e-300)


def _weight(zipf: float) -> float:
    return float(10 ** (Spotting.EXPONENT * zipf))


@cache
def _all_weights() -> float:
    return float((10 ** (Spotting.EXPONENT * lexicon().centizipfs / 100)).sum())
