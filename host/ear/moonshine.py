"""The default engine: Moonshine's frozen encoder, our phone head, and a score for all that could have been said."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from itertools import islice, product
from pathlib import Path
from typing import Any

import numpy as np

from host.ear.ctc import FLOOR, WILD, Lattice
from host.ear.decoder import Decoder
from host.ear.protocol import Evidence, Expectation, Samples
from host.ear.runtime import DATA, load
from host.ear.witness import Witness, carrier
from host.errors import Problem
from host.words.evidence import ANYTHING
from host.words.lexicon import lexicon
from host.words.sounds import prepare, pronounce
from host.words.trie import Trie

Sounds = tuple[tuple[str, bytes], ...]

LEVEL = 0.05  # the head was trained on speech at this RMS
SHORTEST = 4800  # samples; the encoder's convolutions need some
TALK = 0.03  # with ctc.WILD_PHONE, puts three phones of unknown speech at the protocol's 1e-4
FILLER_ALONE = 20  # "um", and then a pause, says nothing either, and is far commoner than "um" with no pause
LONGEST_WORD = 8  # phones. The witness expects one word
LEAD_IN_DROPPED = 1600  # samples, so that the word follows the carrier as it would in a sentence
WAYS_TO_SAY = 4  # pronunciations of one phrase. More cover more accents, and take longer to prepare


class MoonshineEngine:
    name = "moonshine"

    def __init__(self) -> None:
        # Importing the package would load its own runtime, which is not used.
        package = find_spec("moonshine_voice")
        if package is None or package.origin is None:
            raise Problem("The Moonshine model is missing: install kings-cup again.")
        self._folder = Path(package.origin).parent / "assets" / "tiny-en"
        self._last: tuple[Samples, Samples, Lattice] | None = None

    def weigh(self, samples: Samples, expected: Expectation) -> Evidence:
        _, lattice = self._encode(samples)
        before = lattice.opening(*_fillers(expected.leads, backwards=False))
        after = lattice.backwards().opening(*_fillers(expected.tails, backwards=True))

        talk = TALK * lattice.anything / lattice.best

        def score(texts: Sequence[str], trie: Trie, floor: float = FLOOR) -> dict[str, float]:
            return {texts[entry]: fit for entry, fit in lattice.score(trie, before, after, floor).items()}

        def score_expected(texts: tuple[str, ...]) -> dict[str, float]:
            # A sentence fits worse than a word does, but it only has to beat talk, which does too.
            return score(texts, _trie(texts, _only_for(texts, expected.sounds)), min(FLOOR, talk)) if texts else {}

        phrases = score_expected(expected.repertoire or expected.phrases)
        words = score(lexicon().words, lexicon().trie) | score_expected(expected.answers)
        if expected.careful and words and len(lattice.sound) <= LONGEST_WORD:
            witness = self._witness(samples)
            proposed = witness.proposals()
            words = dict.fromkeys(proposed, FLOOR) | score(proposed, _unkept_trie(proposed, ())) | words
            plain = {text: fit for text, fit in phrases.items() if ANYTHING not in text}
            revised = witness.revise(words | plain, {*expected.phrases, *expected.answers})
            phrases |= {text: revised[text] for text in plain}
            words = {text: revised[text] for text in words}
        silent = lattice.silence[-1]
        return Evidence(
            phrases,
            words,
            talk,
            noise=float(silent + FILLER_ALONE * (before[-1] - silent)) / lattice.best,
            sound=lattice.sound,
        )

    def transcribe(self, samples: Samples) -> str:
        return self._decoder.transcribe(self._encode(samples)[0])

    def unknown(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if not pronounce(word)]

    @cached_property
    def _encoder(self) -> Any:
        return load(self._folder / "encoder_model.ort")

    @cached_property
    def _head(self) -> Any:
        return load(DATA / "head.onnx")

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self._folder)

    def _witness(self, samples: Samples) -> Witness:
        audio = np.concatenate([carrier(), _levelled(samples)[LEAD_IN_DROPPED:]])
        return Witness(self._decoder, self._frames(audio[None]))

    def _frames(self, audio: Samples) -> Samples:
        feed = {"input_values": audio, "attention_mask": np.ones(audio.shape, np.int64)}
        return np.asarray(self._encoder.run(None, feed)[0])

    def _encode(self, samples: Samples) -> tuple[Samples, Lattice]:
        """One utterance is often weighed more than once, so the last is kept."""
        if self._last is None or self._last[0] is not samples:
            audio = _levelled(np.pad(samples, (0, max(SHORTEST - len(samples), 0))))[None]
            frames = self._frames(audio)
            phones = self._head.run(None, {"frames": frames, "samples": audio})[0]
            self._last = samples, frames, Lattice.of(phones[0])
        return self._last[1:]


def _levelled(samples: Samples) -> Samples:
    """At LEVEL, measured over the 20 ms frames within 20 dB of the loudest, so that pauses do not count."""
    powers = samples[: len(samples) // 320 * 320].reshape(-1, 320).var(axis=1)
    rms = np.sqrt(powers[powers >= powers.max() / 100].mean())
    return np.asarray((samples - samples.mean()) * LEVEL / max(rms, 1e-6), np.float32)


@lru_cache(maxsize=16)
def _only_for(texts: tuple[str, ...], sounds: Sounds) -> Sounds:
    """The sounds that these texts use, so that a new round's words do not make the commands' trie stale."""
    words = {word.removesuffix("'s") for text in texts for word in (text, *text.split())}
    return tuple(pair for pair in sounds if pair[0] in words)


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
        return ways(text) if len(words) == 1 else map(b"".join, islice(product(*map(ways, words)), WAYS_TO_SAY))

    return Trie.of((entry, sound) for entry, text in enumerate(texts) for sound in said(text))


_trie = lru_cache(maxsize=16)(_unkept_trie)


@lru_cache(maxsize=16)
def _fillers(fillers: tuple[tuple[str, float], ...], backwards: bool) -> tuple[Trie, np.ndarray]:
    step = -1 if backwards else 1
    sounds = ((entry, sound[::step]) for entry, (text, _) in enumerate(fillers) for sound in pronounce(text))
    return Trie.of(sounds), np.array([weight for _, weight in fillers], np.float64)
