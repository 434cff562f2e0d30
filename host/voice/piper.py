"""A Piper voice, run in onnxruntime on the phonemes of the espeak-ng program. Only the worker imports this."""

import json
import re
import subprocess
import textwrap
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from host.voice.graph import Graph

BREATH = 48  # phonemes. A longer sentence is said a breath at a time, which bounds the encoder's memory
# The decoder turns frames into samples. It is most of the work, and needs 17 MB for each second, so it is run apart: on
# a window at a time, with a margin as wide as it looks to each side.
DECODER, WINDOW, MARGIN = b"/dec/conv_pre/Conv", 128, 12
# These voices learned from long sentences, and garble a word alone: "Anna?" comes out as "ow". So it is said after
# "The next is", which is then cut off where the pause is quietest. The graph's own count of frames finds the pause.
LEAD_IN = "ðə nˈɛkst ɪz, "  # noqa: RUF001
ALONE_NOISE, ALONE_SPEED = 0.6, 0.85  # of the usual
DURATIONS = b"/Ceil_output_0"  # the name of that count
_CLAUSE_END = re.compile(r"(?<=[,.;:!?]) ")
_OTHER_LANGUAGE = re.compile(r"\([\w-]+\)")
MARKS = ",.;:!?"


class Network:
    def __init__(self, model: Path) -> None:
        self._config = json.loads(Path(f"{model}.json").read_bytes())
        self.rate: int = self._config["audio"]["sample_rate"]
        onnxruntime.set_seed(0)  # the network draws noise, and the same sentences should give the same sound
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1  # the caller's, with the caller's priority
        # Each of these holds on to memory that the network has finished with.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
        # Optimising triples the time to load, and renders no faster.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        model = model.resolve()  # onnxruntime follows no link out of the folder
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(model.parent))
        graph = Graph(model)
        # With several speakers the decoder has a second input.
        in_halves = self._config["num_speakers"] == 1 and graph.mentions(DECODER) and graph.mentions(DURATIONS)
        self._leads_in = in_halves and self._config["espeak"]["voice"].startswith("en")
        self._first, *self._decoder = (
            onnxruntime.InferenceSession(part, options, providers=["CPUExecutionProvider"])
            for part in (graph.halves(DECODER, [DURATIONS]) if in_halves else [graph.whole()])
        )

    def render(self, text: str, speed: float, run: Any = None) -> Iterator[NDArray[np.float32]]:
        """`run` is a RunOptions, through which another thread can make this raise."""
        for breath in breaths(clauses(text, self._config["espeak"]["voice"]), round(BREATH * min(speed, 1))):
            if self._leads_in and " " not in breath:
                yield self._alone(breath, speed, run)
            else:
                made = self._run(breath, speed, 1, run)[0]
                yield (self._decoded(made, 0, run) if self._decoder else made).ravel()

    def _alone(self, word: str, speed: float, run: Any) -> NDArray[np.float32]:
        frames, durations = self._run(LEAD_IN + word, speed * ALONE_SPEED, ALONE_NOISE, run)
        ends, count = durations.cumsum().astype(int), len(self._ids(LEAD_IN))
        first, last = ends[count - 4], ends[count - 2]  # the lead-in's last space, and the blank after it
        samples = self._decoded(frames, first, run)
        return samples[samples[: last - first].std(axis=1).argmin() :].ravel()

    def _decoded(self, frames: NDArray[np.float32], first: int, run: Any) -> NDArray[np.float32]:
        """A row of samples for each frame from the `first` on."""
        decoder, count = self._decoder[0], frames.shape[-1]
        rows = []
        for window in np.array_split(np.arange(first, count), -((first - count) // WINDOW)):
            start = max(window[0] - MARGIN, 0)
            seen = np.ascontiguousarray(frames[..., start : window[-1] + 1 + MARGIN])
            [samples] = decoder.run(None, {decoder.get_inputs()[0].name: seen}, run)
            rows.append(samples.reshape(seen.shape[-1], -1)[window - start])
        return np.concatenate(rows)

    def _run(self, phonemes: str, speed: float, noise: float, run: Any) -> list[NDArray[np.float32]]:
        ids, usual = self._ids(phonemes), self._config["inference"]
        scales = [usual["noise_scale"] * noise, usual["length_scale"] / speed, usual["noise_w"]]
        inputs = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": np.array(scales, "f4")}
        speaker = {"sid": np.array([0])} if self._config["num_speakers"] > 1 else {}
        return list(self._first.run(None, inputs | speaker, run))

    def _ids(self, phonemes: str) -> list[int]:
        numbers = self._config["phoneme_id_map"]
        symbols = "_".join(["^", *(each for each in phonemes if each in numbers), "$"])
        return [number for symbol in symbols for number in numbers[symbol]]


def clauses(text: str, accent: str) -> list[str]:
    """The phonemes of each, with the mark that ends it. espeak-ng drops the marks, and the voice's tune needs them."""
    written = _CLAUSE_END.split(text)
    command = ["espeak-ng", "-q", "--ipa", "-v", accent]
    ipa = subprocess.run(command, input=f"{text}\n", capture_output=True, encoding="utf-8", check=True).stdout
    said = [line for line in map(str.strip, _OTHER_LANGUAGE.sub("", ipa).splitlines()) if line]
    marks = [clause[-1] if clause.endswith(tuple(MARKS)) else "." for clause in written]
    if len(marks) != len(said):  # it broke at a dash, or not at "Dr."
        marks = [*"," * (len(said) - 1), marks[-1]]
    return [unicodedata.normalize("NFD", clause + mark) for clause, mark in zip(said, marks, strict=False)]


def breaths(clauses: list[str], longest: int) -> list[str]:
    """Whole clauses together where they fit. One that is too long by half is cut between words."""
    found: list[str] = []
    for clause in clauses:
        if found and len(found[-1]) + len(clause) < longest:
            found[-1] += f" {clause}"
        else:
            found += textwrap.wrap(clause, longest) if len(clause) > 1.5 * longest else [clause]
    return found
