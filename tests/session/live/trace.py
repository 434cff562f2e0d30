"""What a command and all its children ask of the system, by strace, which sees native code too."""

import os
import re
import subprocess
from pathlib import Path
from shutil import which

# With no network of its own, whatever the command attempts goes nowhere.
ISOLATED = ("unshare", "--map-root-user", "--net")
STRACE = ("strace", "--follow-forks", "--seccomp-bpf", "--decode-fds=path", "--quiet=all", "--signal=none")
CALLS = "--trace=%file,connect,sendto,sendmsg,sendmmsg"
# All else is left out, since a library may keep quiet where it sees a variable such as CI.
KEPT = ("PATH", "PULSE_SERVER", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS")

# An address, or the start of a name's look-up, which a local service might finish.
_NETWORK = re.compile(r"sa_family=AF_(INET|PACKET)|io\.systemd\.Resolve|avahi-daemon|\"/etc/resolv\.conf\"")
_WRITE = re.compile(r"\d+ +(open\w*\(.*O_(WRONLY|RDWR|CREAT)|creat|mkdir|mknod|rename|link|symlink|truncate|unlink)")
_PATH = re.compile(r'(?:<([^>]*)>, )?"([^"]*)"')
_NO_DISK = ("/dev", "/proc/self/fd")  # devices, and memory


def available():
    return which("strace") and not subprocess.run([*ISOLATED, *STRACE, "true"], capture_output=True).returncode


class Trace:
    def __init__(self, folder, env):
        self._log = folder / "strace.log"
        self._user, self._scratch = folder / "user", folder / "scratch"
        (self._user / ".config").mkdir(parents=True)
        self._scratch.mkdir()
        kept = {name: env[name] for name in KEPT if name in env} | {"HOME": self._user, "TMPDIR": self._scratch}
        kept["PYTHONDONTWRITEBYTECODE"] = 1  # that cache is written at installation
        bare = ("env", "-i", *(f"{name}={value}" for name, value in kept.items()))
        self.prefix = (*ISOLATED, *STRACE, CALLS, f"--output={self._log}", *bare)

    @property
    def calls(self):
        return self._log.read_text().splitlines() if self._log.exists() else []

    @property
    def pid(self):
        return int(self.calls[0].split()[0])

    def ran(self, program):
        return any("execve(" in call and program in call for call in self.calls)

    def connections(self):
        return [call for call in self.calls if _NETWORK.search(call)]

    def writes_outside(self, home):
        """The paths that it changed or tried to, but for temporary files that are gone again."""
        named = (_PATH.findall(call) for call in self.calls if _WRITE.match(call))
        paths = {Path(os.path.normpath(Path(*found[-1]))) for found in named}  # of a link's two, the last is made
        # libpulse makes its key to the sound server there, for whichever program is the first to need it.
        allowed = (home, self._scratch, self._user / ".config/pulse", *_NO_DISK)
        outside = [path for path in paths if not any(map(path.is_relative_to, allowed))]
        return sorted(map(str, [*outside, *self._scratch.iterdir()]))
