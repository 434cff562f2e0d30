"""Every piece of speech that training may draw, on one long tape, and how often each is drawn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import soxr
import torch
from torch import Tensor

from .bank import RATE, Span, Take, numbered

SCENE_LENGTHS = [2048 * blocks for blocks in (6, 8, 10, 12, 16, 20, 24, 32)]  # 0.8 to 4.1 s
LONGEST_RUN = 9  # words
SHORTEST = int(0.2 * RATE)  # anything briefer, cut out of running speech, cannot be made out
PAUSE = int(0.05 * RATE)
HISSES, HISS_LEAD = numbered("S SH Z F CH"), int(0.035 * RATE)  # the aligner starts these late


@dataclass(frozen=True)
class Shelf:
    """The examples that fit one length of scene."""

    length: int
    places: Tensor  # first sample on the tape, and number of samples
    phones: Tensor  # padded with blanks
    odds: Tensor


def slowed(take: Take, factor: float) -> Take:
    """The same pitch at a slower pace, by overlapping windows where they match: lone words are drawn out."""
    hop, reach = 200, 110
    source = np.pad(take.samples, (reach, 4 * hop + 2 * reach))
    made, window = np.zeros(int(len(take.samples) * factor) + 2 * hop, "float32"), np.hanning(2 * hop)
    place = reach - hop
    for at in range(0, len(made) - 2 * hop, hop):
        near, natural = int(at / factor), source[place + hop : place + 3 * hop]
        place = near + int(np.correlate(source[near : near + 2 * hop + 2 * reach], natural).argmax())
        made[at : at + 2 * hop] += window * source[place : place + 2 * hop]
    return Take(made, [(int(start * factor), int(end * factor), phones) for start, end, phones in take.spans])


def raised(take: Take, factor: float) -> Take:
    """A higher voice, at the same pace."""
    return Take(soxr.resample(slowed(take, factor).samples, RATE * factor, RATE, "LQ"), take.spans)


def widened(spans: list[Span]) -> list[Span]:
    """Gives a word its whole opening: the aligner's start is late on a hiss, and can be earlier after a pause."""
    ends = [0] + [end for _, end, _ in spans]
    starts = [
        max(0, start - (PAUSE if start - before > PAUSE else HISS_LEAD * bool(phones and phones[0] in HISSES)))
        for (start, _, phones), before in zip(spans, ends, strict=False)
    ]
    limits = [*starts[1:], ends[-1]]
    return [
        (start, min(end, limit), phones) for start, limit, (_, end, phones) in zip(starts, limits, spans, strict=True)
    ]


def runs(take: Take) -> Iterator[tuple[int, int, tuple[int, ...], float]]:
    """Each run of words with its odds, which favour few words and cuts made in silence."""
    spans = widened(take.spans)
    for first, (start, _, _) in enumerate(spans):
        phones: list[int] = []
        for last in range(first, min(first + LONGEST_RUN, len(spans))):
            _, end, more = spans[last]
            if more is None:
                break
            phones += more
            opens = first == 0 or start - spans[first - 1][1] > PAUSE
            closes = last + 1 == len(spans) or spans[last + 1][0] - end > PAUSE
            if SHORTEST <= end - start < SCENE_LENGTHS[-1] - 0.4 * RATE:
                yield start, end, tuple(phones), (1 + opens) * (1 + 2 * closes) / (1 + last - first) ** 1.3


def tape_of(takes: list[Take]) -> Tensor:
    return torch.tensor(np.concatenate([take.samples for take in takes], dtype="float16"))


def shelve(sources: list[tuple[list[Take], float]], rng: np.random.Generator) -> tuple[Tensor, list[Shelf]]:
    """Each source comes with its share of the examples drawn."""
    places, labels, odds, offset = [], [], [], 0
    for takes, share in sources:
        found = []
        for take in takes:
            found += [((offset + start, end - start), phones, weight) for start, end, phones, weight in runs(take)]
            offset += len(take.samples)
        # The head should not learn that a word is likely just because it was recorded often.
        repeats = Counter(phones for _, phones, _ in found)
        weights = np.array([weight / (repeats[phones] ** 0.3 if phones else 1) for _, phones, weight in found])
        places += [place for place, _, _ in found]
        labels += [phones for _, phones, _ in found]
        odds += list(share * weights / weights.sum())
    margins = rng.uniform(0.25, 0.65, len(places)) + (rng.random(len(places)) < 0.1) * rng.random(len(places))
    homes = np.searchsorted(SCENE_LENGTHS[:-1], np.array(places)[:, 1] + margins * RATE)
    shelves = []
    for home in np.unique(homes):
        chosen = np.flatnonzero(homes == home)
        width = max(1, *(len(labels[number]) for number in chosen))
        phones = torch.tensor([labels[number] + (0,) * (width - len(labels[number])) for number in chosen])
        shelf_places, shelf_odds = torch.tensor(np.array(places)[chosen]), torch.tensor(np.array(odds)[chosen])
        shelves.append(Shelf(SCENE_LENGTHS[home], shelf_places, phones, shelf_odds.float()))
    return tape_of([take for takes, _ in sources for take in takes]), shelves
