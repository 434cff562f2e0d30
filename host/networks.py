"""Loads a network into onnxruntime."""

from pathlib import Path
from typing import Any

from host.errors import Problem


def load(path: Path, mapped: bool = False) -> Any:
    """`mapped` leaves weights that have a file of their own where they lie: slower, but held only once."""
    import onnxruntime  # slow

    options = onnxruntime.SessionOptions()
    # These networks are small: more threads would spin for longer than they would help.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # The arena would keep, all night, whatever the longest sentence needed.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False  # or it would keep a plan for every length of utterance
    options.add_session_config_entry("session.disable_prepacking", str(int(mapped)))
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower class
        raise Problem(f"The model {path} is missing or damaged: install kings-cup again.") from error
