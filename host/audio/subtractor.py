"""Learns what the room does to the host's voice, and subtracts that echo."""

import numpy as np
from numpy.typing import NDArray

from host.audio.drift import FASTEST, Drift
from host.audio.path import FRAME, Samples

SPAN = 18  # frames of the room's response that are modelled; each costs time, and slows the learning a little
LEAD = 3 * FRAME // 2  # the model starts this far ahead of the loudest path, which may not be the first
# How much of the model is kept from frame to frame. Lower follows a changing room faster, and cancels less.
KEEP = 0.99998
DECAY = 0.6  # of a ringing room's response, each frame. Higher spends the first seconds on a ring that few rooms have
LEARNT = 0.35  # of what a frame would teach if it were unlike the last. Higher is too soon sure, and lower is slow
CLEAR = 6.0  # standard deviations, at which a match is the echo. Lower takes the next turn of a vowel for it
TURN = (-2j * np.pi * np.fft.rfftfreq(2 * FRAME)).astype(np.complex64)  # of each bin's phase, for a sample of delay


class Subtractor:
    """A partitioned frequency-domain Kalman filter, which learns most from the bins where nobody else is talking.

    WebRTC's canceller does not give out its own linear stage, and its last stage mangles a word that is spoken over
    a louder echo. Plain subtraction leaves that word whole.
    """

    def __init__(self, delay: int, gain: float) -> None:
        """`delay` is the loudest path's, in samples, and `gain` a guess at the echo's power over the speaker's."""
        self.unsure = 0.0  # the power of the echo that the model may have left in the last frame
        self._lead = min(delay, LEAD)
        self._drift = Drift(delay - self._lead)
        self.lag = delay - self._lead  # the whole samples of delay at which the model starts
        shape = (SPAN, FRAME + 1)
        self._played = np.zeros(shape, np.complex64)
        self._weights = np.zeros(shape, np.complex64)
        # A room's response dies away, so the late parts start with less doubt.
        self._doubt = np.outer(gain * DECAY ** np.arange(SPAN), np.ones(FRAME + 1)).astype(np.float32)
        self._rested = 0  # samples of silence, across which the echo has yet to be found again
        self._match = np.zeros(FRAME + 1, np.complex64)  # since then, of the expected echo with what was heard
        self._others = np.zeros(FRAME + 1, np.float32)  # the power of whatever is not echo

    @property
    def delay(self) -> int:
        return self.lag + self._lead

    @property
    def response(self) -> Samples:
        return np.fft.irfft(self._weights)[:, :FRAME].ravel().astype(np.float32)

    def resume(self, response: Samples, lag: int, played: Samples) -> None:
        """Goes on with that response, at that lag. `played` ends with the last frame."""
        self._drift.jump(lag)
        self._rested = 0
        self._weights[:] = np.fft.rfft(response.reshape(SPAN, FRAME), 2 * FRAME)
        self._take(played, SPAN)

    def rest(self, samples: int) -> None:
        """The speaker is silent, and the clocks run on."""
        self._drift.advance(samples)
        self._rested += samples
        self._match[:] = 0

    def process(self, heard: Samples, played: Samples) -> Samples:
        """One frame without its echo. `played` ends at the same moment, and reaches back past the delay."""
        self._drift.advance(FRAME)
        self._take(played, 1)
        if self._rested:
            self._find_again(heard, played)
        echo = (self._weights * self._played).sum(axis=0)
        left: Samples = heard - np.fft.irfft(echo)[FRAME:].astype(np.float32)
        error = _spectrum(left)
        self._others += 0.5 * (np.abs(error) ** 2 - self._others)
        unexplained = self._doubt * np.abs(self._played) ** 2 / 2  # half of the error's transform is padding
        expected = unexplained.sum(axis=0)
        share = 1 / (expected + self._others + 1e-7)
        error *= share
        slope = TURN * echo  # what a sample more of delay would add to the echo
        steepness = np.abs(slope) ** 2
        self.unsure = float(2 * expected.sum() + self._drift.doubt * steepness.sum() / 2) / FRAME**2
        if self._rested:
            self.unsure += float(np.vdot(echo, echo).real) / (2 * FRAME) ** 2
        else:
            self._drift.correct(float(np.vdot(slope, error).real), float(steepness @ share) / 2)
        step = np.fft.irfft(self._doubt * self._played.conj() * error, norm="ortho")
        step[:, FRAME:] = 0
        self._weights += np.fft.rfft(step, norm="ortho")
        self._doubt *= KEEP - LEARNT * unexplained * share
        self._doubt += (1 - KEEP) * np.abs(self._weights) ** 2
        return left

    def _take(self, played: Samples, frames: int) -> None:
        lag = max(0, min(self._drift.delay, len(played) - (SPAN + 1) * FRAME))
        self.lag = round(lag)
        end = len(played) - self.lag
        windows = [played[end - (back + 2) * FRAME : end - back * FRAME] for back in range(frames)]
        self._played[frames:] = self._played[: SPAN - frames]
        self._played[:frames] = np.fft.rfft(windows) * np.exp((lag - self.lag) * TURN)

    def _find_again(self, heard: Samples, played: Samples) -> None:
        """A slight error in the pace adds up, over a silence, to more than the slope of the echo can show."""
        expected, found = (self._weights * self._played).sum(axis=0), _spectrum(heard)
        self._match += found * expected.conj() / (np.abs(found) ** 2 + np.abs(expected) ** 2 + 1e-7)
        scores = np.fft.irfft(self._match, 8 * FRAME)  # at each quarter of a sample
        most = 4 * min(round(FASTEST * self._rested), FRAME // 2)
        best = int(np.roll(scores, most)[: 2 * most + 1].argmax()) - most
        if scores[best] > CLEAR * scores.std():
            if abs(best) > 1:
                self._drift.slipped(best / 4, self._rested)
                self._take(played, SPAN)
            self._rested = 0


def _spectrum(frame: Samples) -> NDArray[np.complex64]:
    """As the later of two frames."""
    return np.fft.rfft(np.concatenate([np.zeros_like(frame), frame])).astype(np.complex64, copy=False)
