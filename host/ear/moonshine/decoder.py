"""Moonshine's own decoder: what it expects next, after any tokens."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from host.ear.moonshine.tokens import Tokens
from host.ear.protocol import Samples
from host.ear.runtime import load

START, END = 1, 2
HEADS, HEAD_SIZE = 8, 36
# On noise it would go on for ever. Nobody says more than about seven tokens a second.
FRAMES_PER_TOKEN = 6

Memory = dict[str, Samples]  # of the frames and the tokens so far


class Decoder:
    def __init__(self, folder: Path) -> None:
        self.tokens = Tokens(folder / "tokenizer.bin")
        self._network = load(folder / "decoder_model_merged.ort")
        self._memories = [each.name for each in self._network.get_inputs() if each.name.startswith("past_key_values")]

    def begin(self, frames: Samples, prompt: tuple[int, ...] = ()) -> tuple[Samples, Memory]:
        """One row, with the log-probability of each token after the prompt."""
        memory = dict.fromkeys(self._memories, np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32))
        memory["encoder_hidden_states"] = frames
        return self._run(memory, [[START, *prompt]], self._memories, first=True)

    def follow(self, memory: Memory, rows: Sequence[int], tokens: Sequence[int]) -> tuple[Samples, Memory]:
        """Each of these rows goes on with its token. Eight take less than twice as long as one."""
        # What it keeps of the encoder's frames is computed on the first step alone, and is broadcast over the rows.
        own = {name: memory[name][list(rows)] for name in self._memories if "decoder" in name}
        return self._run(memory | own, [[token] for token in tokens], list(own), first=False)

    def transcribe(self, frames: Samples) -> str:
        chances, memory = self.begin(frames)
        tokens: list[int] = []
        while (token := int(chances.argmax())) != END and len(tokens) < frames.shape[1] // FRAMES_PER_TOKEN + 2:
            tokens.append(token)
            chances, memory = self.follow(memory, [0], [token])
        return " ".join(self.tokens.text(tokens).split())

    def _run(self, memory: Memory, tokens: list[list[int]], renewed: list[str], first: bool) -> tuple[Samples, Memory]:
        step = {
            "input_ids": np.array(tokens, np.int64),
            # It wants one for each sample, and thins them itself. A single one is broadcast over any length.
            "encoder_attention_mask": np.ones((1, 1), np.int64),
            "use_cache_branch": np.array([not first]),
        }
        wanted = ["logits", *(name.replace("past_key_values", "present") for name in renewed)]
        logits, *kept = self._network.run(wanted, {**memory, **step})
        scores = logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return scores, memory | dict(zip(renewed, kept, strict=True))
