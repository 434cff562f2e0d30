"""Moonshine's own decoder: what it expects next, after any tokens."""

from pathlib import Path

import numpy as np

from host.ear.protocol import Samples
from host.ear.runtime import load
from host.ear.tokens import Tokens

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
        """The log-probability of each token after the prompt."""
        memory = dict.fromkeys(self._memories, np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32))
        memory["encoder_hidden_states"] = frames
        return self._run(memory, (START, *prompt), self._memories)

    def follow(self, memory: Memory, token: int) -> tuple[Samples, Memory]:
        # What it keeps of the encoder's frames is computed on the first step alone.
        return self._run(memory, (token,), [name for name in self._memories if "decoder" in name])

    def transcribe(self, frames: Samples) -> str:
        chances, memory = self.begin(frames)
        tokens: list[int] = []
        while (token := int(chances.argmax())) != END and len(tokens) < frames.shape[1] // FRAMES_PER_TOKEN + 2:
            tokens.append(token)
            chances, memory = self.follow(memory, token)
        return " ".join(self.tokens.text(tokens).split())

    def _run(self, memory: Memory, tokens: tuple[int, ...], renewed: list[str]) -> tuple[Samples, Memory]:
        step = {
            "input_ids": np.array([tokens], np.int64),
            # It wants one for each sample, and thins them itself. A single one is broadcast over any length.
            "encoder_attention_mask": np.ones((1, 1), np.int64),
            "use_cache_branch": np.array([tokens[0] != START]),
        }
        wanted = ["logits", *(name.replace("past_key_values", "present") for name in renewed)]
        logits, *kept = self._network.run(wanted, {**memory, **step})
        scores = logits[0, -1] - logits[0, -1].max()
        return scores - np.log(np.exp(scores).sum()), memory | dict(zip(renewed, kept, strict=True))
