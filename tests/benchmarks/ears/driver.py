"""Drives a host through script mode (docs/script-mode.md), one line and one reply at a time."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any


class Host:
    def __init__(self, command: list[str], *flags: str) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        home = [] if "--home" in flags else ["--home", str(self.folder / "home")]
        self.process = subprocess.Popen(
            [*command, "play", "--script", "-", "--json", *home, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.said: list[str] = []
        self.state: dict[str, Any] = {}
        self.took_ms = 0.0
        self._read()

    def _read(self) -> None:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            raise RuntimeError(f"the host ended with status {self.process.wait()}")
        reply = json.loads(line)
        self.said, self.state = reply["said"], reply["state"]

    def send(self, *lines: str) -> None:
        for line in lines:
            started = time.perf_counter()
            print(line, file=self.process.stdin, flush=True)
            self._read()
            self.took_ms = 1000 * (time.perf_counter() - started)

    def __enter__(self) -> "Host":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.process.communicate(timeout=10)
        finally:
            self.process.kill()
            self.scratch.cleanup()
