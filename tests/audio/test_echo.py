from functools import cache

import numpy as np
import pyroomacoustics
import pytest
import soxr
from scipy.signal import fftconvolve

from host import voice
from host.audio import RATE, echo
from host.audio.echo import EchoGuard
from host.ear.detector import Detector
from host.ear.segmenter import Segmenter
from host.voice.cues import CUES, cue
from tests.speech import spoken


@cache
def room(ring_s=0.4, speaker=(2.0, 1.7, 0.9)):
    size = [4.5, 4, 2.5]
    absorption, order = pyroomacoustics.inverse_sabine(ring_s, size)
    box = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=min(order, 50))
    box.add_source(speaker)
    box.add_microphone([2.4, 2.0, 0.8])
    box.compute_rir()
    return box.rir[0][0] / np.linalg.norm(box.rir[0][0])


def leak(played, milliseconds):
    return np.pad(fftconvolve(played, room()), (milliseconds * RATE // 1000, 0))[: len(played)]


def placed(samples, seconds, like):
    return np.pad(samples, (round(seconds * RATE), len(like)))[: len(like)]


def sound(name):
    return whole(soxr.resample(cue(name), voice.RATE, RATE))


def whole(samples):
    return (np.rint(samples * 32768) / 32768).astype(np.float32)


def run(heard, played, guard=None, step=250):
    """What the ear may listen to, and which samples were flagged."""
    guard, heard = guard or EchoGuard(), whole(heard)
    blocks = [b for at in range(0, len(heard), step) for b in guard.process(heard[at : at + step], played[at:][:step])]
    flags = np.concatenate([np.full(len(block.samples), block.echo) for block in blocks])
    assert len(flags) == len(heard)
    return np.concatenate([block.samples for block in blocks]) * ~flags, flags


def clarity_db(given, word, seconds):
    error = given[round(seconds * RATE) :][: len(word)] - word
    return 10 * np.log10(np.sum(word**2) / (np.sum(error**2) + 1e-12))


@pytest.fixture
def played(speech):
    return whole(np.pad(speech, (RATE // 4, 2 * RATE)))


def test_the_room_passes_untouched_and_at_once_while_the_speaker_is_silent(word):
    (block,) = EchoGuard().process(word, np.zeros_like(word))
    assert not block.echo
    assert np.array_equal(block.samples, word)


@pytest.mark.parametrize("milliseconds", [30, 130, 300, 800])
def test_the_host_is_never_heard_but_a_player_is(played, word, speech_s, milliseconds):
    guard = EchoGuard()
    given, _ = run(leak(played, milliseconds), played, guard)
    assert speech_s(leak(played, milliseconds)) > 10
    assert speech_s(given) == 0
    assert guard.measured.full_duplex
    assert guard.measured.delay_ms == pytest.approx(milliseconds, abs=10)
    assert guard.measured.level_db == pytest.approx(0, abs=4)
    assert guard.measured.cancelled_db > 25

    given, _ = run(leak(played, milliseconds) + placed(word, 9, played), played)
    assert clarity_db(given, word, 9) > 15
    assert 0.3 < speech_s(given) < 1.2


def test_a_speaker_across_a_ringing_room_is_not_taken_for_silence(played, speech_s):
    guard = EchoGuard()
    given, _ = run(np.pad(fftconvolve(played, room(0.7, (0.3, 0.4, 2.1))), (1600, 0))[: len(played)], played, guard)
    assert guard.measured.delay_ms == pytest.approx(100, abs=40)
    assert speech_s(given) == 0


@pytest.mark.parametrize("at", [3, 3.1, 6.05])
def test_with_no_leak_it_opens_up_and_changes_nothing(played, word, at):
    guard = EchoGuard()
    given, flags = run(placed(word, at, played), played, guard)
    assert flags[RATE]
    assert not flags[2 * RATE :].any()
    assert clarity_db(given, word, at) > 60
    assert guard.measured == echo.Echo(full_duplex=True)


@pytest.mark.parametrize("after_s", [0.2, 0.3, 0.4])
def test_with_no_leak_a_quick_answer_over_a_short_reply_is_not_taken_for_an_echo(played, after_s):
    reply = np.concatenate([sound("ack"), played[RATE // 4 : 3 * RATE // 2]])
    for text, name in ("bite", "slt"), ("fight", "rms"), ("kite", "awb"):
        evening = placed(played[: 3 * RATE], 0, played[: 8 * RATE]) + placed(reply, 5, played[: 8 * RATE])
        _, flags = run(placed(spoken(text, name), 5 + after_s, evening), evening)
        assert not flags[5 * RATE :].any(), text


@pytest.mark.parametrize(("before", "after"), [(100, 140), (300, 40), (60, 600), (None, 100), (100, None)])
def test_an_echo_that_changes_in_mid_sentence(played, speech_s, before, after):
    first, second = (0 * played if each is None else leak(played, each) for each in (before, after))
    guard = EchoGuard()
    given, _ = run(np.where(np.arange(len(played)) < 8 * RATE, first, second), played, guard)
    assert speech_s(given) == 0
    assert guard.measured.full_duplex
    assert guard.measured.delay_ms == pytest.approx(after, abs=10)


@pytest.mark.parametrize("gap_ms", [10.02, 47.3, -21.04])
def test_a_gap_in_the_sound_deafens_it_only_briefly(played, word, speech_s, gap_ms):
    fine = soxr.resample(leak(played, 130), RATE, 3 * RATE)
    moved = soxr.resample(np.roll(fine, round(gap_ms * 3 * RATE / 1000)), 3 * RATE, RATE)
    heard = np.where(np.arange(len(played)) < 7 * RATE, leak(played, 130), moved)
    given, flags = run(heard, played)
    assert speech_s(given) < 0.1  # the residue just before the gap, which is too short for a word
    assert flags[7 * RATE :].sum() < 1.5 * RATE
    given, _ = run(heard + placed(word, 9, played), played)
    assert clarity_db(given, word, 9) > 15


FAULTS = {
    "drift": lambda played: soxr.resample(leak(played, 250), RATE, RATE * 1.0005)[: len(played)],
    "distortion": lambda played: leak(np.tanh(15 * played) / 10, 250),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_an_echo_that_cannot_be_cancelled_means_listening_between_sentences(played, word, speech_s, fault):
    guard = EchoGuard()
    given, _ = run(FAULTS[fault](played), played, guard)
    assert guard.measured.full_duplex is False
    assert speech_s(given) == 0

    # An answer comes soon after a sentence, and the clock ticks in the middle of it.
    again = placed(played[: 2 * RATE], 0, played) + placed(sound("tick"), 2.9, played)
    given, flags = run(FAULTS[fault](again) + placed(word, 2.7, played), again, guard)
    assert flags[round(2.2 * RATE)]
    assert not flags[round(2.7 * RATE) :].any()
    assert speech_s(given) > 0.3


@pytest.mark.parametrize("name", ["ack", "tick"])
def test_a_short_sound_never_deafens_it_or_passes_for_speech(name, speech_s):
    played = np.tile(np.pad(sound(name), (0, 3 * RATE // 2)), 3)
    given, flags = run(leak(played, 100), played)
    assert not flags.any()
    assert speech_s(given) == 0


def test_signals_between_sentences_do_not_mislead_it(speech, speech_s):
    pieces = np.array_split(speech, len(CUES))
    parts = [part for name, piece in zip(reversed(CUES), pieces, strict=True) for part in (sound(name), piece)]
    played, guard = whole(np.pad(np.concatenate(parts), (0, 2 * RATE))), EchoGuard()
    given, _ = run(leak(played, 200), played, guard)
    assert speech_s(given) == 0
    assert guard.measured.full_duplex


def test_what_resampling_leaves_of_a_hiss_is_not_a_player_even_in_a_silent_room(speech_48k, word):
    """The residue is then next to nothing, except on each "s". The ear's automatic gain would make a word of that."""
    wide = np.pad(speech_48k, (RATE, 6 * RATE))
    played = whole(soxr.resample(wide, 3 * RATE, RATE))
    heard = soxr.resample(np.roll(wide, 4135), 3 * RATE, RATE, "QQ")  # as crude as some sound servers are

    def utterances(samples):
        segmenter = Segmenter()
        return [each for frame in Detector().frames(samples) if (each := segmenter.take(*frame, closing_s=0.25))]

    assert not utterances(run(heard, played)[0])
    assert len(utterances(run(heard + placed(word / 2, 9, played), played)[0])) == 1
