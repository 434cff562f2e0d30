"""Loads a network into onnxruntime."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from host.errors import Problem

_give_way: ContextVar[Callable[[], bool]] = ContextVar("give_way", default=lambda: False)


class GaveWay(Exception):
    pass


@contextmanager
def giving_way(when: Callable[[], bool]) -> Iterator[None]:
    """Inside this, on this thread, no network starts a run once `when` holds. It raises GaveWay."""
    token = _give_way.set(when)
    try:
        yield
    finally:
        _give_way.reset(token)


class Network:
    def __init__(self, session: Any) -> None:
        self._session, self.get_inputs = session, session.get_inputs

    def run(self, outputs: list[str] | None, feed: dict[str, Any]) -> Any:
        if _give_way.get()():
            raise GaveWay
        return self._session.run(outputs, feed)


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
        return Network(onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"]))
    except Exception as error:  # onnxruntime's errors share no narrower class
        raise Problem(f"The model {path} is missing or damaged: install kings-cup again.") from error
