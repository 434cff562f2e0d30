"""A second opinion on one word, from the decoder. Its mistakes are not the phone head's, so the two do better together.

The decoder was trained on sentences and is lost with a lone word. So a recorded "The word is" goes before the
sound, and the decoder is made to have written it.
"""

import heapq
from collections.abc import Callable, Container, Hashable, Mapping
from functools import cache
from math import exp, inf, log
from string import capwords

import numpy as np
import soundfile

from host.ear.moonshine.decoder import END, Decoder
from host.ear.protocol import Samples
from host.ear.runtime import DATA
from host.lang.en.lexicon import lexicon
from host.tuning import Opinion

PROMPT = " The word is"


@cache
def carrier() -> Samples:
    """PROMPT in flite's slt voice, at the level that utterances are brought to."""
    return np.asarray(soundfile.read(DATA / "carrier.flac", dtype="float32")[0])


class SecondOpinion:
    def __init__(self, decoder: Decoder, frames: Samples) -> None:
        """`frames` are the encoder's, for the carrier and then the utterance."""
        self._decoder = decoder
        self._stops = [END, *(decoder.tokens.of(mark)[0] for mark in ".,?!")]
        self._first, self._memory = decoder.begin(frames, decoder.tokens.of(PROMPT))

    def proposals(self) -> tuple[str, ...]:
        """The likeliest first tokens that are whole words. The head may have passed over them."""
        tokens = self._first[0].argpartition(-Opinion.PROPOSALS)[-Opinion.PROPOSALS :].tolist()
        words = {self._decoder.tokens.text([token]).strip().lower() for token in tokens}
        return tuple(sorted(filter(lexicon().zipf, words)))

    def revise(
        self, fits: Mapping[str, float], expected: Container[str], sound_of: Callable[[str], Hashable]
    ) -> dict[str, float]:
        """The head's fits with this opinion mixed in. The best fit keeps its size, so talk and noise still compare."""
        zipf = {text: max(lexicon().zipf(text), Opinion.RAREST_ZIPF) for text in fits}
        promise = {
            text: Opinion.HEAD_WEIGHT * log(fit) + (Opinion.EXPECTED_ZIPF if text in expected else min(zipf[text], 5))
            for text, fit in fits.items()
        }
        scores = self._score(
            {text: promise[text] for text in heapq.nlargest(Opinion.CANDIDATES, fits, promise.__getitem__)}
        )
        # Spelling is no evidence: "Jo" gets what "Joe" got.
        by_sound: dict[Hashable, float] = {}
        for text, score in scores.items():
            sound = sound_of(text)
            by_sound[sound] = max(by_sound.get(sound, -inf), score - Opinion.FREQUENCY_WEIGHT * zipf[text] * log(10))
        unscored = min(by_sound.values())
        mixed = {
            text: fit**Opinion.HEAD_WEIGHT * exp(Opinion.DECODER_WEIGHT * by_sound.get(sound_of(text), unscored))
            for text, fit in fits.items()
        }
        scale = max(fits.values()) / max(mixed.values())
        return {text: scale * fit for text, fit in mixed.items()}

    def _score(self, promise: Mapping[str, float]) -> dict[str, float]:
        """The log-probability of each text. The steps go to those that, with their `promise`, are likeliest."""
        spellings = [
            (text, self._decoder.tokens.of(f" {way}"))
            for text in promise
            for way in dict.fromkeys((text, text.capitalize(), capwords(text)))
        ]
        scores = {(text, tokens): float(self._first[0, tokens[0]]) for text, tokens in spellings}
        untried = {(text, tokens): len(tokens) for text, tokens in spellings}  # the stop after it is one of them
        followed: list[tuple[int, ...]] = [()]
        memory = self._memory
        for depth, (width, margin) in enumerate(Opinion.STEPS, 1):
            hope = {each: Opinion.DECODER_WEIGHT * score + promise[each[0]] for each, score in scores.items()}
            ranked = sorted(hope, key=hope.__getitem__, reverse=True)
            ready = [each for each in ranked if len(each[1]) >= depth and each[1][: depth - 1] in followed]
            starts = list(dict.fromkeys(each[1][:depth] for each in ready if hope[each] > hope[ranked[0]] - margin))
            if not starts:
                break
            rows, followed = [followed.index(start[:-1]) for start in starts[:width]], starts[:width]
            chances, memory = self._decoder.follow(memory, rows, [start[-1] for start in followed])
            for text, tokens in ready:
                if tokens[:depth] in followed:
                    after = chances[followed.index(tokens[:depth]), list(tokens[depth : depth + 1] or self._stops)]
                    scores[text, tokens] += float(np.logaddexp.reduce(after))
                    untried[text, tokens] -= 1
        totals = dict.fromkeys(promise, -inf)
        for (text, tokens), score in scores.items():
            guess = Opinion.UNTRIED_TOKEN * max(untried[text, tokens] - 0.5, 0)
            totals[text] = float(np.logaddexp(totals[text], score + guess))
        return totals
