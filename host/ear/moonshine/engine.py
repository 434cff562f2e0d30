"""The default engine: Moonshine's frozen encoder, our phone head, and a score for all that could have been said."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from host.ear.moonshine import word_search
from host.ear.moonshine.ctc import Lattice
from host.ear.moonshine.decoder import Decoder
from host.ear.moonshine.search import Fillers, Search, get_ready
from host.ear.moonshine.second_opinion import SecondOpinion, carrier
from host.ear.moonshine.table_talk import written_down
from host.ear.moonshine.trail import Trail
from host.ear.protocol import Draft, Evidence, Expectation, Find, Leaning, Samples
from host.ear.runtime import DATA, load
from host.errors import Problem
from host.evidence import ANYTHING, Shape
from host.lang.en.sounds import pronounce
from host.tuning import Opinion, Phones

LEVEL = 0.05  # the head was trained on speech at this RMS
SHORTEST = 4800  # samples; the encoder's convolutions need some
AROUND = 3  # frames on each side of a phone that belong to it
LEAD_IN_DROPPED = 1600  # samples, so that the word follows the carrier as it would in a sentence


@dataclass(frozen=True)
class Encoded:
    samples: Samples
    frames: Samples
    phones: Samples
    lattice: Lattice
    shape: Shape | None
    searches: dict[tuple[Fillers, Fillers], Search] = field(default_factory=dict)


def start(models: Path) -> "MoonshineEngine":
    return MoonshineEngine()


class MoonshineEngine:
    name = "moonshine"

    def __init__(self) -> None:
        # Importing the package would load its own runtime, which is not used.
        package = find_spec("moonshine_voice")
        if package is None or package.origin is None:
            raise Problem("The Moonshine model is missing: install kings-cup again.")
        self._folder = Path(package.origin).parent / "assets" / "tiny-en"
        self._thread = threading.local()

    def prepare(self, expected: Expectation) -> None:
        _ = self._encoder, self._head
        get_ready(expected)

    def weigh(self, samples: Samples, expected: Expectation) -> Evidence:
        encoded, fillers = self._encode(samples), (expected.leads, expected.tails)
        if fillers not in encoded.searches:
            encoded.searches[fillers] = Search(encoded.lattice, *fillers)
        lattice, search = encoded.lattice, encoded.searches[fillers]
        phrases = search.fits(expected.repertoire or expected.phrases, expected.sounds)
        words = search.english | search.fits(expected.answers, expected.sounds) | search.fits(expected.said, ())
        if expected.careful and words and len(lattice.sound) <= Opinion.LONGEST_WORD:
            opinion = self._second_opinion(samples)
            proposed = opinion.proposals()
            words = dict.fromkeys(proposed, Phones.FLOOR) | search.fits_once(proposed) | words
            plain = {text: fit for text, fit in phrases.items() if ANYTHING not in text}
            own = {word: (sound,) for word, sound in reversed(expected.sounds)}
            revised = opinion.revise(
                words | plain,
                {*expected.phrases, *expected.answers, *expected.said},
                lambda text: own.get(text) or pronounce(text)[:1],
            )
            phrases = phrases | {text: revised[text] for text in plain}
            words = {text: revised[text] for text in words}
        return Evidence(phrases, words, search.talk, search.noise, lattice.sound, encoded.shape)

    def transcribe(self, samples: Samples) -> str:
        return self._decoder.transcribe(self._encode(samples).frames)

    def drafts(self, samples: Samples, leaning: Leaning) -> tuple[Draft, ...]:
        encoded = self._encode(samples)
        return written_down(self._decoder, encoded.frames, Trail(encoded.lattice, leaning.names), leaning)

    def spot(self, samples: Samples, words: tuple[str, ...]) -> list[Find]:
        return word_search.found(self, samples, self._encode(samples).phones, words)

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

    def _second_opinion(self, samples: Samples) -> SecondOpinion:
        audio = np.concatenate([carrier(), _levelled(samples)[LEAD_IN_DROPPED:]])
        return SecondOpinion(self._decoder, self._frames(audio[None]))

    def _frames(self, audio: Samples) -> Samples:
        feed = {"input_values": audio, "attention_mask": np.ones(audio.shape, np.int64)}
        return np.asarray(self._encoder.run(None, feed)[0])

    def _encode(self, samples: Samples) -> Encoded:
        """One utterance is often weighed more than once, so each lane's last is kept."""
        last: Encoded | None = getattr(self._thread, "last", None)
        if last is None or last.samples is not samples:
            audio = _levelled(np.pad(samples, (0, max(SHORTEST - len(samples), 0))))[None]
            frames = self._frames(audio)
            (phones,), (shape,) = self._head.run(None, {"frames": frames, "samples": audio})
            last = self._thread.last = Encoded(samples, frames, phones, Lattice.of(phones), _spoken(shape, phones))
        return last


def _spoken(shape: Shape, phones: Samples) -> Shape | None:
    """Without the silence, or the talk, before the first phone and after the last."""
    frames = np.flatnonzero(phones.argmax(axis=1))
    return shape[max(frames[0] - AROUND, 0) : frames[-1] + 1 + AROUND] if len(frames) else None


def _levelled(samples: Samples) -> Samples:
    """At LEVEL, measured over the 20 ms frames within 20 dB of the loudest, so that pauses do not count."""
    powers = samples[: len(samples) // 320 * 320].reshape(-1, 320).var(axis=1)
    rms = np.sqrt(powers[powers >= powers.max() / 100].mean())
    return np.asarray((samples - samples.mean()) * LEVEL / max(rms, 1e-6), np.float32)
