"""Writes down a sentence, leaning to what is said at this game: "hold the game", and not "all the game"."""

import re
from typing import NamedTuple

import numpy as np

from host.ear.moonshine.decoder import END, FRAMES_PER_TOKEN, Decoder
from host.ear.protocol import Samples
from host.lang.en import usage
from host.lang.en.text import normalise
from host.tuning import Sentences


class Draft(NamedTuple):
    score: float
    nats: float = 0  # the decoder's own part of that
    text: str = ""
    row: int = 0  # of the draft that it goes on from
    token: int = END


def written_down(decoder: Decoder, frames: Samples, names: tuple[str, ...]) -> str:
    """A beam search. `names` are the players', normalised."""
    chances, memory = decoder.begin(frames)
    # A name's tokens are tried whatever the decoder thinks of them.
    named = {token for name in names for token in decoder.tokens.of(f" {name.title()}")}
    drafts, finished = [Draft(0)], Draft(-np.inf)
    for _ in range(frames.shape[1] // FRAMES_PER_TOKEN + 2):
        longer: dict[str, Draft] = {}
        for row, (draft, next_token) in enumerate(zip(drafts, chances, strict=True)):
            likely = np.flatnonzero(next_token > next_token.max() - Sentences.MARGIN)
            for token in named.union(likely[np.argsort(-next_token[likely])[: Sentences.TRIED]].tolist()):
                text = draft.text + (" " if token == END else decoder.tokens.text([token]))
                said = normalise(text) + ("" if re.search(r"\w$", text) else " ")
                said = said.rstrip() + "'" if re.search(r"\w'$", text) else said
                nats = draft.nats + float(next_token[token])
                leaning = Sentences.LEANING * usage.nats(said, names) - Sentences.WORD * len(said.split())
                new = Draft(nats + leaning, nats, text, row, token)
                if token == END:
                    finished = max(finished, new)
                else:  # of those that differ only in capitals and marks, one is enough
                    longer[said] = max(longer.get(said, new), new)
        drafts = sorted(longer.values(), reverse=True)[: Sentences.BEAM]
        drafts = [each for each in drafts if each.score > max(finished.score - 1, drafts[0].score - Sentences.MARGIN)]
        if not drafts:
            break
        chances, memory = decoder.follow(memory, [each.row for each in drafts], [each.token for each in drafts])
    return " ".join((finished if finished.text or not drafts else drafts[0]).text.split())
