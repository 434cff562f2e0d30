"""Vosk as an engine: a grammar for each expectation, and its alternatives as evidence."""

import json
import math
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from host.ear.protocol import RATE, Draft, Evidence, Expectation, Find, Leaning, Samples
from host.ear.vosk import model
from host.ear.vosk.grammar import Grammar
from host.evidence import ANYTHING
from host.lang.en.lexicon import lexicon
from host.lang.en.sounds import prepare, pronounce
from host.models import find_vosk
from host.tuning import Vosk

# Each recogniser keeps the part of its graph that it has searched, which is megabytes. A game flips among a few states.
KEPT = 4

UNKNOWN_SPELLINGS = ("[unk]", "<unk>", "<UNK>")


@dataclass(frozen=True)
class Recogniser:
    """A recogniser for one expectation. The mappings go from the model's spelling to what it means, or how often."""

    kaldi: Any
    grammar: Grammar
    phrases: Mapping[str, Sequence[str]]
    answers: Mapping[str, Sequence[str]]
    leads: Mapping[str, float]
    tails: Mapping[str, float]

    def cores(self, text: str) -> Iterator[tuple[str, float]]:
        """Each way to take a lead and a tail off the text, with how often the two are said."""
        words = text.split()
        for start in range(len(words)):
            if lead := self.leads.get(" ".join(words[:start])):
                for end in range(start + 1, len(words) + 1):
                    if tail := self.tails.get(" ".join(words[end:])):
                        yield " ".join(words[start:end]), lead * tail


def start(models: Path) -> "VoskEngine":
    return VoskEngine(find_vosk(models))


class VoskEngine:
    name = "vosk"

    def __init__(self, folder: Path, decoys: Iterable[str] | None = None) -> None:
        """`decoys` are everyday words of the model's language, commonest first. English is the default."""
        self._model = model.load(folder)
        # One recogniser in two threads aborts the process.
        self._lock = threading.Lock()
        self._unknown = [word for word in UNKNOWN_SPELLINGS if self._knows(word)][:1]
        self._decoys = list(islice(filter(self._knows, lexicon().words if decoys is None else decoys), Vosk.DECOYS))
        self._cached_recogniser = lru_cache(KEPT)(self._recogniser)
        self._last: tuple[Samples, Evidence] | None = None
        self._free = self._kaldi()
        # Its first utterance is slow, which is better spent now than on a player's clock.
        self._decode(self._free, np.zeros(RATE // 2, np.float32))

    def prepare(self, expected: Expectation) -> None:
        if not expected.open:
            self._cached_recogniser(expected)

    def weigh(self, samples: Samples, expected: Expectation) -> Evidence:
        """It has no second opinion to give, so a careful hearing gets the first one again."""
        last = self._last
        if not (expected.careful and last and last[0] is samples):
            last = self._last = samples, self._weigh(samples, expected)
        return last[1]

    def _weigh(self, samples: Samples, expected: Expectation) -> Evidence:
        if expected.open:
            # The free recogniser's scores hold a prior that cannot be taken out again. So it only proposes, and the
            # grammar scores its proposals beside what is expected.
            recogniser = self._recogniser(expected, [text for text in self._decode(self._free, samples) if text])
        else:
            recogniser = self._cached_recogniser(expected)
        if recogniser is None:
            return Evidence(talk=1.0)
        scores = self._decode(recogniser.kaldi, samples)
        fits = {text: score - recogniser.grammar.prior(text) for text, score in scores.items()}
        best = max(fits.values())
        return self._evidence({text: math.exp(fit - best) for text, fit in fits.items()}, recogniser, expected.open)

    def drafts(self, samples: Samples, leaning: Leaning) -> tuple[Draft, ...]:
        return (Draft(self.transcribe(samples), 1.0),)

    def transcribe(self, samples: Samples) -> str:
        scores = self._decode(self._free, samples)
        return " ".join(word for word in max(scores, key=scores.__getitem__).split() if word not in self._unknown)

    def spot(self, samples: Samples, words: tuple[str, ...]) -> list[Find]:
        """It gives no times, so a word is taken to fill the middle half."""
        sentence, quarter = self.transcribe(samples), len(samples) // 4
        return [Find(word, quarter, 3 * quarter, sentence) for word in words if f" {word} " in f" {sentence} "]

    def unknown(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if not self._spellings([word.lower()], {})]

    def _evidence(self, likelihoods: Mapping[str, float], recogniser: Recogniser, free: bool) -> Evidence:
        phrases: dict[str, float] = {}
        words: dict[str, float] = {}
        strays = [0.0]
        for text, likelihood in likelihoods.items():
            explained = not text
            for core, share in recogniser.cores(text):
                meant = [(phrases, phrase) for phrase in recogniser.phrases.get(core, ())]
                meant += [(words, answer) for answer in recogniser.answers.get(core, ())]
                explained |= bool(meant)
                if " " not in core and core not in self._unknown:
                    meant.append((words, core))
                    # Without a free search, a decoy is only the nearest thing to what was said, so it is talk too.
                    explained |= free
                for found, key in meant:
                    found[key] = max(found.get(key, 0.0), likelihood * share)
            if not explained:
                strays.append(likelihood * Vosk.COMMON_WORD ** text.count(" "))
        noise = likelihoods.get("", 0.0)
        best = max(noise, *strays, *phrases.values(), *words.values()) or 1.0
        floor, stray = (
            (Vosk.FREE_TALK, Vosk.COMMON_WORD)
            if free
            else (Vosk.BLIND / (Vosk.BLIND + len(self._decoys)), Vosk.STAND_IN)
        )
        return Evidence(
            phrases={phrase: likelihood / best for phrase, likelihood in phrases.items()},
            words={word: likelihood / best for word, likelihood in words.items()},
            talk=min(1.0, floor + stray * sum(strays) / best),
            noise=noise / best,
        )

    def _recogniser(self, expected: Expectation, proposals: Sequence[str] = ()) -> Recogniser | None:
        sounds = dict(expected.sounds)
        phrases, answers = (
            self._spellings(expected.phrases, sounds),
            self._spellings(expected.answers + expected.said, sounds),
        )
        leads, tails = self._fillers(expected.leads), self._fillers(expected.tails)
        sentences = [*phrases, *answers, *proposals]
        # An empty grammar aborts the process.
        if not sentences and not self._decoys:
            return None
        shares = {**tails, **leads, **dict.fromkeys(self._unknown, Vosk.UNKNOWN_SHARE)}
        grammar = Grammar(sentences, self._decoys, {text: share for text, share in shares.items() if text})
        bare = {"": 1.0}
        return Recogniser(self._kaldi(grammar.json), grammar, phrases, answers, bare | leads, bare | tails)

    def _fillers(self, fillers: Iterable[tuple[str, float]]) -> dict[str, float]:
        return {text: share for text, share in fillers if all(map(self._knows, text.split()))}

    def _spellings(self, texts: Sequence[str], sounds: Mapping[str, bytes]) -> dict[str, list[str]]:
        """The texts by their spelling in the vocabulary. Vosk would drop a word that it lacks, and hear the rest."""
        missing = [word for word in {word for text in texts for word in text.split()} if not self._knows(word)]
        prepare(word for word in missing if word not in sounds)
        others = {word: self._homophone([sounds[word]] if word in sounds else pronounce(word)) for word in missing}
        others[ANYTHING] = "".join(self._unknown)
        spellings: dict[str, list[str]] = {}
        for text in texts:
            words = [others.get(word, word) for word in text.split()]
            if words and all(words):
                spellings.setdefault(" ".join(words), []).append(text)
        return spellings

    def _homophone(self, sounds: Iterable[bytes]) -> str:
        return next((word for sound in sounds for word in _words_said(sound) if self._knows(word)), "")

    def _knows(self, word: str) -> bool:
        # Word 0 is the empty word, which aborts a grammar.
        return bool(self._model.vosk_model_find_word(word) > 0)

    def _kaldi(self, *grammar: str) -> Any:
        """Always a new one: changing a recogniser's grammar at the wrong moment aborts the process."""
        from vosk import KaldiRecognizer

        recogniser = KaldiRecognizer(self._model, RATE, *grammar)
        recogniser.SetMaxAlternatives(Vosk.ALTERNATIVES)
        return recogniser

    def _decode(self, recogniser: Any, samples: Samples) -> dict[str, float]:
        """The alternatives, with their scores in nats."""
        # Kaldi needs dither for digital silence. This is its own amount, but the same every time.
        dither = np.random.default_rng(0).standard_normal(len(samples))
        pcm = np.clip(np.nan_to_num(samples) * 32767 + dither, -32767, 32767).round().astype(np.int16).tobytes()
        with self._lock:
            recogniser.AcceptWaveform(pcm)
            result = json.loads(recogniser.FinalResult())
        worst_first = reversed((result or {}).get("alternatives", []))
        return {" ".join(found["text"].split()): found["confidence"] for found in worst_first} or {"": 0.0}


def _words_said(sound: bytes) -> list[str]:
    """The lexicon's words that have exactly this sound."""
    trie, node = lexicon().trie, 0
    for phone in sound:
        first, last = trie.children[node : node + 2]
        place = trie.phone[first:last].tobytes().find(phone)
        if place < 0:
            return []
        node = int(first) + place
    return [lexicon().words[entry] for entry in trie.entries[trie.endings[node] : trie.endings[node + 1]]]
