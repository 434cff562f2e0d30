import numpy as np

from host.ear.moonshine.matching import matches


def frames(*phones):
    chances = np.full((len(phones), 40), 0.01)
    chances[np.arange(len(phones)), phones] = 0.61
    return np.log(chances)


def test_each_sound_is_found_at_its_own_place():
    talk = frames(5, 0, 7, 7, 0, 8, 9, 0, 0, 0, 3, 4, 0, 0, 0, 6)
    inner, apart, absent = matches(talk, [bytes([7, 8]), bytes([3, 4]), bytes([7, 20])])
    assert (inner, apart) == ((0, 2, 5), (0, 10, 11))
    assert absent.nats < -4


def test_a_gap_is_needed_on_both_sides():
    talk = frames(5, 0, 0, 0, 7, 8, 9, 0, 0, 0, 3, 4, 0, 0, 0, 6)
    run_on, apart = matches(talk, [bytes([7, 8]), bytes([3, 4])], gap=2)
    assert run_on.nats < -4
    assert apart == (0, 10, 11)


def test_a_doubled_phone_needs_a_blank_between():
    assert [matches(frames(*talk), [bytes([7, 7])])[0].nats < 0 for talk in ((7, 7, 0), (7, 0, 7))] == [True, False]
