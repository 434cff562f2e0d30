import numpy as np
import pytest

from host.audio import RATE
from host.audio.reference import SLACK_S, Reference
from host.audio.stream import Chunk


def ramp(start, length):
    return np.arange(start + 1, start + length + 1, dtype=np.float32)


def test_a_late_report_from_the_speaker_is_waited_for():
    reference = Reference()
    reference.played(Chunk(ramp(0, 160), 0.01))
    reference.recorded(Chunk(-ramp(0, 320), 0.02))
    first = reference.take(queued=True)
    reference.played(Chunk(ramp(160, 160), 0.045))
    heard, played = np.concatenate([first, reference.take(queued=True)], axis=1)
    assert np.array_equal(played, ramp(0, 320))
    assert np.array_equal(heard, -played)


@pytest.mark.parametrize("pace", [0.995, 1.005])
def test_two_clocks_never_drift_far_apart(pace):
    reference = Reference()
    for block in range(3000):
        start, end = (round(160 * pace * each) for each in (block, block + 1))
        reference.played(Chunk(ramp(start, end - start), (block + 1) / 100))
        reference.recorded(Chunk(ramp(160 * block, 160), (block + 1) / 100))
        heard, played = reference.take(queued=True)
    assert abs(played[-1] - pace * heard[-1]) < 1.2 * SLACK_S * RATE
    assert 3000 * 160 - heard[-1] < 1.2 * SLACK_S * RATE
