"""An utterance whose evidence and transcripts are written down, in place of an ear's."""

from dataclasses import dataclass, field

import numpy as np

from host.evidence import Draft, Evidence
from host.lang.en.sounds import pronounce

TALK = Evidence(talk=1e-4, noise=1e-8)


@dataclass
class Sound:
    """`written` has each draft and its chance, the likeliest first."""

    evidence: Evidence = TALK
    written: dict = field(default_factory=lambda: {"": 1.0})

    def weigh(self, expected):
        return self.evidence

    def transcribe(self):
        return next(iter(self.written))

    def drafts(self, leaning):
        return tuple(Draft(*each) for each in self.written.items())

    def then(self, rest):
        return sentence({f"{self.transcribe()} {rest.transcribe()}": 1.0})

    def voice(self):
        return np.ones(1)

    def keep(self):
        return ""


def sentence(written, **phrases):
    """With the phones of its first draft."""
    sound = b"".join(way for word in next(iter(written)).split() for way in pronounce(word)[:1])
    fits = {phrase.replace("_", " "): fit for phrase, fit in phrases.items()}
    return Sound(Evidence(fits, talk=TALK.talk, noise=TALK.noise, sound=sound), written)
