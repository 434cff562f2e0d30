import numpy as np

from host.audio import RATE
from host.audio.mute import MuteWatch

ZEROS, SOUND = np.zeros(RATE, np.float32), np.full(RATE, 1e-4, np.float32)


def reports(watch, second, seconds):
    return sum(watch.take(second) for _ in range(seconds))


def test_silence_between_words_is_a_quiet_room_for_a_minute():
    watch = MuteWatch()
    assert reports(watch, SOUND, 3) + reports(watch, ZEROS, 59) == 0
    assert not watch.muted
    assert reports(watch, ZEROS, 3600) == 1
    assert watch.muted
    watch.take(SOUND)
    assert not watch.muted


def test_a_microphone_that_always_hissed_is_off_at_its_first_zeros():
    watch = MuteWatch()
    assert reports(watch, SOUND, 30) + reports(watch, ZEROS, 1) == 0
    assert watch.muted
    assert reports(watch, ZEROS, 59) == 1


def test_a_gated_microphone_at_a_quiet_table_is_not_nagged_about():
    watch = MuteWatch()
    assert sum(reports(watch, SOUND, 1) + reports(watch, ZEROS, 70) for _ in range(12)) == 1
    assert watch.muted
