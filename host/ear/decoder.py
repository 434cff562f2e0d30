"""Moonshine's own decoder, for free sentences."""

from pathlib import Path

import numpy as np

from host.ear.protocol import Samples
from host.ear.runtime import load

START, END = 1, 2
HEADS, HEAD_SIZE = 8, 36
# On noise it would go on for ever. Nobody says more than about seven tokens a second.
FRAMES_PER_TOKEN = 6


class Decoder:
    def __init__(self, folder: Path) -> None:
        self._network = load(folder / "decoder_model_merged.ort")
        self._tokens = _read_tokens((folder / "tokenizer.bin").read_bytes())
        self._memories = [each.name for each in self._network.get_inputs() if each.name.startswith("past_key_values")]

    def transcribe(self, frames: Samples) -> str:
        feed = dict.fromkeys(self._memories, np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32))
        fixed = {"encoder_hidden_states": frames, "encoder_attention_mask": np.ones(frames.shape[:2], np.int64)}
        wanted = ["logits", *(name.replace("past_key_values", "present") for name in self._memories)]
        tokens = [START]
        for n in range(frames.shape[1] // FRAMES_PER_TOKEN + 2):
            step = {"input_ids": np.array([tokens[-1:]], np.int64), "use_cache_branch": np.array([n > 0])}
            logits, *memories = self._network.run(wanted, feed | fixed | step)
            if (token := int(logits[0, -1].argmax())) == END:
                break
            tokens.append(token)
            # What it keeps of the encoder's frames is computed on the first step alone.
            feed |= {
                name: kept for name, kept in zip(self._memories, memories, strict=True) if not n or "decoder" in name
            }
        text = b"".join(self._tokens[token] for token in tokens[1:]).decode(errors="ignore")
        return " ".join(text.replace("\u2581", " ").split())


def _read_tokens(data: bytes) -> list[bytes]:
    """Each token follows its length: one byte below 128, else two."""
    tokens, at = [], 0
    while at < len(data):
        length, at = data[at], at + 1
        if length >= 128:
            length, at = data[at] * 128 + length - 128, at + 1
        tokens.append(data[at : at + length])
        at += length
    return tokens
