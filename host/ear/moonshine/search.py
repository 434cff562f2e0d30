"""How well texts fit one utterance's phones. Each list is searched once, however often it is asked about."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import islice, product

import numpy as np

from host.ear.moonshine.ctc import WILD, Lattice
from host.evidence import ANYTHING, Expectation
from host.lang.en.lexicon import lexicon
from host.lang.en.sounds import prepare, pronounce
from host.lang.trie import Trie
from host.tuning import Phones

Sounds = tuple[tuple[str, bytes], ...]
Fillers = tuple[tuple[str, float], ...]


class Search:
    def __init__(self, lattice: Lattice, leads: Fillers, tails: Fillers) -> None:
        self._lattice = lattice
        self._before = lattice.opening(*_fillers(leads, backwards=False))
        self._after = lattice.backwards().opening(*_fillers(tails, backwards=True))
        self._found: dict[tuple[tuple[str, ...], Sounds], dict[str, float]] = {}
        self.talk = Phones.TALK * lattice.anything / lattice.best
        self.noise = float(lattice.silence[-1]) / lattice.best

    @cached_property
    def english(self) -> dict[str, float]:
        return self._score(lexicon().words, lexicon().trie, Phones.FLOOR)

    def fits(self, texts: tuple[str, ...], sounds: Sounds) -> dict[str, float]:
        """For a list that the game expects, and will again."""
        if not texts:
            return {}
        key = _key(texts, sounds)
        if key not in self._found:
            # A sentence fits worse than a word does, but it only has to beat talk, which does too.
            self._found[key] = self._score(texts, _trie(*key), min(Phones.FLOOR, self.talk))
        return self._found[key]

    def fits_once(self, texts: tuple[str, ...]) -> dict[str, float]:
        return self._score(texts, _unkept_trie(texts, ()), Phones.FLOOR)

    def _score(self, texts: Sequence[str], trie: Trie, floor: float) -> dict[str, float]:
        return {texts[entry]: fit for entry, fit in self._lattice.score(trie, self._before, self._after, floor).items()}


def get_ready(expected: Expectation) -> None:
    lexicon()
    _fillers(expected.leads, backwards=False), _fillers(expected.tails, backwards=True)
    for texts in expected.repertoire or expected.phrases, expected.answers:
        _trie(*_key(texts, expected.sounds))


def _key(texts: tuple[str, ...], sounds: Sounds) -> tuple[tuple[str, ...], Sounds]:
    """Only the sounds that these texts use, so that a new round's words do not make the commands' trie stale."""
    words = _words(texts)
    return texts, tuple(pair for pair in sounds if pair[0] in words)


@lru_cache(maxsize=16)
def _words(texts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word.removesuffix("'s") for text in texts for word in (text, *text.split()))


def _unkept_trie(texts: tuple[str, ...], sounds: Sounds) -> Trie:
    own: dict[str, tuple[bytes, ...]] = {}
    for word, sound in sounds:
        own[word] = (*own.get(word, ()), sound)

    prepare({word for text in texts if text not in own for word in text.split()} - own.keys())

    @cache
    def ways(word: str) -> tuple[bytes, ...]:
        if word == ANYTHING:
            return (bytes([WILD]),)
        if word.endswith("'s") and word[:-2] in own:
            return (*(sound + pronounce("zoo")[0][:1] for sound in own[word[:-2]]), *pronounce(word))
        return own.get(word) or pronounce(word)

    def said(text: str) -> Iterable[bytes]:
        words = [text] if text in own else text.split()
        return ways(text) if len(words) == 1 else map(b"".join, islice(product(*map(ways, words)), Phones.WAYS_TO_SAY))

    return Trie.of((entry, sound) for entry, text in enumerate(texts) for sound in said(text))


_trie = lru_cache(maxsize=16)(_unkept_trie)


@lru_cache(maxsize=16)
def _fillers(fillers: Fillers, backwards: bool) -> tuple[Trie, np.ndarray]:
    step = -1 if backwards else 1
    sounds = ((entry, sound[::step]) for entry, (text, _) in enumerate(fillers) for sound in pronounce(text))
    return Trie.of(sounds), np.array([weight for _, weight in fillers], np.float64)
