"""The terminal, as something that a live game can do without."""

import errno
import io
import signal
import sys
import time
from collections.abc import Iterator
from typing import Any

from host.session.text_lines import lines_of

BACKGROUND_S = 1  # between tries at a terminal that belongs to another job


class _Forgiving(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data) or len(data)
        except OSError:
            return len(data)


def outlive_terminal() -> None:
    """From here on, output that cannot be written is dropped, and a background job is not stopped."""
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    for name in "stdout", "stderr":
        if stream := getattr(sys, name):
            raw = io.BufferedWriter(_Forgiving(stream.fileno(), "w", closefd=False))
            setattr(sys, name, io.TextIOWrapper(raw, stream.encoding, "replace", line_buffering=True))


def typed_lines() -> Iterator[str]:
    if not sys.stdin:
        return
    # A stream of its own: a thread blocked on sys.stdin would hold its lock at exit.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="surrogateescape", closefd=False) as keyboard:
        while True:
            try:
                yield from lines_of(keyboard)
                return
            except OSError as error:
                if error.errno != errno.EIO:  # as under nohup, which leaves nothing to read
                    return
                time.sleep(BACKGROUND_S)
