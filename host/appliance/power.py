"""Shutting down."""

from contextlib import closing

from host.appliance.bus import Service

LOGIND = "org.freedesktop.login1"


def switch_off() -> None:
    with closing(Service(LOGIND)) as logind:
        logind.call("/org/freedesktop/login1", f"{LOGIND}.Manager.PowerOff", "b", False)
