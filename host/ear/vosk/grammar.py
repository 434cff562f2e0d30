"""A grammar as Vosk really uses it: not a list of sentences, but a bigram model counted from them."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from host.tuning import Vosk

END = ""
# Vosk gives half of each word's probability to what followed it in the grammar, and half to any word at all.
DISCOUNT = 0.5
# Its scores count the grammar at this weight against the sound.
WEIGHT = 0.9


class Grammar:
    def __init__(self, expected: Iterable[str], decoys: Iterable[str], shares: Mapping[str, float]) -> None:
        """`shares` are further sentences, each repeated to make up that share. All words must be in the vocabulary."""
        lines = [*_distinct(expected)] * Vosk.EMPHASIS + [*decoys]
        lines += [text for text, share in shares.items() for _ in range(math.ceil(share * len(lines)))]
        self.json = json.dumps(lines, ensure_ascii=False)
        self._pairs = Counter(pair for line in lines for pair in _pairs(line))
        self._words = Counter({END: len(lines)})
        for (word, _), count in self._pairs.items():
            self._words[word] += count
        self._total = self._words.total()

    def prior(self, text: str) -> float:
        """What this grammar adds to the score of `text`. Follows vosk-api's src/language_model.cc."""
        words = [*text.split(), END]
        chances = [self._alone(words[0])]
        for word, following in pairwise(words):
            seen = DISCOUNT * self._pairs[word, following] / self._words[word]
            chances.append(max(seen, (1 - DISCOUNT) * self._alone(following)))
        return WEIGHT * sum(map(math.log, chances))

    def _alone(self, word: str) -> float:
        return DISCOUNT * self._words[word] / self._total


def _distinct(sentences: Iterable[str]) -> Iterator[str]:
    """A sentence with no new pair of words adds nothing that can be heard, and its words would crowd out others."""
    seen: set[tuple[str, str]] = set()
    for sentence in sentences:
        if not seen.issuperset(pairs := _pairs(sentence)):
            seen.update(pairs)
            yield sentence


def _pairs(sentence: str) -> list[tuple[str, str]]:
    return list(pairwise([*sentence.split(), END]))
