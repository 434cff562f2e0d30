"""How much the host says beyond running the game."""

from enum import StrEnum


class Banter(StrEnum):
    OFF = "off"
    SOME = "some"
    LOTS = "lots"
