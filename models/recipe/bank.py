"""Labelled speech, and how it is kept between the recipe's steps."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from host.lang.en.phones import PHONES

RATE = 16000
OPUS_COMPRESSION = 0.88  # about 36 kbit/s: small enough to copy to a GPU machine, and consonants survive

Samples = NDArray[np.float32]
Span = tuple[int, int, list[int] | None]  # first sample, end, phones (None if the dictionary lacks the word)


@dataclass(frozen=True)
class Take:
    """One recording. Any run of its spans may be cut out as an example."""

    samples: Samples
    spans: list[Span]


def numbered(sounds: str) -> list[int]:
    """ARPAbet as the head's output numbers. Stress marks and punctuation are dropped."""
    return [PHONES.index(sound.rstrip("012")) for sound in sounds.split() if sound[0].isalpha()]


def trimmed(samples: Samples, sounds: str) -> Take:
    """A synthesiser's output as one span, without the silence around it."""
    loud = np.flatnonzero(np.abs(samples) > 0.015 * np.abs(samples).max())
    kept = samples[max(0, loud[0] - 480) : loud[-1] + 640]
    return Take(kept / np.abs(kept).max(), [(0, len(kept), numbered(sounds))])


def save(takes: list[Take], path: Path) -> None:
    audio = path.with_suffix(".ogg")
    with soundfile.SoundFile(audio, "w", RATE, 1, "OPUS", compression_level=OPUS_COMPRESSION) as file:
        for take in takes:
            file.write(0.8 * take.samples)
    path.write_text(json.dumps([(len(take.samples), take.spans) for take in takes]))


def load(path: Path) -> list[Take]:
    index = json.loads(path.read_text())
    samples = soundfile.read(path.with_suffix(".ogg"), dtype="float32")[0]
    pieces = np.split(samples, np.cumsum([length for length, _ in index]))
    return [Take(piece, spans) for piece, (_, spans) in zip(pieces, index, strict=False)]
