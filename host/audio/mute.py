"""Tells a dead microphone from a quiet room, when both give zeros."""

from host.audio import RATE
from host.audio.path import Samples

# A virtual or noise-gated microphone gives zeros whenever nobody speaks, so zeros alone prove nothing for this long.
MUTE_S = 60
# A microphone that has sounded without a break for this long has a hiss of its own, so its first zero means that it
# is off. Shorter would take the end of a long laugh, on a gated microphone, for a fault.
HISS_S = 30
# Between reports. A gated microphone at an empty table would otherwise be reported after every stray sound.
NAG_S = 900


class MuteWatch:
    def __init__(self) -> None:
        self.muted = False
        self._zeros_s = self._sound_s = 0.0
        self._unreported_s = float(NAG_S)

    def take(self, heard: Samples) -> bool:
        """Whether it is time to report the microphone."""
        seconds, before = len(heard) / RATE, self._zeros_s
        self._unreported_s += seconds
        if heard.any():
            self.muted, self._zeros_s = False, 0
            self._sound_s += seconds
        elif seconds:
            self._zeros_s += seconds
            self.muted |= self._sound_s >= HISS_S or self._zeros_s >= MUTE_S
            self._sound_s = 0
        report = before < MUTE_S <= self._zeros_s and self._unreported_s >= NAG_S
        if report:
            self._unreported_s = 0
        return report
