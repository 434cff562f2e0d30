"""A systemd user unit that starts the host at power-on, with nobody logged in."""

import getpass
import os
import shutil
import subprocess
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

import platformdirs

from host.disk import write_whole
from host.errors import Problem

NAME = "kings-cup.service"
# Seconds. Longer than the unit's TimeoutStopSec, which a restart may have to sit out.
TIMEOUT = 60

# The shell is there because systemd refuses quotes and backslashes in a program's path, and has no quoting for
# WorkingDirectory. As arguments, the folder and the program can be any text, and the shell never parses them.
UNIT = """\
# Written by `kings-cup service install`, which overwrites it.
[Unit]
Description=Kings Cup voice host
After=sound.target pipewire.service pipewire-pulse.service wireplumber.service pulseaudio.service
# Ten failures in ten minutes will not mend themselves: stop until the next boot.
StartLimitIntervalSec=600
StartLimitBurst=10

[Service]
ExecStart=/bin/sh -c 'cd "$$0"; exec "$$@"' {arguments}
Environment=PYTHONUNBUFFERED=1
SyslogIdentifier=kings-cup
Restart=on-failure
RestartSec=5
TimeoutStopSec=15

[Install]
WantedBy=default.target
"""


def unit_path() -> Path:
    return platformdirs.user_config_path("systemd") / "user" / NAME


def unit_text(program: Path, flags: Sequence[str], folder: Path) -> str:
    """Runs in `folder`, so that relative paths among the flags mean what they meant when they were typed."""
    return UNIT.format(arguments=" ".join(map(_quoted, [str(folder), str(program), "play", "--service", *flags])))


def install(flags: Sequence[str]) -> Path:
    """Writes the unit, enables it and starts it. Gives the unit's path."""
    _require_user_manager()
    text = unit_text(_program(), flags, Path.cwd())
    _linger()
    path = unit_path()
    try:
        write_whole(path, text.encode())  # the next thing that people do is pull the plug, to see whether it works
    except OSError as error:
        raise Problem(f"Cannot write {path} ({error.strerror}): put that right and try again.") from error
    _systemctl("daemon-reload")
    _systemctl("enable", NAME)
    # A unit that has used up its restarts refuses to start. This fails for one that never ran, which is fine.
    _run("systemctl", "--user", "reset-failed", NAME)
    _systemctl("restart", NAME)
    return path


def remove() -> bool:
    """Stops and deletes the unit, and tells whether there was one. Lingering stays: other units may need it."""
    path = unit_path()
    if not path.exists():
        return False
    _require_user_manager()
    _systemctl("disable", "--now", NAME)
    try:
        path.unlink()
    except OSError as error:
        raise Problem(f"Cannot delete {path} ({error.strerror}): put that right and try again.") from error
    _systemctl("daemon-reload")
    return True


def _quoted(argument: str) -> str:
    """One argument, by systemd.syntax(7): C escapes within quotes, and % and $ doubled against expansion."""
    escaped = "".join(
        char if char.isprintable() and char not in '"\\' else "".join(f"\\x{byte:02x}" for byte in os.fsencode(char))
        for char in argument
    )
    return '"' + escaped.replace("%", "%%").replace("$", "$$") + '"'


def _program() -> Path:
    """This installation's own command, wherever its installer put it. PATH may hold another, or none."""
    for file in metadata.files("kings-cup") or []:
        if file.name == "kings-cup":
            return Path(str(file.locate())).resolve()
    raise Problem("This installation has no kings-cup command for the service to run: install it again.")


def _require_user_manager() -> None:
    if not (shutil.which("systemctl") and shutil.which("loginctl")):
        raise Problem("This machine has no systemd: have its own start-up system run `kings-cup play --service`.")
    if _run("systemctl", "--user", "show-environment").returncode:
        raise Problem(
            "Cannot reach this user's systemd: log in as the user who will run the host, "
            "on the console or by SSH, and try again without sudo or su."
        )


def _linger() -> None:
    """Without lingering, the user's units and sound server run only while that user is logged in."""
    uid = str(os.getuid())
    # Asked first, because a user who may not switch it on is refused even when it is on already.
    if _run("loginctl", "show-user", uid, "--property=Linger").stdout.strip() == "Linger=yes":
        return
    if _run("loginctl", "--no-ask-password", "enable-linger", uid).returncode:
        command = f"sudo loginctl enable-linger {getpass.getuser()}"
        raise Problem(f"The host may not start without a login yet: run `{command}` and try again.")


def _systemctl(*arguments: str) -> None:
    done = _run("systemctl", "--user", *arguments)
    if done.returncode:
        reason = done.stderr.strip().partition("\n")[0].rstrip(".")
        raise Problem(f"systemctl {arguments[0]} failed ({reason}): see `systemctl --user status {NAME}`.")


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=TIMEOUT, check=False)
    except subprocess.TimeoutExpired as error:
        raise Problem(f"{command[0]} does not answer: restart the machine and try again.") from error
