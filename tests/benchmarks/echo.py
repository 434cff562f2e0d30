"""Measures the echo canceller under talk that never stops, with no sound card: `python -m tests.benchmarks.echo`.

The talk is the recorded conversation that docs/measurements.md describes. A synthetic player says "draw" over each of
the host's replies but the first two, and a game listens. The same game with no echo shows what the ear itself misses.
"""

import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import numpy as np
import soundfile

from host.audio import RATE
from host.audio.echo import Block
from host.doctor.hearing import Hearer
from host.home import Home
from tests.audio.evenings import BLOCK, evening, replies_in
from tests.host_voices import MODELS
from tests.speech import RECORDINGS, VOICES, spoken

CONDITIONS = {
    "30 ms": {"delay_ms": 30},
    "250 ms": {"delay_ms": 250},
    "250 ms, talk as loud as the words": {"delay_ms": 250, "talk_db": 0},
    "250 ms, clocks 80 ppm apart": {"delay_ms": 250, "ppm": 80},
    "no echo": {"delay_ms": 0, "echo_db": -200},
}
HOSTS = [("piper", 0), ("en-gb", 0.3), ("piper", 0.45), ("piper", 0.6)]  # and for how long the room rings
ANSWER_S = 1.5


def acts(samples, flags, scene):
    """When a game acted, and on what."""
    with tempfile.TemporaryDirectory() as folder:
        hearer = Hearer("moonshine", MODELS, Home(Path(folder)))
        for at in range(0, len(samples), BLOCK):
            talking = bool(scene.played[at : at + BLOCK].any())
            hearer.take(Block(samples[at : at + BLOCK], bool(flags[at : at + BLOCK].any())), talking)
            if hearer.understood:
                yield at, hearer.result().understood


def tally(samples, flags, scene):
    """How many of the words were taken, and how many other things while the host spoke."""
    count = Counter()
    for at, act in acts(samples, flags, scene):
        if any(word.start < at < word.stop + ANSWER_S * RATE for word in scene.words):
            count["heard"] += act == "draw"
        else:
            count["stray"] += any(reply.start < at < reply.stop + ANSWER_S * RATE for reply in scene.replies)
    return count


def main():
    turns = [soundfile.read(file)[0] for file in sorted((RECORDINGS / "conversation").rglob("*.*"))]
    talk = [turn * 0.04 / turn.std() for turn in turns]
    for number, (name, condition) in enumerate(CONDITIONS.items()):
        count, unechoed, learning_s, deaf, removed_db, load = Counter(), Counter(), [], [], [], []
        for seed, (host, ring_s) in enumerate(HOSTS, 100 + number * len(HOSTS)):
            word = spoken("draw", VOICES[seed % len(VOICES)])
            scene = evening(replies_in(host), ring_s=ring_s, seed=seed, talk=talk, word=word, **condition)
            began = time.process_time()
            given, flags = scene.guarded()
            speaking = np.concatenate([flags[reply] for reply in scene.replies])
            load.append((time.process_time() - began) * RATE / len(speaking))
            learning_s.append(np.append(~speaking[RATE:], True).argmax() / RATE + 1)
            deaf.append(np.concatenate([flags[reply] for reply in scene.replies[2:]]).mean())
            last = scene.replies[-1]
            if (
                "echo_db" not in condition and (passed := ~flags[last]).any()
            ):  # talk that is suppressed counts as residue
                left = (given[last] - scene.near[last])[passed]
                removed_db.append(round(10 * np.log10(np.mean(scene.echo[last][passed] ** 2) / np.mean(left**2))))
            count += tally(given, flags, scene) + Counter(words=len(scene.words))
            unechoed += tally(scene.near.astype(np.float32), np.zeros_like(flags), scene)
        print(
            f"{name}: first listens after {median(learning_s):.1f} s of speech (at most {max(learning_s):.1f}), "
            f"deaf for {np.mean(deaf):.0%} of the last six replies, {removed_db} dB removed from the last, "
            f"heard {count['heard']} of {count['words']} words ({unechoed['heard']} with no echo), "
            f"{count['stray']} strays ({unechoed['stray']}), {np.mean(load):.1%} of a core while speaking",
            flush=True,
        )


if __name__ == "__main__":
    main()
