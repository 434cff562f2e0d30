"""Which speaker a Pi with no sound server takes. PortAudio's list and /proc/asound are made up, in their real forms."""

import os
import subprocess
import sys

import pytest

from host.audio import alsa
from host.audio.card import SoundCard
from host.audio.devices import choose
from tests.audio.listening import alter_worker, assert_speaks, listen, next_news
from tests.audio.test_card import alsa as plug  # noqa: F401

# The name in PortAudio's list, its channels in and out, and its folder in /proc/asound.
KNOWN = {
    "jack": ("bcm2835 Headphones: - (hw:0,0)", 0, 8, "card0 Headphones pcm0p"),
    "raw": ("vc4-hdmi-1: MAI PCM i2s-hifi-0 (hw:2,0)", 0, 2, "card2 vc4hdmi1 pcm0p"),
    "tv": ("HDMI-0", 0, 128, ""),
    "microphone": ("USB PnP Sound Device: Audio (hw:3,0)", 1, 0, "card3 Device usbid pcm0c"),
    "yeti": ("Yeti Stereo Microphone: USB Audio (hw:3,0)", 2, 2, "card3 Microphone usbid pcm0c pcm0p"),
    "usb": ("UACDemoV1.0: USB Audio (hw:4,0)", 0, 2, "card4 UACDemoV10 usbid pcm0p"),
    "first": ("Yeti Stereo Microphone: USB Audio (hw:0,0)", 2, 2, "card0 Microphone usbid pcm0c pcm0p"),
    "default": ("default", 128, 128, ""),
    "bluetooth": ("Bluetooth", 0, 2, ""),
}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(alsa, "CARDS", tmp_path)

    def pi(plugged):
        cards = []
        for index, (name, inputs, outputs, folder) in enumerate(map(KNOWN.get, plugged.split())):
            cards.append({"index": index, "name": name, "max_input_channels": inputs, "max_output_channels": outputs})
            if folder:
                card, label, *files = folder.split()
                for file in files:
                    (tmp_path / card / file).mkdir(parents=True)
                (tmp_path / card / "id").write_text(f"{label}\n")
        firsts = (next((each["index"] for each in cards if each[count]), -1) for count in alsa.COUNTS.values())
        return alsa.devices(cards, *firsts)

    return pi


@pytest.mark.parametrize(
    ("plugged", "speaker"),
    [
        ("jack microphone", "jack"),
        ("raw microphone tv", "tv"),
        ("jack raw microphone tv", "tv"),
        ("jack raw yeti tv", "yeti"),
        ("jack yeti usb", "usb"),
        ("jack yeti usb bluetooth", "bluetooth"),
    ],
)
def test_the_speaker_that_the_table_brought_is_taken(pi, plugged, speaker):
    devices = pi(plugged)
    assert choose(devices, "speaker", None).address == KNOWN[speaker][0]
    assert "(hw:3,0)" in choose(devices, "microphone", None).address
    assert KNOWN["raw"][0] not in [each.address for each in devices]


def test_a_microphone_that_comes_up_as_the_first_card_does_not_take_over_the_sound(pi, monkeypatch):
    monkeypatch.setattr(alsa, "OWN_SETTINGS", ())
    assert choose(pi("first usb default"), "speaker", None).address == KNOWN["usb"][0]


def test_alsa_accepts_the_speakers_that_are_declared(pi, monkeypatch):
    pi("raw")
    monkeypatch.setenv("ALSA_CONFIG_PATH", alsa.SYSTEM_SETTINGS)
    alsa.declare()
    settings = int(os.environ["ALSA_CONFIG_PATH"].rpartition("/")[2])
    opening = "import ctypes as c; c.CDLL('libasound.so.2').snd_pcm_open(c.byref(c.c_void_p()), b'HDMI-0', 0, 0)"
    done = subprocess.run([sys.executable, "-c", opening], pass_fds=[settings], capture_output=True, text=True)
    os.close(settings)
    assert "Unknown PCM hdmi:CARD=vc4hdmi1" in done.stderr


def test_a_bluetooth_speaker_takes_over_from_a_speakerphone_but_never_its_microphone(plug, monkeypatch):  # noqa: F811
    plug(default="jack", usb="jack microphone", standin="speaker")
    declared = "worker.Server.connect = lambda: None\nimport os; worker.alsa.BLUEALSA = os.environ['SPEAKER']"
    alter_worker(monkeypatch, declared)
    monkeypatch.setenv("SPEAKER", '"absent"')
    with SoundCard() as card:
        assert card.devices == {"microphone": "usb", "speaker": "usb"}
        monkeypatch.setenv("SPEAKER", '"standin"')
        card.use("speaker", None)
        assert next_news(card) == ["back"]
        assert card.devices == {"microphone": "usb", "speaker": "Bluetooth"}
        assert_speaks(card)


def test_under_a_sound_server_a_bluetooth_microphone_never_displaces_another(server):
    for name in "usb_mic", "bluez_input.00_11":
        named = f"source_name={name} source_properties=device.description={name}"
        server.control(f"load-module module-remap-source master=room.monitor {named}")
    server.control("set-default-source usb_mic")
    with SoundCard(wait=True) as card:
        server.control("set-default-source bluez_input.00_11")
        listen(card, 5)
        assert card.devices["microphone"] == "usb_mic"
        sources = {line.split()[0]: line.split()[1] for line in server.control("list short sources").splitlines()}
        recording = [sources[line.split()[1]] for line in server.control("list short source-outputs").splitlines()]
        assert "bluez_input.00_11" not in recording
