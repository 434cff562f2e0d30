import numpy as np
import pytest

from host.voice import RATE
from host.voice.cues import cue

NAMES = ["awake", "ack", "tick", "ring", "last", "answered", "waterfall", "crown", "foul"]


@pytest.mark.parametrize("name", NAMES)
def test_a_cue_starts_at_once_and_ends_soon_without_a_click(name):
    samples = cue(name)
    assert samples.dtype == np.float32
    assert np.abs(samples[: RATE // 100]).max() > 0.03
    assert np.abs(samples).max() <= 0.5
    assert abs(samples[-1]) < 0.001
    assert len(samples) < RATE * (0.12 if name in ("ack", "tick") else 1)


def test_no_two_cues_are_alike():
    spectra = np.array([np.abs(np.fft.rfft(cue(name), RATE)) for name in NAMES])
    assert np.triu(np.corrcoef(spectra), 1).max() < 0.8
