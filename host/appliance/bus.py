"""Calls to a service on the system's D-Bus. Each one blocks, so none is for the loop."""

from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

PATIENCE_S = 30  # a Bluetooth pairing is the slowest
PROPERTIES = "org.freedesktop.DBus.Properties"


class Service:
    """For one thread at a time. Whatever goes wrong is an OSError."""

    def __init__(self, name: str) -> None:
        self._name, self._connection = name, open_dbus_connection("SYSTEM")

    def close(self) -> None:
        self._connection.close()

    def call(self, path: str, method: str, signature: str = "", *arguments: object) -> Any:
        """`method` has its interface in front. Gives the first thing returned, if there is any."""
        interface, _, member = method.rpartition(".")
        message = new_method_call(DBusAddress(path, self._name, interface), member, signature or None, arguments)
        try:
            return next(iter(unwrap_msg(self._connection.send_and_get_reply(message, timeout=PATIENCE_S))), None)
        except DBusErrorResponse as error:
            raise OSError(f"{member}: {error}") from error

    def properties(self, path: str, interface: str) -> dict[str, Any]:
        return untyped(self.call(path, f"{PROPERTIES}.GetAll", "s", interface))

    def switch(self, path: str, name: str, on: bool) -> None:
        """`name` is that of a property, with its interface in front."""
        interface, _, member = name.rpartition(".")
        self.call(path, f"{PROPERTIES}.Set", "ssv", interface, member, ("b", on))


def untyped(properties: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_, value) in properties.items()}
