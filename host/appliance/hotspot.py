"""A Wi-Fi network of the Pi's own, for a table with no router. It is not stored, and it ends with the host."""

import time
from typing import Any

from host.appliance.bus import Service

NAME = "Kings Cup"
MANAGER, PATH = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager"
ETHERNET, WIFI = 1, 2  # NMDeviceType
DISCONNECTED, ACTIVATED = 30, 100  # NMDeviceState
PATIENCE_S, POLL_S = 30, 0.5


class Hotspot:
    """For one thread at a time. Whatever goes wrong is an OSError."""

    def __init__(self) -> None:
        self._manager = Service(MANAGER)  # NetworkManager ends the hotspot when this connection closes
        self._active = ""

    def close(self) -> None:
        self._manager.close()

    def provide(self, password: str) -> bool:
        """Starts it, unless the Pi is on a network. Gives whether phones must join the hotspot."""
        devices = self._devices()
        if connected := [each for each in devices.values() if each["State"] == ACTIVATED]:
            return any(each["ActiveConnection"] == self._active for each in connected if self._active)
        radio = next((path for path, each in devices.items() if each["DeviceType"] == WIFI), None)
        if radio is None:
            raise OSError("There is no Wi-Fi adapter.")
        self._manager.switch(PATH, f"{MANAGER}.WirelessEnabled", True)  # Raspberry Pi OS starts with it off
        self._await(radio, range(DISCONNECTED, ACTIVATED + 1))
        lasting = {"persist": ("s", "volatile"), "bind-activation": ("s", "dbus-client")}
        method = f"{MANAGER}.AddAndActivateConnection2"
        self._manager.call(PATH, method, "a{sa{sv}}ooa{sv}", _settings(password), radio, "/", lasting)
        self._active = self._await(radio, range(ACTIVATED, ACTIVATED + 1))["ActiveConnection"]
        return True

    def _await(self, radio: str, states: range) -> dict[str, Any]:
        deadline = time.monotonic() + PATIENCE_S
        while (device := self._manager.properties(radio, f"{MANAGER}.Device"))["State"] not in states:
            if time.monotonic() > deadline:
                raise OSError(f"The Wi-Fi adapter stayed in state {device['State']}.")
            time.sleep(POLL_S)
        return device

    def _devices(self) -> dict[str, dict[str, Any]]:
        paths = self._manager.call(PATH, f"{MANAGER}.GetDevices")
        found = {path: self._manager.properties(path, f"{MANAGER}.Device") for path in paths}
        return {path: each for path, each in found.items() if each["DeviceType"] in (ETHERNET, WIFI)}


def _settings(password: str) -> dict[str, dict[str, tuple[str, object]]]:
    return {
        "connection": {"id": ("s", NAME), "type": ("s", "802-11-wireless"), "autoconnect": ("b", False)},
        # Channel 6 is allowed in every country, and a stock Pi does not know which it is in.
        "802-11-wireless": {
            "ssid": ("ay", NAME.encode()),
            "mode": ("s", "ap"),
            "band": ("s", "bg"),
            "channel": ("u", 6),
        },
        "802-11-wireless-security": {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", password),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", 1),  # off: with protected management frames, phones cannot join a Pi's radio
        },
        "ipv4": {"method": ("s", "shared")},
        "ipv6": {"method": ("s", "disabled")},
    }
