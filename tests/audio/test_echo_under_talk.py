from dataclasses import replace
from shutil import which

import numpy as np
import pytest

from host.audio import RATE
from host.audio.echo import EchoGuard
from tests.audio.evenings import evening, replies_in
from tests.host_voices import HOST_VOICES, needs_piper
from tests.speech import hiss, spoken
from tests.table import shortfall

pytestmark = pytest.mark.skipif(not which("flite"), reason="needs flite")


@pytest.fixture(params=HOST_VOICES)
def replies(request):
    return replies_in(request.param)


def deaf_share(flags, replies):
    return np.concatenate([flags[reply] for reply in replies]).mean()


def likeness(one, other):
    return one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-12)


def own_voice_s(scene, given, flags):
    """For how long the ear gets the host's voice, above all else in the room and less than 15 dB under the echo."""
    own, near, echo, got = (
        np.square(each[: len(each) // 320 * 320]).reshape(-1, 320).mean(axis=1)
        for each in (given - scene.near, scene.near, scene.echo, given * ~flags)
    )
    return np.count_nonzero((got > 2 * near) & (own > 0.03 * echo[echo > 1e-5].mean())) * 320 / RATE


@pytest.mark.parametrize(
    "room",
    [
        {"delay_ms": 30, "ring_s": 0},
        {"delay_ms": 30},
        {"delay_ms": 250, "ring_s": 0.5},
        {"delay_ms": 250, "talk_db": 0},
        {"delay_ms": 250, "ppm": -70},
        {"delay_ms": 250, "ppm": 40, "rest_s": 30},
    ],
    ids=str,
)
def test_it_can_be_interrupted_all_evening_at_a_table_that_never_stops_talking(replies, room):
    scene, guard = evening(replies, seed=21, word=spoken("stop", "rms"), **room), EchoGuard()
    given, flags = scene.guarded(guard)
    assert guard.measured.full_duplex
    assert deaf_share(flags, scene.replies[3:]) < 0.1
    whole = [likeness(given[word] * ~flags[word], scene.near[word]) > 0.9 for word in scene.words]
    assert sum(whole) >= len(whole) - 1
    assert own_voice_s(scene, given, flags) < 0.2
    for earlier, later in zip(scene.replies, scene.replies[1:], strict=False):
        silent = slice(earlier.stop + RATE, later.start - RATE // 2)
        assert np.array_equal(given[silent], scene.heard[silent])
        assert not flags[silent].any()


@needs_piper
@shortfall("talk is taken for a new echo, which deafens the host until it has ruled that out")
def test_with_no_echo_talk_never_deafens_the_natural_voice():
    for seed in range(21, 25):
        scene = evening(replies_in("piper"), 0, seed=seed, echo_db=-200)
        assert deaf_share(scene.guarded()[1], scene.replies[3:]) < 0.1


@pytest.mark.parametrize("hush_s", [5, 11, 20])
def test_what_the_talk_had_hidden_is_not_heard_when_it_stops(replies, speech_s, hush_s):
    scene, hush = evening(replies, 250, talk_db=0, seed=23), hush_s * RATE
    scene.near[hush:] = hiss(len(scene.near) / RATE, 0.001)[hush:]
    given, flags = scene.guarded()
    assert speech_s((given * ~flags)[hush + RATE // 2 :]) == 0


def test_an_echo_that_moves_under_talk_is_found_again(replies):
    scene = evening(replies, 250, seed=24)
    gap = scene.replies[4].start + RATE
    scene = replace(scene, echo=np.concatenate([scene.echo[:gap], scene.echo[gap - 750 : -750]]))
    given, flags = scene.guarded()
    assert flags[gap:].sum() < 2 * RATE
    assert own_voice_s(scene, given, flags) < 0.2


@pytest.mark.parametrize("fault", ["drift", "distortion"])
def test_talk_does_not_make_an_echo_that_cannot_be_cancelled_pass_for_one_that_is(replies, fault):
    if fault == "drift":
        scene = evening(replies, 250, seed=25, ppm=600)
    else:
        bent = evening([np.tanh(15 * reply) / 10 for reply in replies], 250, seed=25)
        scene = replace(bent, played=evening(replies, 250, seed=25).played)
    guard = EchoGuard()
    given, flags = scene.guarded(guard)
    assert guard.measured.full_duplex is False
    assert own_voice_s(scene, given, flags) < 0.2
