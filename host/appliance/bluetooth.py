"""Pairs a Bluetooth speaker, and calls it back. BlueZ remembers it, and BlueALSA carries its sound."""

import time
from contextlib import suppress
from typing import Any

from host.appliance.bus import Service, untyped

ADAPTER, DEVICE, TRANSPORT = "org.bluez.Adapter1", "org.bluez.Device1", "org.bluez.MediaTransport1"
# From the Bluetooth SIG's classes of device: a headset, a hands-free unit, a loudspeaker, headphones, portable audio
# and hi-fi. A neighbour's TV can play sound too, and is often open to pairing all day.
SPEAKERS, KIND = {0x400 | minor << 2 for minor in (1, 2, 5, 6, 7, 10)}, 0x1FFC
IN_THE_ROOM_DBM = -75
SEARCH_S = 30
ROUND_S = 5  # between looks at what the search has found, so that the nearest has had time to answer


class Bluetooth:
    """For one thread. Whatever goes wrong is an OSError."""

    def __init__(self) -> None:
        self._bluez = Service("org.bluez")

    def close(self) -> None:
        self._bluez.close()

    def playing(self) -> bool:
        """Whether a speaker is ready for sound, which is a moment after it has connected."""
        speakers = self._paired()
        return any(transport["Device"] in speakers for transport in self._all(TRANSPORT).values())

    def call_back(self) -> None:
        for path in self._paired():
            with suppress(OSError):  # it is off, or out of reach
                self._bluez.call(path, f"{DEVICE}.Connect")

    def pair(self, keeping: bool = False) -> str | None:
        """With the nearest speaker that is in pairing mode, in place of any other unless `keeping`. Gives its name."""
        adapter = next(iter(self._all(ADAPTER)), None)
        if adapter is None:
            raise OSError("There is no Bluetooth adapter.")
        self._bluez.switch(adapter, f"{ADAPTER}.Powered", True)
        if not (found := self._search(adapter)):
            return None
        path, device = found
        if device["Paired"]:  # it is open to pairing again, so it may have lost its key
            self._remove(path, device)
            if not (found := self._search(adapter)):
                return None
            path, device = found
        self._bluez.switch(adapter, f"{ADAPTER}.Pairable", True)  # or no key is kept for next time
        try:
            self._bluez.call(path, f"{DEVICE}.Pair")
        finally:
            self._bluez.switch(adapter, f"{ADAPTER}.Pairable", False)
        self._bluez.switch(path, f"{DEVICE}.Trusted", True)  # so that it may connect by itself
        if not keeping:
            self.forget(but=path)
        self._bluez.call(path, f"{DEVICE}.Connect")
        return str(device["Alias"])

    def forget(self, but: str = "") -> bool:
        """Whether there was a speaker to forget."""
        others = {path: device for path, device in self._paired().items() if path != but}
        for path, device in others.items():
            self._remove(path, device)
        return bool(others)

    def _search(self, adapter: str) -> tuple[str, dict[str, Any]] | None:
        self._bluez.call(adapter, f"{ADAPTER}.SetDiscoveryFilter", "a{sv}", {"Transport": ("s", "bredr")})
        self._bluez.call(adapter, f"{ADAPTER}.StartDiscovery")
        try:
            for _ in range(round(SEARCH_S / ROUND_S)):
                time.sleep(ROUND_S)
                # Only a device that has answered this search has a signal strength.
                near = [each for each in self._speakers().items() if each[1].get("RSSI", -128) >= IN_THE_ROOM_DBM]
                if near:
                    return max(near, key=lambda each: (not each[1]["Paired"], each[1]["RSSI"]))
            return None
        finally:
            self._bluez.call(adapter, f"{ADAPTER}.StopDiscovery")

    def _remove(self, path: str, device: dict[str, Any]) -> None:
        self._bluez.call(device["Adapter"], f"{ADAPTER}.RemoveDevice", "o", path)

    def _paired(self) -> dict[str, dict[str, Any]]:
        return {path: device for path, device in self._speakers().items() if device["Paired"]}

    def _speakers(self) -> dict[str, dict[str, Any]]:
        return {path: each for path, each in self._all(DEVICE).items() if each.get("Class", 0) & KIND in SPEAKERS}

    def _all(self, interface: str) -> dict[str, dict[str, Any]]:
        objects = self._bluez.call("/", "org.freedesktop.DBus.ObjectManager.GetManagedObjects")
        return {path: untyped(has[interface]) for path, has in objects.items() if interface in has}
