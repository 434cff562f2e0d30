"""Tells a device that has frozen from a machine that is only busy."""

import contextlib
import os
from pathlib import Path

POLL_S = 0.1  # the longest that the host goes without a look at a stream, when nothing holds it up


class Patience:
    """For word from one worker. Time in which the worker or the host was waiting for a processor does not count."""

    def __init__(self, pid: int, limit_s: float, now: float) -> None:
        self._pid, self._looked = pid, now
        self.renew(limit_s)

    def renew(self, limit_s: float) -> None:
        self._limit_s = self._left_s = limit_s
        self._used_s: float | None = None  # the worker's processor time when it was first overdue

    def spent(self, now: float) -> bool:
        """Ask before looking for word, or a stall between the two would be held against the worker."""
        self._left_s -= min(now - self._looked, POLL_S)
        self._looked = now
        if self._left_s > 0:
            return False
        waiting, used_s = _scheduling(self._pid)
        if self._used_s is None:
            self._used_s = used_s
        # One that has had the processor for all that time is not held up, but stuck in a loop.
        if not waiting or used_s - self._used_s > self._limit_s:
            return True
        self._left_s = self._limit_s
        return False


def _scheduling(pid: int) -> tuple[bool, float]:
    """Whether any of a process's threads is running or wants to, and for how long they have run. See proc(5)."""
    threads = []
    with contextlib.suppress(OSError):
        for file in Path(f"/proc/{pid}/task").glob("*/stat"):
            threads.append(file.read_bytes().rpartition(b")")[2].split())
    ticks = sum(int(fields[11]) + int(fields[12]) for fields in threads)
    return any(fields[0] == b"R" for fields in threads), ticks / os.sysconf("SC_CLK_TCK")
