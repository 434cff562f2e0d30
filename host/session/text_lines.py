"""Lines of text, from a keyboard or a script."""

import re
from collections.abc import Iterator
from typing import TextIO

from host.errors import Problem

LONGEST_LINE = 10_000  # characters


def lines_of(stream: TextIO) -> Iterator[str]:
    """A line past the limit comes cut short just past it, so that it is refused without being held."""
    while line := stream.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = stream.readline(LONGEST_LINE)


def decoded(line: str) -> str:
    """Refuses what UTF-8 made no sense of, in a line that was read with "surrogateescape"."""
    if re.search("[\0\udc80-\udcff]", line):
        raise Problem("The input is not UTF-8 text: save it with the encoding UTF-8.")
    return line
