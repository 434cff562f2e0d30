"""Loads a network into onnxruntime."""

from pathlib import Path
from typing import Any

from host.errors import Problem

DATA = Path(__file__).with_name("data")


def load(path: Path) -> Any:
    import onnxruntime  # slow, and a typed game never needs it

    options = onnxruntime.SessionOptions()
    # These networks are small: more threads would spin for longer than they would help.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # The arena would keep, all night, whatever the longest sentence needed.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False  # or it would keep a plan for every length of utterance
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower class
        raise Problem(f"The model {path} is missing or damaged: install kings-cup again.") from error
