"""Presses, long and short: of a button on a GPIO pin, or of any USB device that types a key."""

import os
import select
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

HOLD_S = 1.2
AGAIN_S = 1.0  # a press sooner than this after the last is a double tap, or the next key of a button that types several
BOUNCE_S = 0.03
DEVICES, SCAN_S = Path("/dev/input"), 2
EVENT, EV_KEY = struct.Struct("llHHi"), 1  # the kernel's input_event: a time, a type, a code and a value
# A keyboard's own keys, F13 to F24, and an arcade button. Not the volume, mute and call keys that a speakerphone sends,
# a power switch, or a mouse.
KEYS = {*range(1, 112), *range(183, 195), *range(0x100, 0x10A), *range(0x120, 0x13F)}


class Presses:
    """For any thread. `pressed` is told whether it was long: then while it is still held, or else on its release."""

    def __init__(self, pressed: Callable[[bool], None]) -> None:
        self._pressed, self._lock = pressed, threading.Lock()
        self._held: threading.Timer | None = None
        self._last = -AGAIN_S

    def down(self) -> None:
        with self._lock:
            if not self._held:
                self._held = threading.Timer(HOLD_S, self._end, [True])
                self._held.daemon = True
                self._held.start()

    def up(self) -> None:
        self._end(False)

    def _end(self, long: bool) -> None:
        with self._lock:
            held, self._held = self._held, None
            if held:
                held.cancel()
                if long or time.monotonic() - self._last >= AGAIN_S:
                    self._last = time.monotonic()
                    self._pressed(long)


def on_pin(pin: int, presses: Presses) -> Any:
    """The button joins this pin to ground. It works for as long as what is returned is kept."""
    import gpiozero

    button = gpiozero.Button(pin, bounce_time=BOUNCE_S)
    button.when_pressed, button.when_released = presses.down, presses.up
    return button


def follow_keys(presses: Presses, stopped: threading.Event) -> None:
    """A service has no keyboard of its own, so it reads the devices, whenever they are plugged in."""
    opened: dict[Path, int] = {}
    while not stopped.is_set():
        for path in set(DEVICES.glob("event*")) - set(opened):
            with suppress(OSError):
                opened[path] = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        ready = select.select(list(opened.values()), [], [], SCAN_S)[0]
        for path in [path for path in opened if opened[path] in ready]:
            try:
                events = os.read(opened[path], EVENT.size * 64)
            except OSError:  # it was unplugged
                os.close(opened.pop(path))
                continue
            for *_, kind, key, value in EVENT.iter_unpack(events):
                if kind == EV_KEY and key in KEYS and value in (0, 1):  # 2 is a key that repeats
                    (presses.down if value else presses.up)()
    for descriptor in opened.values():
        os.close(descriptor)
