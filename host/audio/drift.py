"""The echo's delay, which creeps when the speaker's clock is not the microphone's."""

# Paces are in samples of delay gained for each sample heard.
FASTEST = 200e-6  # two crystals at opposite ends of their usual tolerance. Anything faster is not a steady clock
WANDER = 5e-7  # the variance that the delay gains with each sample. With none, a wrong first guess at the pace sticks


class Drift:
    """A Kalman filter for a delay and its pace."""

    def __init__(self, delay: float) -> None:
        self.delay = delay  # in samples
        self.doubt = 0.0  # the variance of the delay
        self._pace, self._pace_doubt = 0.0, (FASTEST / 2) ** 2
        self._shared = 0.0  # their covariance

    def advance(self, samples: int) -> None:
        self.delay += self._pace * samples
        self.doubt += samples * (WANDER + 2 * self._shared + samples * self._pace_doubt)
        self._shared += samples * self._pace_doubt

    def correct(self, pull: float, weight: float) -> None:
        """The echo was seen `pull / weight` samples late, with a variance of `1 / weight`."""
        share = 1 / (1 + self.doubt * weight)
        self.delay += self.doubt * share * pull
        self._pace = max(-FASTEST, min(self._pace + self._shared * share * pull, FASTEST))
        self._pace_doubt -= self._shared**2 * share * weight
        self._shared *= share
        self.doubt *= share

    def slipped(self, by: float, over: int) -> None:
        """The echo is `by` samples later than was expected, after `over` samples in which it was not seen."""
        self.delay += by
        self._pace = max(-FASTEST, min(self._pace + by / over, FASTEST))

    def jump(self, delay: int) -> None:
        """The delay has been found anew, to within a sample. The clocks are the same."""
        self.delay, self.doubt, self._shared = delay, 1.0, 0.0
