"""Gives freed memory back to the system."""

import ctypes
import sys


def release() -> None:
    """The tens of megabytes that a sentence or a second opinion needed would otherwise stay with the process."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):  # only glibc has it
        trim(0)
