"""Where the ear's networks are, and how they are loaded."""

from pathlib import Path

from host.networks import load

__all__ = ["DATA", "load"]

DATA = Path(__file__).with_name("data")
