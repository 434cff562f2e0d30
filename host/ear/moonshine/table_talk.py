"""Writes down a sentence, leaning to what is said at this game: "hold the game", and not "all the game"."""

import re
from functools import cache
from itertools import pairwise
from math import exp
from typing import NamedTuple

import numpy as np

from host.ear.moonshine.decoder import END, FRAMES_PER_TOKEN, Decoder
from host.ear.moonshine.trail import Trail
from host.ear.protocol import Samples
from host.evidence import Draft, Leaning
from host.lang.en import usage
from host.lang.en.text import normalise
from host.tuning import Sentences


class Growing(NamedTuple):
    score: float
    nats: float = 0  # the decoder's own part of that
    text: str = ""
    row: int = 0  # of the draft that it goes on from
    token: int = END


def written_down(decoder: Decoder, frames: Samples, trail: Trail, leaning: Leaning) -> tuple[Draft, ...]:
    """A beam search, whose likeliest draft comes first."""
    chances, memory = decoder.begin(frames)
    # A name's tokens are tried whatever the decoder thinks of them.
    named = {token for name in leaning.names for token in decoder.tokens.of(f" {name.title()}")}
    support = cache(lambda said, whole: _support(said, trail, leaning, whole))
    most_gained = Sentences.LEANING * usage.MOST_NATS + Sentences.EXPECTED * bool(leaning.answers)
    drafts = [Growing(0)]
    finished: dict[str, Growing] = {}
    for _ in range(frames.shape[1] // FRAMES_PER_TOKEN + 2):
        longer: dict[str, Growing] = {}
        for hope, row, token in _ways_on(drafts, chances, named):
            # What the phones and the usage could add is bounded, so the rest need not be held against them.
            if hope + most_gained < _cut_off(longer):
                break
            draft = drafts[row]
            text = draft.text + (" " if token == END else decoder.tokens.text([token]))
            said, nats = _said(text), draft.nats + float(chances[row, token])
            new = Growing(nats + support(said, token == END), nats, text, row, token)
            kept = finished if token == END else longer
            kept[said] = max(kept.get(said, new), new)  # of those that differ only in capitals and marks
        drafts = sorted(longer.values(), reverse=True)[: Sentences.BEAM]
        least = max((each.score for each in finished.values()), default=-np.inf) - Sentences.RIVALS
        drafts = [each for each in drafts if each.score > max(least, drafts[0].score - Sentences.MARGIN)]
        if not drafts:
            break
        chances, memory = decoder.follow(memory, [each.row for each in drafts], [each.token for each in drafts])
    ranked = sorted(finished.values() or drafts, reverse=True)[: Sentences.DRAFTS]
    weights = {" ".join(each.text.split()): exp((each.score - ranked[0].score) / Sentences.DOUBT) for each in ranked}
    return tuple(Draft(text, weight / sum(weights.values())) for text, weight in weights.items())


def _ways_on(drafts: list[Growing], chances: Samples, named: set[int]) -> list[tuple[float, int, int]]:
    """Each draft's score with the decoder's for a next token, the draft's row, and the token. The best come first."""
    ways = []
    for row, (draft, next_token) in enumerate(zip(drafts, chances, strict=True)):
        likely = np.flatnonzero(next_token > next_token.max() - Sentences.MARGIN)
        tokens = named.union(likely[np.argsort(-next_token[likely])[: Sentences.TRIED]].tolist())
        ways += [(draft.score + float(next_token[token]), row, token) for token in tokens]
    return sorted(ways, reverse=True)


def _cut_off(longer: dict[str, Growing]) -> float:
    """The score that another draft needs, to be followed."""
    scores = sorted((each.score for each in longer.values()), reverse=True)
    return max([scores[0] - Sentences.MARGIN, *scores[Sentences.BEAM - 1 : Sentences.BEAM]]) if scores else -np.inf


def _said(text: str) -> str:
    """Normalised, and with a space at the end unless the last word may go on."""
    if re.search(r"\w'$", text):
        return normalise(text) + "'"
    return normalise(text) + ("" if re.search(r"\w$", text) else " ")


def _support(said: str, trail: Trail, leaning: Leaning, whole: bool) -> float:
    """What the phones and the game's usage say of a draft, in nats."""
    words = tuple(said.split())
    heard = trail.whole(words) if whole else trail.so_far(words)
    if not said.endswith(" "):
        heard = max(heard, trail.so_far(words[:-1]) - Sentences.UNFINISHED)
    expected = not leaning.answers.isdisjoint((*words, *map(" ".join, pairwise(words))))
    usual = Sentences.LEANING * usage.nats(said, leaning.names) + Sentences.EXPECTED * expected
    return Sentences.PHONES * heard + usual - Sentences.WORD * len(words)
