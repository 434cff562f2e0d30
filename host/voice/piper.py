"""A Piper voice, run in onnxruntime on the phonemes of the espeak-ng program. Only the worker imports this."""

import json
import os
import re
import shutil
import subprocess
import textwrap
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

# The network needs about a megabyte for each phoneme, so a long sentence is said a breath at a time.
BREATH = 48  # phonemes
# These voices learned from long sentences, and garble a word alone: "Anna?" comes out as "ow". So it is said after
# "The next is", which is then cut off where the pause is quietest. The graph's own count of frames finds the pause.
LEAD_IN = "ðə nˈɛkst ɪz, "  # noqa: RUF001
ALONE_NOISE, ALONE_SPEED = 0.6, 0.85  # of the usual
DURATIONS, GRAPH_BYTES = b"/Ceil_output_0", 2_000_000  # the name of that count, which comes before the weights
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
        with model.open("rb") as file, open(os.memfd_create("voice"), "wb") as copy:  # noqa: PTH123
            self._leads_in = self._config["espeak"]["voice"].startswith("en") and DURATIONS in file.read(GRAPH_BYTES)
            file.seek(0)
            shutil.copyfileobj(file, copy)
            # Protocol buffers merge when they are joined, so this adds an output: model.graph.output.name.
            copy.write(_field(7, _field(12, _field(1, DURATIONS))) if self._leads_in else b"")
            copy.flush()
            path = f"/proc/self/fd/{copy.fileno()}"
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def render(self, text: str, speed: float, run: Any = None) -> Iterator[NDArray[np.float32]]:
        """`run` is a RunOptions, through which another thread can make this raise."""
        for breath in breaths(clauses(text, self._config["espeak"]["voice"]), round(BREATH * min(speed, 1))):
            if self._leads_in and " " not in breath:
                yield self._alone(breath, speed, run)
            else:
                yield self._run(breath, speed, 1, run)[0]

    def _alone(self, word: str, speed: float, run: Any) -> NDArray[np.float32]:
        samples, durations = self._run(LEAD_IN + word, speed * ALONE_SPEED, ALONE_NOISE, run)
        ends, count = durations.cumsum().astype(int), len(self._ids(LEAD_IN))
        frames = samples.reshape(ends[-1], -1)
        first, last = ends[count - 4], ends[count - 2]  # the lead-in's last space, and the blank after it
        return frames[first + frames[first:last].std(axis=1).argmin() :].ravel()

    def _run(self, phonemes: str, speed: float, noise: float, run: Any) -> list[NDArray[np.float32]]:
        ids, usual = self._ids(phonemes), self._config["inference"]
        scales = [usual["noise_scale"] * noise, usual["length_scale"] / speed, usual["noise_w"]]
        inputs = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": np.array(scales, "f4")}
        speaker = {"sid": np.array([0])} if self._config["num_speakers"] > 1 else {}
        return [output.ravel() for output in self._session.run(None, inputs | speaker, run)]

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


def _field(number: int, content: bytes) -> bytes:
    return bytes([number << 3 | 2, len(content)]) + content
