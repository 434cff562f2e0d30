"""The real command as an appliance, at the virtual sound card, with mock pins and a mock system around it."""

import os
import re
import sys
from pathlib import Path

import httpx
import pytest

from host.appliance.hotspot import DISCONNECTED
from host.home import Home
from tests.appliance.conftest import DEVICE
from tests.session.live.table import until

# A service prints nothing of the game, so this one is made to. "@pin low" holds the button down, and the light's signs
# are printed. It reads no real keyboard, and its board is on loopback.
RIGGED = """
import os, pathlib, gpiozero, host.cli
from host.appliance import bluetooth, button, light
from host.board import address, server
from host.session import live
start, typed, show = live.Live.__init__, live.Live._type, light.Light.show
live.Live.__init__ = lambda self, session, as_json, logged: start(self, session, as_json)
def type_or_press(self, line):
    if not line.startswith("@pin"):
        return typed(self, line)
    getattr(gpiozero.Device.pin_factory.pin(17), "drive_" + line.split()[1])()
live.Live._type = type_or_press
light.Light.show = lambda self, sign: (sign == self._sign or print("light:", sign, flush=True), show(self, sign))
button.DEVICES, bluetooth.ROUND_S = pathlib.Path("/nonexistent"), 0.1
address.network_ip = server.network_ip = lambda: os.environ["ADDRESS"] or None
host.cli.main()
"""


@pytest.fixture
def switch_on(start, mocked, tmp_path):
    def switch_on(settings="", deck="3H", address="127.0.0.1"):
        Path(tmp_path, "settings.txt").write_text(f"players = Ann, Ben, Cy\nvoice = en-us\n{settings}")
        Home(tmp_path / "home").remember(pace=3)
        env = {"GPIOZERO_PIN_FACTORY": "mock", "DBUS_SYSTEM_BUS_ADDRESS": os.environ["DBUS_SYSTEM_BUS_ADDRESS"]}
        flags = "--appliance", tmp_path, "--deck", deck, "--board-port", "0"
        host = start(*flags, command=(sys.executable, "-c", RIGGED, "play"), env=env | {"ADDRESS": address})
        host.wait_for("say draw")
        return host

    return switch_on


def test_the_button_and_the_light_and_switching_off(switch_on, card, logind):
    host = switch_on("bantr = off\nlight\nboard = ?", deck="9H")
    host.wait_for("Line 3: there is no such setting. Did you mean banter? I've passed over 2 other lines too.")
    host.wait_for("light: speaking")
    host.wait_for("light: listening")
    host.type("@pin low", "@pin high")
    host.wait_for("Nine of hearts")
    host.type("cat")
    host.wait_for("light: clock")
    host.type("@pin low")
    host.wait_for("Paused")
    faults = host.text.count("light: fault")
    card.unplug_microphone()
    host.wait_for("light: fault", faults + 1)
    card.plug_microphone()
    host.wait_for("I'm back")
    host.insist("switch off", lambda _: "Shall I switch off?" in host.text)
    assert logind.calls("/org/freedesktop/login1", "PowerOff") == []
    host.insist("yes", lambda _: "pull the plug" in host.text)
    until(lambda: logind.calls("/org/freedesktop/login1", "PowerOff"))


def test_a_speaker_is_paired_and_the_board_is_shown_by_voice(switch_on, bluez, network):
    speaker = bluez.add("Boom 3")
    network.add("wlan0", DISCONNECTED)
    host = switch_on()
    host.insist("pair a speaker", lambda _: "pairing mode" in host.text)
    host.wait_for("Paired with Boom 3.")
    assert bluez.properties(speaker, DEVICE)["Paired"]
    assert (network.hotspots(), "The board is at" in host.text) == ([], False)

    host.insist("show the board", lambda _: "One moment" in host.text)
    host.wait_for("Join the Wi-Fi called Kings Cup.")
    password, port, code = (
        each.replace(" ", "")
        for each in re.search(r"password is ([\d ]+).*colon ([\d ]+). The code is ([\d ]+)", host.text).groups()
    )
    assert network.hotspots()[0][0]["802-11-wireless-security"]["psk"][1] == password
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as phone:
        assert phone.get("/api/state").status_code == 401
        phone.post("/api/code", json={"code": code})
        assert phone.get("/api/state").json()["state"]["players"] == ["Ann", "Ben", "Cy"]
    host.type("say again")
    host.wait_for(f"password is {' '.join(password)}", 2)


def test_what_is_missing_is_told_and_play_goes_on(switch_on):
    host = switch_on("speaker = Boombox", address="")
    host.wait_for("I can't find the speaker called Boombox")
    for words, reply in ("show the board", "can't start a network"), ("pair a speaker", "Bluetooth didn't work"):
        host.type(words)
        host.wait_for(reply)
    host.type("switch off", "yes")
    host.wait_for("can't switch myself off")
    host.draw()
