"""What earlier tries at the same word or name have shown."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from host.talk.english import normalised

# An earlier try may have been someone else's talk, or another word, so it counts for less and rules nothing out.
EARLIER_WEIGHT, EARLIER_FLOOR = 0.6, 1e-4


@dataclass
class Tries:
    at: Hashable = None  # what is being asked for
    fits: dict[str, float] = field(default_factory=dict)
    rejected: set[str] = field(default_factory=set)  # guesses that the table said no to
    sound: bytes = b""

    def add(self, fits: Mapping[str, float]) -> dict[str, float]:
        """This try's fits, combined with those before."""
        earlier = self.fits
        self.fits = normalised(
            {key: fit * (earlier.get(key, 0) + EARLIER_FLOOR) ** EARLIER_WEIGHT for key, fit in fits.items()}
        )
        return self.fits
