import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from host.audio import RATE, mute, worker
from host.audio import card as card_module
from host.audio.card import SoundCard
from host.audio.devices import list_devices
from host.errors import Problem
from tests.audio.listening import TONE, alter_worker, assert_hears, assert_speaks, joined, listen, next_news, until


def test_it_hears_speaks_stops_and_keeps_the_terminal_clean(server, capfd):
    with SoundCard(None, None) as card:
        assert_hears(card, server)
        assert_speaks(card)
        until(card, lambda: not card.playing)
        assert server.control("list short sink-inputs")  # still open, so HDMI does not fall asleep
        card.play(np.tile(TONE, 30), RATE)
        assert 25 < card.queued_s <= 30
        card.stop()
        assert not card.playing
        assert card.news() == []
    assert capfd.readouterr().err == ""


def allow_only(monkeypatch, rate, channels):
    alter_worker(
        monkeypatch,
        f"""
portaudio = worker.portaudio
def fussy():
    library = portaudio()
    def only(kind):
        def opened(**options):
            if (options["samplerate"], options["channels"]) != {rate, channels}:
                raise library.PortAudioError("Invalid sample rate")
            return kind(**options)
        return opened
    library.RawInputStream, library.RawOutputStream = only(library.RawInputStream), only(library.RawOutputStream)
    return library
worker.portaudio = fussy
""",
    )


@pytest.mark.parametrize(("rate", "channels"), [(16000, 2), (44100, 2), (48000, 1)])
def test_a_device_with_only_one_format(server, monkeypatch, rate, channels):
    allow_only(monkeypatch, rate, channels)
    with SoundCard(None, None) as card:
        assert_hears(card, server)
        assert_speaks(card)


def test_a_48_khz_microphone_loses_nothing_of_an_s(server, monkeypatch):
    allow_only(monkeypatch, 48000, 1)
    hiss = (0.2 * np.sin(2 * np.pi * 7000 * np.arange(48000) / 48000)).astype("<f4")
    with SoundCard(None, None) as card:
        command = ["pacat", "-d", "room", "--rate=48000", "--channels=1", "--format=float32le", "--latency-msec=100"]
        subprocess.run(command, input=hiss.tobytes(), check=True)
        heard = joined(listen(card, 0.5))
    assert np.sort(heard)[-RATE // 40] == pytest.approx(0.2, rel=0.1)


def test_without_a_sound_server_alsa_is_used(server, monkeypatch, tmp_path):
    settings = tmp_path / "alsa.conf"
    settings.write_text("pcm.usb_thing.type pulse\npcm.broken.type none\n")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(settings))
    alter_worker(monkeypatch, "worker.Server.connect = lambda: None")
    with SoundCard("USB", None) as card:
        assert card.devices == {"microphone": "usb_thing", "speaker": "usb_thing"}
        assert_hears(card, server)
        assert_speaks(card)


@pytest.fixture
def alsa(server, monkeypatch, tmp_path):
    """Sets what ALSA has, with no sound server in sight. The jack leads nowhere that a test listens."""
    server.control("load-module " + server.sink("jack", "Jack"))
    sides = {
        "jack": "playback.pcm { type pulse device jack }",
        "speaker": "playback.pcm { type pulse device out }",
        "microphone": "capture.pcm { type pulse device room.monitor }",
    }
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(settings := tmp_path / "alsa.conf"))
    alter_worker(monkeypatch, "worker.Server.connect = lambda: None")

    def plug(**cards):
        lines = [f"pcm.{name} {{ type asym {' '.join(map(sides.get, has.split()))} }}" for name, has in cards.items()]
        settings.write_text("\n".join([*lines, "pcm.broken.type none\n"]))

    return plug


def test_a_speakerphone_is_the_speaker_too_even_if_it_comes_late(server, alsa):
    alsa(default="jack")
    with SoundCard(None, None, wait=True) as card:
        assert (card.news(), card.devices) == (["lost"], {"speaker": "default"})
        alsa(default="jack", usb="speaker microphone")
        assert next_news(card) == ["back"]
        assert card.devices == {"microphone": "usb", "speaker": "usb"}
        assert_hears(card, server)
        assert_speaks(card)
        alsa(default="jack")
        for stream in list(card._streams.values()):  # as unplugging ends them
            stream.process.kill()
        until(card, lambda: card.devices == {"speaker": "default"})


@pytest.mark.parametrize(
    ("cards", "names", "used"),
    [
        ({"usb": "speaker microphone"}, (None, None), ("usb", "usb")),
        ({"camera": "microphone", "usb": "speaker microphone"}, ("usb", None), ("usb", "usb")),
        ({"usb": "speaker microphone"}, (None, "default"), ("usb", "default")),
        ({"usb": "microphone"}, (None, None), ("usb", "default")),
        ({"default": "jack microphone", "usb": "speaker microphone"}, ("usb", None), ("usb", "default")),
    ],
)
def test_the_speaker_follows_the_microphone_unless_somebody_chose_otherwise(alsa, cards, names, used):
    alsa(**{"default": "jack"} | cards)
    with SoundCard(*names) as card:
        assert (card.devices["microphone"], card.devices["speaker"], card.news()) == (*used, [])


def test_the_list_marks_the_speakerphone_as_the_default(alsa, monkeypatch):
    alsa(default="jack", usb="speaker microphone")
    program = "from host.audio import worker; worker.Server.connect = lambda: None; worker.print_devices()"
    monkeypatch.setattr("host.audio.devices.WORKER", [sys.executable, "-c", program])
    assert [each.name for each in list_devices() if each.default] == ["usb", "usb"]


def test_a_stereo_microphone_with_one_channel_inverted(server):
    server.control("load-module " + server.sink("balanced", "Balanced", channels=2))
    with SoundCard("balanced", None) as card:
        player = server.say(np.outer(TONE, [1, -1]), into="balanced")
        heard = joined(until(card, lambda: player.poll() is not None) + listen(card, 0.2))
    assert heard.max() == pytest.approx(TONE.max(), rel=0.2)


def test_devices_are_listed_and_chosen_by_name(server):
    assert {(each.role, each.name) for each in list_devices() if each.default} == {
        ("microphone", "Monitor of Table"),
        ("speaker", "Speaker"),
    }
    server.control("set-default-source out.monitor")
    server.control("set-default-sink room")
    with SoundCard("TABLE", "speak") as card:
        assert_hears(card, server)
        assert_speaks(card)
    with pytest.raises(Problem, match=r'No speaker is called "Speakr".*"Speaker"'):
        SoundCard(None, "Speakr")


def test_the_speakers_own_monitor_is_no_microphone(server):
    with pytest.raises(Problem, match="own monitor"):
        SoundCard("out.monitor", None)
    server.unplug("room")
    with pytest.raises(Problem, match="No microphone was found"):
        SoundCard(None, None)


def test_no_portaudio(server, monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for attempt in list_devices, SoundCard:
        with pytest.raises(Problem, match="libportaudio2"):
            attempt()


def test_a_server_that_dies_and_comes_back(server):
    with SoundCard(None, None) as card:
        server.kill()
        assert next_news(card) == ["lost"]
        listen(card, 0.2)
        card.play(TONE, RATE)
        assert not card.playing
        assert listen(card, 2) == []
        server.start()
        assert next_news(card) == ["back"]
        assert_hears(card, server)
        assert_speaks(card)


def test_a_server_that_freezes(server):
    with SoundCard(None, None) as card:
        server.process.send_signal(signal.SIGSTOP)
        assert next_news(card) == ["lost"]
        listen(card, 2)
        server.process.send_signal(signal.SIGCONT)
        assert next_news(card) == ["back"]
        assert_hears(card, server)
        server.process.send_signal(signal.SIGSTOP)  # and closing must not wait for it


def test_a_server_that_comes_late(server):
    server.kill()
    with SoundCard("table", "speaker", wait=True) as card:
        assert card.news() == ["lost"]
        server.start()
        assert next_news(card) == ["back"]
        assert_hears(card, server)


@pytest.mark.parametrize("name", [None, "table"])
def test_an_unplugged_microphone_leaves_the_speaker_working(server, name):
    with SoundCard(name, None) as card:
        server.unplug("room")
        assert next_news(card) == ["lost"]
        listen(card, 0.2)
        assert_speaks(card)
        assert listen(card, 2) == []
        assert card.news() == []
        server.control("load-module " + server.sink("room", "Table"))
        server.control("set-default-source room.monitor")
        assert next_news(card) == ["back"]
        until(card, lambda: not card.playing)
        assert_hears(card, server)


def test_a_microphone_of_zeros_is_reported_once_until_it_sounds(server, monkeypatch):
    monkeypatch.setattr(mute, "MUTE_S", 0.5)
    monkeypatch.setattr(mute, "NAG_S", 0)
    with SoundCard(None, None) as card:
        assert next_news(card) == ["mute"]
        listen(card, 1.2)
        assert card.news() == []
        assert_hears(card, server)
        assert next_news(card) == ["mute"]


def test_unread_blocks_do_not_pile_up(server, monkeypatch):
    monkeypatch.setattr(card_module, "MOST_BLOCKS", 5)
    with SoundCard(None, None) as card:
        time.sleep(1)
        card.close()
        assert len(list(iter(lambda: card.read(0), None))) == 5
        assert card.overruns


def test_a_host_that_stalls_counts_an_overrun_and_its_lag_and_loses_no_device(server):
    with SoundCard(None, None) as card:
        with card._lock:  # the card's own thread now waits, until the worker's socket is full
            time.sleep(6)
        lags_s = []
        until(card, lambda: lags_s.append(card.lag_s) or (card.overruns and max(lags_s) > 5))
        assert_hears(card, server)
        assert card.news() == []


@pytest.mark.parametrize("milliseconds", [30, 300])
def test_its_own_voice_is_never_heard(server, speech, speech_s, milliseconds):
    server.leak(milliseconds)
    with SoundCard(None, None) as card:
        card.play(speech[: 8 * RATE], RATE)
        blocks = until(card, lambda: not card.playing) + listen(card, 1.5)
        assert card.echo.level_db == pytest.approx(0, abs=4)
    assert speech_s(joined(blocks)) == 0


def test_the_workers_end_with_their_host(server):
    program = "from host.audio.card import *; card = SoundCard(); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        host.stdout.readline()
        lists = Path(f"/proc/{host.pid}/task").glob("*/children")
        workers = [int(pid) for path in lists for pid in path.read_text().split()]
        assert [os.getsid(pid) for pid in workers] == workers  # so the terminal's Ctrl-C passes them by
        assert len(workers) == len(worker.RATES)
        host.kill()
    deadline = time.monotonic() + 10
    while server.control("list short sink-inputs") or server.control("list short source-outputs"):
        assert time.monotonic() < deadline
