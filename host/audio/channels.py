"""Which of a microphone's channels to listen to.

They are never added: one may be the host's own playback, an inverted copy of another, or the same sound a little
later. Of those that hear the room, the first is taken, because that is where an array puts its processed voice.
"""

import numpy as np
from numpy.typing import NDArray

from host.audio.path import Samples

Powers = NDArray[np.float32]  # a row for each step, and a column for each channel

STEP_S = 0.032  # the microphone's block
MEMORY_S = 20  # longer than a turn, and short enough to leave a channel that has died
SILENT = 2.0**-32  # the power of half a 16-bit step. No microphone's own hiss is under it
LAG_S = 0.25  # longer than an array takes to process a sound, for which time one channel may be silent alone
SOUND_DB = 6  # above a channel's quietest moment. Hiss alone swells by about 2 dB
CLEAR_DB = 15  # likewise. It is enough to hear words by, however much clearer another channel is


def powers_of(frames: Samples, rate: int) -> Powers:
    """Takes a row for each moment. An offset counts for nothing, and nor does what is left of a step at the end."""
    step = max(round(STEP_S * rate), 2)
    steps = frames[: len(frames) // step * step].reshape(-1, step, frames.shape[1])
    return np.asarray(np.ascontiguousarray(steps.transpose(0, 2, 1)).var(axis=2))


def choose(powers: Powers, current: int = 0) -> int:
    """The first channel that hears the room. It is `current` for as long as nothing speaks against that."""
    powers = np.asfortranarray(powers)  # numpy is slow to search down a few long columns otherwise
    sounding = powers >= SILENT
    microphones = _microphones(sounding)
    if not microphones.any() or (sounding[:, current].any() and _rises_db(powers)[microphones].max() < SOUND_DB):
        return current
    # An echo is no merit: the channel that has had it removed would seem the deafest.
    playback = sounding[:, ~microphones].any(axis=1, keepdims=True)
    rises = _rises_db(powers * ~playback)
    best = rises[microphones].max()
    enough = min(best / 2, CLEAR_DB) if best >= SOUND_DB else 0
    return int(np.argmax(microphones & (rises >= enough)))


def _microphones(sounding: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A channel that falls to zeros while most of the others sound is dead, or is wired to the speaker."""
    most = sounding.sum(axis=1, keepdims=True) >= sounding.shape[1] / 2
    alive = sounding.any(axis=0)
    steady = alive & ((most & ~sounding).sum(axis=0) * STEP_S < LAG_S)
    return np.asarray(steady if steady.any() else alive)


def _rises_db(powers: Powers) -> Powers:
    """From each channel's quietest moment to its loudest. Each must last two steps, which a click does not."""
    lower, upper = np.minimum(powers[1:], powers[:-1]), np.maximum(powers[1:], powers[:-1])
    quietest = upper.min(axis=0, where=lower >= SILENT, initial=np.inf)
    return np.asarray(10 * np.log10(np.maximum(lower.max(axis=0, initial=0) / quietest, 1)))


class Chooser:
    """The same for a live device, by what it has lately carried."""

    def __init__(self, channels: int, rate: int) -> None:
        self._rate = rate
        self._powers: Powers = np.zeros((0, channels), np.float32)
        self._channel = 0

    def take(self, frames: Samples, host_silent: bool) -> Samples:
        """The host's own voice is no evidence: it is clearest in the playback, and a change would move its echo."""
        if host_silent and frames.shape[1] > 1:
            self._powers = np.concatenate([self._powers, powers_of(frames, self._rate)])[-round(MEMORY_S / STEP_S) :]
            self._channel = choose(self._powers, self._channel)
        return np.ascontiguousarray(frames[:, self._channel])
