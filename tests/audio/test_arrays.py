"""Microphones with several channels, from a file or a device to the game."""

import subprocess
from contextlib import ExitStack
from shutil import which
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from host.audio import RATE, worker
from host.audio.card import SoundCard
from host.audio.recording import read_blocks
from host.home import Home
from host.session.options import Options
from host.session.script import obey
from host.session.session import Session
from tests.audio.listening import alter_worker, joined, listen, until
from tests.audio.microphones import array, balanced, hum, noise
from tests.speech import VOICES, chatter, silence, spoken

needs_flite = pytest.mark.skipif(not which("flite"), reason="needs flite")


@pytest.fixture
def cards_drawn(tmp_path):
    def hear(frames):
        soundfile.write(tmp_path / "said.wav", frames, RATE)
        options, home = Options(players="Ann,Ben,Cy", deck="3H,3S"), Home(tmp_path / "home")
        session = Session(options, home, options.open_engine(home.settings))
        session.start()
        obey(session, f"@hear {tmp_path / 'said.wav'}")
        return 52 - session.state()["cards_left"]

    return hear


def alone(words, voice, before_s=1, after_s=1.5):
    return np.concatenate([silence(before_s), spoken(words, voice), silence(after_s)])


@needs_flite
@pytest.mark.parametrize("voice", VOICES)
def test_a_draw_in_opposite_phase_is_heard_through_what_both_channels_share(cards_drawn, voice):
    said = alone("draw", voice)
    assert cards_drawn(balanced(said, hum(said, 0.01) + noise(said, 2, 0.003))) == 1


@needs_flite
@pytest.mark.parametrize("turned", [0, 1], ids=["playback last", "playback first"])
def test_an_arrays_recording_gives_the_player_and_not_the_playback(cards_drawn, turned):
    said = alone("draw", "rms", before_s=5)
    talk = np.concatenate([silence(0.5), chatter(len(said) / RATE, 10)])[: len(said)]
    assert cards_drawn(np.roll(array(said, talk), turned, axis=1)) == 1
    assert cards_drawn(np.roll(array(0 * said, 3 * said), turned, axis=1)) == 0


@needs_flite
def test_a_loud_echo_does_not_make_a_raw_microphone_seem_better_than_the_processed_one(tmp_path):
    said = alone("draw", "rms", before_s=5)
    talk = np.concatenate([silence(0.5), chatter(len(said) / RATE, 15)])[: len(said)]
    frames = array(said + noise(said, 9, 0.015), talk).astype(np.float32)
    soundfile.write(tmp_path / "a.wav", frames, RATE, subtype="FLOAT")
    assert np.array_equal(np.concatenate(list(read_blocks(tmp_path / "a.wav"))), np.clip(frames[:, 0], -1, 1))


@needs_flite
def test_zeros_between_words_are_a_noise_gate_on_the_first_channel_and_the_playback_on_a_later_one(cards_drawn):
    said = alone("draw", "rms")
    assert cards_drawn(np.stack([said, noise(said, 0)], axis=1)) == 1
    assert cards_drawn(np.stack([noise(said, 0), said], axis=1)) == 0


@needs_flite
@pytest.mark.parametrize("dead_hiss", [0, 0.05])
def test_dead_channels_take_nothing_from_the_one_that_works(tmp_path, dead_hiss):
    said = alone("draw", "slt", before_s=5)
    frames = np.stack([noise(said, n, dead_hiss) for n in range(6)], axis=1)
    frames[:, 3] = said + noise(said, 3)
    soundfile.write(tmp_path / "a.wav", frames, RATE, subtype="FLOAT")
    assert np.array_equal(np.concatenate(list(read_blocks(tmp_path / "a.wav"))), frames[:, 3])


MAPS = {
    "surround": "front-left,front-right,rear-left,rear-right,front-center,lfe",
    "usb order": "front-left,front-right,front-center,lfe,rear-left,rear-right",
}


def plug_array(server, layout="surround"):
    """Six channels, of which the last is wired to the host's speaker."""
    server.control(f"load-module {server.sink('array', 'Array', channels=6)} channel_map={MAPS[layout]}")
    last = MAPS[layout].split(",")[-1]
    wire = f"master=array channels=1 master_channel_map={last} channel_map=mono remix=no"
    server.control(f"load-module module-remap-sink sink_name=wire {wire}")
    server.control("load-module module-loopback source=out.monitor sink=wire latency_msec=30 adjust_time=0")


def tone_level(samples, hertz):
    """At its loudest, over a tenth of a second."""
    turned = samples * np.exp(2j * np.pi * hertz * np.arange(len(samples)) / RATE)
    return 2 * np.abs(turned[: len(turned) // 1600 * 1600].reshape(-1, 1600).mean(axis=1)).max()


def assert_hears_only_the_first_channel(card, server):
    pitches = [500, 700, 1300, 1700, 1900]
    frames = 0.2 * np.sin(2 * np.pi * np.outer(np.arange(RATE), [*pitches, 0]) / RATE)
    player = server.say(frames, into="array")
    heard = joined(until(card, lambda: player.poll() is not None) + listen(card, 0.3))
    assert [tone_level(heard, hertz) for hertz in pitches] == pytest.approx([0.2, 0, 0, 0, 0], abs=0.02)


@pytest.mark.parametrize("layout", MAPS)
def test_a_six_channel_device_gives_its_first_channel_whole_and_none_of_the_playback(server, layout, speech):
    plug_array(server, layout)
    with SoundCard("Monitor of Array", "Speaker") as card, ExitStack() as stack:
        assert_hears_only_the_first_channel(card, server)
        shape = [f"--rate={RATE}", "--channels=6", "--no-remap", "--format=float32le", "--latency-msec=30"]
        meter = stack.enter_context(subprocess.Popen(["parec", "-d", "array.monitor", *shape], stdout=subprocess.PIPE))
        stack.callback(meter.kill)
        card.play(speech[: 4 * RATE], RATE)
        wired = np.frombuffer(meter.stdout.read(2 * RATE * 6 * 4), "<f4").reshape(-1, 6)
        meter.kill()
        blocks = until(card, lambda: not card.playing) + listen(card, 0.5)
        assert wired[:, 5].max() > 0.1
        assert not any(block.samples.any() for block in blocks)
        assert (card.echo.delay_ms, card.echo.full_duplex) == (None, True)


def test_an_array_that_becomes_the_default_is_opened_with_all_of_its_channels(server):
    plug_array(server)
    server.control("load-module module-remap-source source_name=usb master=array.monitor")
    with SoundCard(None, "Speaker") as card:
        server.control("set-default-source usb")
        news = []
        until(card, lambda: news.extend(card.news()) or "back" in news)
        assert_hears_only_the_first_channel(card, server)


def test_a_block_of_six_channels_at_48_khz_arrives_whole(server, monkeypatch):
    plug_array(server)
    alter_worker(monkeypatch, "worker.RATES['microphone'] = (48000,)")
    with SoundCard("Monitor of Array", "Speaker") as card:
        assert_hears_only_the_first_channel(card, server)


def test_alsa_is_asked_for_all_of_a_cards_channels_but_not_a_plug_ins(monkeypatch):
    counts = {"ReSpeaker: USB Audio (hw:2,0)": 6, "Studio: USB Audio (hw:3,0)": 32, "default": 128}
    cards = [
        {"name": name, "index": index, "max_input_channels": count, "max_output_channels": 0}
        for index, (name, count) in enumerate(counts.items())
    ]
    library = SimpleNamespace(
        query_devices=lambda: cards,
        default=SimpleNamespace(device=(0, -1)),
        RawInputStream=lambda channels, **_: channels,
        PortAudioError=OSError,
    )
    monkeypatch.setattr(worker, "portaudio", lambda: library)
    assert [worker.open_stream(each, each.address, print) for each in worker.devices(None)] == [6, 8, 2]
