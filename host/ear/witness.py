"""A second opinion on one word, from the decoder. Its mistakes are not the phone head's, so the two do better together.

The decoder was trained on sentences and is lost with a lone word. So a recorded "The word is" goes before the
sound, and the decoder is made to have written it.
"""

import heapq
from collections.abc import Container, Mapping
from functools import cache
from math import exp, inf, log

import numpy as np
import soundfile

from host.ear.decoder import END, Decoder, Memory
from host.ear.protocol import Samples
from host.ear.runtime import DATA
from host.words.lexicon import lexicon
from host.words.sounds import pronounce

PROMPT = " The word is"
STEPS = 8  # of the decoder, for one utterance. Each takes a few milliseconds
UNTRIED_TOKEN = -2.0  # the guess for a token that there was no step left for
PROPOSALS, CANDIDATES = 12, 40
# How much each opinion counts, and how much of a word's frequency is taken back out of the decoder's.
HEAD_WEIGHT, DECODER_WEIGHT, FREQUENCY_WEIGHT = 0.55, 0.6, 0.3
RAREST_ZIPF, EXPECTED_ZIPF = 3.0, 8.0


@cache
def carrier() -> Samples:
    """PROMPT in flite's slt voice, at the level that utterances are brought to."""
    return np.asarray(soundfile.read(DATA / "carrier.flac", dtype="float32")[0])


class Witness:
    def __init__(self, decoder: Decoder, frames: Samples) -> None:
        """`frames` are the encoder's, for the carrier and then the utterance."""
        self._decoder = decoder
        self._stops = [END, *(decoder.tokens.of(mark)[0] for mark in ".,?!")]
        self._known: dict[tuple[int, ...], tuple[Samples, Memory]] = {
            (): decoder.begin(frames, decoder.tokens.of(PROMPT))
        }

    def proposals(self) -> tuple[str, ...]:
        """The likeliest first tokens that are whole words. The head may have passed over them."""
        tokens = self._after(()).argpartition(-PROPOSALS)[-PROPOSALS:].tolist()
        words = {self._decoder.tokens.text([token]).strip().lower() for token in tokens}
        return tuple(sorted(filter(lexicon().zipf, words)))

    def revise(self, fits: Mapping[str, float], expected: Container[str]) -> dict[str, float]:
        """The head's fits with this opinion mixed in. The best fit keeps its size, so talk and noise still compare."""
        zipf = {text: max(lexicon().zipf(text), RAREST_ZIPF) for text in fits}
        promise = {
            text: HEAD_WEIGHT * log(fit) + (EXPECTED_ZIPF if text in expected else min(zipf[text], 5))
            for text, fit in fits.items()
        }
        scores = self._score({text: promise[text] for text in heapq.nlargest(CANDIDATES, fits, promise.__getitem__)})
        # Spelling is no evidence: "Jo" gets what "Joe" got.
        by_sound: dict[tuple[bytes, ...], float] = {}
        for text, score in scores.items():
            sound = pronounce(text)[:1]
            by_sound[sound] = max(by_sound.get(sound, -inf), score - FREQUENCY_WEIGHT * zipf[text] * log(10))
        unscored = min(by_sound.values())
        mixed = {
            text: fit**HEAD_WEIGHT * exp(DECODER_WEIGHT * by_sound.get(pronounce(text)[:1], unscored))
            for text, fit in fits.items()
        }
        scale = max(fits.values()) / max(mixed.values())
        return {text: scale * fit for text, fit in mixed.items()}

    def _score(self, promise: Mapping[str, float]) -> dict[str, float]:
        """The log-probability of each text. The steps go to those that, with their `promise`, are likeliest."""
        spellings = [(text, self._decoder.tokens.of(f" {way}")) for text in promise for way in {text, text.title()}]
        taken: set[tuple[int, ...]] = {()}

        def so_far(tokens: tuple[int, ...]) -> tuple[float, int]:
            """The score of as many tokens as can be scored yet, and how many that is."""
            length = next((n for n in range(len(tokens) + 1) if tokens[:n] not in taken), len(tokens) + 1)
            score = sum(float(self._after(tokens[:n])[token]) for n, token in enumerate(tokens[:length]))
            if length > len(tokens):
                score += float(np.logaddexp.reduce(self._after(tokens)[self._stops]))
            return score, length

        queue = [(-so_far(tokens)[0] - promise[text], text, tokens) for text, tokens in spellings]
        heapq.heapify(queue)
        while queue and len(taken) <= STEPS:
            _, text, tokens = heapq.heappop(queue)
            if (length := so_far(tokens)[1]) <= len(tokens):
                taken.add(tokens[:length])
                heapq.heappush(queue, (-so_far(tokens)[0] - promise[text], text, tokens))
        scores = dict.fromkeys(promise, -inf)
        for text, tokens in spellings:
            score, length = so_far(tokens)
            untried = len(tokens) + 1 - length
            scores[text] = float(np.logaddexp(scores[text], score + UNTRIED_TOKEN * max(untried - 0.5, 0)))
        return scores

    def _after(self, tokens: tuple[int, ...]) -> Samples:
        if tokens not in self._known:
            self._after(tokens[:-1])
            self._known[tokens] = self._decoder.follow(self._known[tokens[:-1]][1], tokens[-1])
        return self._known[tokens][0]
