"""One LED on a GPIO pin, which shows what the host is doing."""

from typing import Literal

Sign = Literal["listening", "speaking", "clock", "fault"]
BLINKS: dict[Sign, tuple[float, float]] = {
    "speaking": (0.08, 0.08),
    "clock": (0.5, 0.5),
    "fault": (0.1, 1.9),
}  # on, off


class Light:
    def __init__(self, pin: int) -> None:
        import gpiozero

        self._led = gpiozero.LED(pin)
        self._sign: Sign | None = None

    def show(self, sign: Sign) -> None:
        if sign != self._sign:
            self._sign = sign
            if sign in BLINKS:
                self._led.blink(*BLINKS[sign])
            else:
                self._led.on()

    def close(self) -> None:
        self._led.close()
