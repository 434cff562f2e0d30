import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from host import service
from host.cli.play import play
from host.cli.service import service as group
from host.errors import Problem

ANALYZE = shutil.which("systemd-analyze")
FAKE = """#!/bin/sh
call="${0##*/} $*"
echo "$call" >> "$CALLS"
case $call in
  *"${REFUSE:-nothing}"*) echo "Access denied" >&2; exit 1;;
  *show-user*) echo "Linger=${LINGER:-no}";;
esac
"""
AWKWARD = ["Ann, Zoë", "100%h", "$HOME ${USER}", '"it\'s"', "a\\nb\\", "x\nExecStartPre=/bin/false", ";", "", "\udcff"]


@pytest.fixture(autouse=True)
def calls(tmp_path, monkeypatch):
    """Only fakes are on PATH, so no test can reach the machine's own units."""
    (tmp_path / "bin").mkdir()
    for name in ("systemctl", "loginctl"):
        (tmp_path / "bin" / name).write_text(FAKE)
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("CALLS", str(tmp_path / "calls"))
    return lambda: (tmp_path / "calls").read_text().splitlines()


def kings_cup(*arguments):
    brief = click.Command("play", params=[click.Option(["--service"], is_flag=True), click.Option(["--players"])])
    return CliRunner().invoke(click.Group(commands=[brief, group]), arguments, catch_exceptions=False)


def verify(path, folder):
    env = {"XDG_RUNTIME_DIR": str(folder), "HOME": str(folder), "SYSTEMD_LOG_LEVEL": "debug"}
    done = subprocess.run([ANALYZE, "--user", "verify", path], env=env, capture_output=True, errors="surrogateescape")
    assert done.returncode == 0, done.stderr
    # A line that systemd cannot use is only a warning, which starts with the file and the line's number.
    assert not re.findall(rf"{re.escape(str(path))}:\d+.*", done.stderr)
    return done.stdout


def test_install_lingers_enables_and_starts(calls, tmp_path):
    assert kings_cup("service", "install", "--", "--players", "Ann,Ben,Cy").exit_code == 0
    unit = (tmp_path / "config/systemd/user/kings-cup.service").read_text()
    program = Path(sys.prefix).resolve() / "bin/kings-cup"
    assert f'"{program}" "play" "--service" "--players" "Ann,Ben,Cy"\n' in unit
    assert calls()[2:] == [
        f"loginctl --no-ask-password enable-linger {os.getuid()}",
        "systemctl --user daemon-reload",
        "systemctl --user enable kings-cup.service",
        "systemctl --user reset-failed kings-cup.service",
        "systemctl --user restart kings-cup.service",
    ]


def test_a_mistyped_flag_installs_nothing():
    result = kings_cup("service", "install", "--", "--palyers", "Ann")
    assert result.exit_code == 2
    assert "--palyers" in result.stderr
    assert not service.unit_path().exists()


def test_a_game_that_could_be_resumed_only_once_installs_nothing():
    commands = click.Group(commands=[play, group])
    with pytest.raises(Problem, match="number changes"):
        CliRunner().invoke(commands, ["service", "install", "--", "--resume", "3"], catch_exceptions=False)
    assert not service.unit_path().exists()


def test_remove(calls):
    assert "not installed" in kings_cup("service", "remove").stdout
    path = service.install([])
    assert "Removed" in kings_cup("service", "remove").stdout
    assert not path.exists()
    assert calls()[-2:] == ["systemctl --user disable --now kings-cup.service", "systemctl --user daemon-reload"]


@pytest.mark.parametrize(
    ("refused", "message"), [("show-environment", "without sudo"), ("enable-linger", "sudo loginctl enable-linger")]
)
def test_refusals_install_nothing(monkeypatch, refused, message):
    monkeypatch.setenv("REFUSE", refused)
    with pytest.raises(Problem, match=message):
        service.install([])
    assert not service.unit_path().exists()


def test_lingering_switched_on_by_root_is_enough(monkeypatch):
    monkeypatch.setenv("REFUSE", "enable-linger")
    monkeypatch.setenv("LINGER", "yes")
    assert service.install([]).exists()


def test_a_failed_start_gives_the_reason(monkeypatch):
    monkeypatch.setenv("REFUSE", "restart")
    with pytest.raises(Problem, match="Access denied"):
        service.install([])


def test_without_systemd(tmp_path):
    (tmp_path / "bin/systemctl").unlink()
    with pytest.raises(Problem, match="no systemd"):
        service.install([])


@pytest.mark.skipif(not ANALYZE, reason="needs systemd-analyze")
def test_systemd_accepts_the_unit(tmp_path):
    dump = verify(service.install([]), tmp_path)
    assert "After: pipewire.service" in dump


@pytest.mark.skipif(not ANALYZE, reason="needs systemd-analyze")
def test_text_stays_text_as_systemd_reads_it(tmp_path):
    home = tmp_path / "a \"b\" 'c' 100%h $HOME \\ \n"
    home.mkdir()
    program = home / "kings-cup"
    program.write_text('#!/bin/sh\nprintf "%s\\0" "$PWD" "$@"')
    program.chmod(0o755)
    path = tmp_path / service.NAME
    path.write_text(service.unit_text(program, AWKWARD, home), encoding="utf-8")
    # systemd prints the arguments that it parsed, quoted for a shell with C escapes, and turns $$ into $ at the start.
    (line,) = re.findall("Command Line: (.*)", verify(path, tmp_path))
    quoted = [word.removeprefix('"').removesuffix('"') for word in re.findall(r'"(?:\\.|[^"])*"|\S+', line)]
    command = [word.replace(r"\$\$", "$").encode().decode("unicode_escape").encode("latin-1") for word in quoted]
    ran = subprocess.run(command, capture_output=True, check=True).stdout
    assert os.fsdecode(ran).split("\0")[:-1] == [str(home), "play", "--service", *AWKWARD]
