"""Compares heads on lone words, without the game: `python -m models.recipe.proxy SPEECH PEOPLE HEAD.onnx...`.

The words are by speakers whom the head has not met, over the held-out end of the coffee house.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from host.ear.moonshine.ctc import Lattice
from host.ear.moonshine.search import Search
from host.lang.en.lexicon import lexicon
from host.lang.en.sounds import pronounce
from host.networks import load
from host.tuning import Phones
from tests.benchmarks.ears import rooms, talking
from tests.speakerphone import speakerphone

from .bank import RATE, Samples, Take
from .examples import raised, slowed
from .people import People, held_out
from .recordings import NOISE_SHARE
from .scenes import LEVEL
from .weights import ENCODER, frames_of

WORDS = 250
BEFORE, AFTER = int(0.16 * RATE), int(0.22 * RATE)  # as the host cuts a call

Heard = tuple[str, dict[str, Samples]]  # a word, and the head's inputs


def scenes(speech: Path, people: People) -> Iterator[tuple[str, list[Heard]]]:
    encoder, clips, rng = load(Path(str(ENCODER))), rooms.load_clips(speech), random.Random(1)
    known = [row for row in people.untaught_words() if lexicon().zipf(row["text"])]
    words = [(row["text"], talking.trimmed(samples)) for row, samples in people.clips(rng.sample(known, WORDS))]
    talkers = people.clips(list(filter(held_out, people.rows("sentence/commonvoice13"))), 4)
    talk = np.concatenate([talking.trimmed(samples) / rooms.active_rms(samples) for _, samples in talkers])
    table, party = (talking.TalkingTable([], clips, name, 1, 1) for name in ("table", "party"))
    for each in table, party:
        each.room.noises = [noise[int(NOISE_SHARE * len(noise)) :] for noise in each.room.noises]

    def heard(dry: Samples, at=table, talk_db: float = -99, device=lambda samples: samples) -> dict[str, Samples]:
        length, start = 2 * RATE + len(dry), rng.randrange(len(talk) - 9 * RATE)
        under = at.from_seat(talk[start : start + length], rng.randrange(rooms.SEATS))[:length] * 10 ** (talk_db / 20)
        mixed = at.room.noise(length) + under
        word = at.from_seat(dry, rng.randrange(rooms.SEATS))[: length - RATE]
        mixed[RATE : RATE + len(word)] += word
        cut = device(mixed)[RATE - BEFORE : RATE + len(dry) + AFTER].astype("float32")
        samples = (cut * LEVEL / rooms.active_rms(cut))[None]
        return {"frames": frames_of(encoder, samples), "samples": samples}

    ways = {
        "at a table": heard,
        "over talk, 8 dB down": lambda dry: heard(dry, talk_db=-8),
        "at a party": lambda dry: heard(dry, party),
        "through a speakerphone": lambda dry: heard(dry, device=speakerphone),
        "clipped": lambda dry: heard(dry, device=lambda samples: samples.clip(-0.03, 0.03)),
        "three times as long": lambda dry: heard(slowed(Take(dry, []), 3).samples),
        "half as high again": lambda dry: heard(raised(Take(dry, []), 1.5).samples),
    }
    for name, way in ways.items():
        yield name, [(text, way(dry)) for text, dry in words]


def measure(head, heard: list[Heard]) -> str:
    """With every word of the lexicon equally likely beforehand."""
    rows = []
    for text, inputs in heard:
        fits = Search(Lattice.of(head.run(None, inputs)[0][0]), (), ()).english
        sounds = {pronounce(word)[0]: fit for word, fit in fits.items()}
        right = max(Phones.FLOOR, fits.get(text, 0), *(sounds.get(sound, 0) for sound in pronounce(text)))
        rows.append([100 * (right >= max(sounds.values(), default=1)), np.log((sum(sounds.values()) or 1) / right)])
    return "{:.0f}% right, {:.2f} nats".format(*np.mean(rows, 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path)
    parser.add_argument("people", type=Path)
    parser.add_argument("heads", type=Path, nargs="+")
    options = parser.parse_args()
    heads = list(map(load, options.heads))
    for name, heard in scenes(options.speech.resolve(), People(options.people)):
        print(name, *(measure(head, heard) for head in heads), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
