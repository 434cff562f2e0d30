"""What runs only on Linux."""

import sys

from host.errors import Problem


def require_linux(what: str) -> None:
    """The sound card's and the voice's processes rest on its sockets, pipes and memory files."""
    if sys.platform != "linux":
        raise Problem(f"{what} needs Linux: on this system, play with --typed, and add --board for a web page.")
