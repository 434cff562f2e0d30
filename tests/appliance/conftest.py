"""A system bus of our own, with python-dbusmock's BlueZ, NetworkManager and logind on it."""

import subprocess
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from host.appliance.bus import Service
from tests.session.live.conftest import card, start  # noqa: F401
from tests.session.live.table import until

PYTHON = "/usr/bin/python3"  # dbusmock is Debian's, since its D-Bus library has no wheel
MOCK = "org.freedesktop.DBus.Mock"
BUS = """<busconfig><type>system</type><listen>unix:dir={}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""
LOUDSPEAKER, TV, PHONE = 0x240414, 0x0C043C, 0x5A020C
DEVICE, ADAPTER = "org.bluez.Device1", "/org/bluez/hci0"
MANAGER, MANAGER_PATH = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager"


class Mock(Service):
    def calls(self, path, method):
        calls = self.call(path, f"{MOCK}.GetMethodCalls", "s", method)
        return [[value for _, value in arguments] for _, arguments in calls]

    def does(self, path, method, takes, gives, code):
        self.call(path, f"{MOCK}.AddMethod", "sssss", *method.rsplit(".", 1), takes, gives, code)


class BlueZ(Mock):
    def add(self, name, kind=LOUDSPEAKER, dbm=-50):
        """In pairing mode. As the real one does, it keeps a key only if the adapter is pairable."""
        address = "11:22:33:44:55:" + f"{sum(name.encode()) % 256:02X}"
        path = self.call("/", "org.bluez.Mock.AddDevice", "sss", "hci0", address, name)
        self.call(path, "org.freedesktop.DBus.Properties.Set", "ssv", DEVICE, "RSSI", ("n", dbm))
        if "Class" in self.properties(path, DEVICE):
            self.call(path, "org.freedesktop.DBus.Properties.Set", "ssv", DEVICE, "Class", ("u", kind))
        else:
            self.call(path, f"{MOCK}.AddProperty", "ssv", DEVICE, "Class", ("u", kind))
        keep = f"self.Set('{DEVICE}', 'Paired', objects['{ADAPTER}'].Get('org.bluez.Adapter1', 'Pairable'))"
        self.does(path, f"{DEVICE}.Pair", "", "", keep)
        self.switch_on(path)
        return path

    def switch_on(self, path):
        transport = f"'{path}/fd0', 'org.bluez.MediaTransport1', {{'Device': dbus.ObjectPath('{path}')}}, []"
        self.does(path, f"{DEVICE}.Connect", "", "", f"'{path}/fd0' in objects or self.AddObject({transport})")

    def switch_off(self, path):
        self.does(
            path, f"{DEVICE}.Connect", "", "", "raise dbus.DBusException('Page timeout', name='org.bluez.Error.Failed')"
        )
        self.call("/", f"{MOCK}.RemoveObject", "s", f"{path}/fd0")


class NetworkManager(Mock):
    def add(self, kind, state):
        method = {"wlan0": "AddWiFiDevice", "eth0": "AddEthernetDevice"}[kind]
        return self.call("/org/freedesktop", f"{MOCK}.{method}", "ssi", kind, kind, state)

    def hotspots(self):
        return self.calls(MANAGER_PATH, "AddAndActivateConnection2")


@pytest.fixture
def mocked(monkeypatch):
    if subprocess.run(
        ["sh", "-c", f"{PYTHON} -c 'import dbusmock' && which dbus-daemon"], capture_output=True
    ).returncode:
        pytest.skip("needs python3-dbusmock and dbus-daemon")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def spawn(*command, **pipes):
            process = stack.enter_context(subprocess.Popen(command, **pipes))
            stack.callback(process.kill)
            return process

        Path(folder, "bus.conf").write_text(BUS.format(folder))
        daemon = spawn("dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address", stdout=subprocess.PIPE)
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", daemon.stdout.readline().decode().strip())

        def mocked(template, name, kind=Mock):
            spawn(PYTHON, "-m", "dbusmock", "--system", "--template", template, stdout=subprocess.DEVNULL)
            with closing(Service("org.freedesktop.DBus")) as bus:
                until(lambda: bus.call("/org/freedesktop/DBus", "org.freedesktop.DBus.NameHasOwner", "s", name))
            return stack.enter_context(closing(kind(name)))

        yield mocked


@pytest.fixture
def bluez(mocked):
    bluez = mocked("bluez5", "org.bluez", BlueZ)
    bluez.call("/", "org.bluez.Mock.AddAdapter", "ss", "hci0", "pi")
    bluez.switch(ADAPTER, "org.bluez.Adapter1.Pairable", False)
    return bluez


@pytest.fixture
def network(mocked):
    network = mocked("networkmanager", MANAGER, NetworkManager)
    # The template can only join a network that is there.
    hosting = (
        "self.SetDeviceActive(args[1], '/hotspot'); ret = '/settings', '/hotspot', dbus.Dictionary(signature='sv')"
    )
    network.does(MANAGER_PATH, f"{MANAGER}.AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", "ooa{sv}", hosting)
    return network


@pytest.fixture
def logind(mocked):
    logind = mocked("logind", "org.freedesktop.login1")
    logind.does("/org/freedesktop/login1", "org.freedesktop.login1.Manager.PowerOff", "b", "", "")
    return logind
