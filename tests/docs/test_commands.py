"""Every command and flag in the manual is run. One that takes minutes, root or a network is only checked."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from shutil import which

import pytest

from host.cli.doctor import doctor
from host.cli.play import play
from host.models import catalogue
from tests.docs.pages import CHECKOUT, PAGES, code, text
from tests.session.live.conftest import card  # noqa: F401
from tests.session.live.table import Host, until

CODE = sorted({each for page in PAGES for each in code(page)})
OURS = re.compile(r"(?:printf .*\| |sudo -u kings-cup )?(?:kings-cup|\.bin/play)(?: (.*))?")
COMMANDS = [each for each in CODE if OURS.fullmatch(each) and each != "kings-cup"]
MODULES = [each for each in CODE if each.startswith("python ")]
VALUES = {
    "FILE": "house-rules.toml",
    "N": "0",
    "WORD": "cheers",
    "DIR": "elsewhere",
    "[NUMBER]": "1",
    "BOOT": ".",
    "NAME": "",
}
NEEDS_A_VALUE = {"--banter": "lots", "--home": "elsewhere", "--rules": "classic", "--voice": "en-gb-scotland"}
FLAGS = [each for each in CODE if re.match(r"--\w", each)]
OF_PLAY = {name for each in play.params for name in each.opts}
# What a test cannot do to the machine that runs it, and what does run it.
ELSEWHERE = {
    ".bin/package": ".bin/test-package",
    ".bin/test-package": "a person, as root",
    "sudo sh /boot/firmware/kings-cup/install": ".bin/test-package",
    "sudo systemctl stop kings-cup": ".bin/test-package",
    ".bin/test": "tests/scripts",
    ".ci/run": "CI",
    "pip install .": "tests/packaging",
    "sudo apt install espeak-ng libportaudio2 libasound2-plugins libatomic1": ".bin/test, which installs the same",
    "uv run python -m tests.rulesfile.card_table": "tests/rulesfile/test_rules_page.py, but for the writing",
    "uv run --group train": "nothing: it needs PyTorch",
    "journalctl --user-unit kings-cup": "nothing: it needs a login",
    "sudo journalctl --rotate --vacuum-time=1s": "nothing: it would empty the machine's log",
    "chmod 700": "nothing",
}


@pytest.fixture
def shell(tmp_path):
    """A user who has played one game and begun a rules file, and whose systemd is a fake."""
    (tools := tmp_path / "bin").mkdir()
    for name in "systemctl", "loginctl":
        (tools / name).symlink_to(which("true"))
    env = {"PATH": f"{tools}:{Path(sys.executable).parent}:{os.environ['PATH']}"}
    env |= {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}

    def shell(command, typed=""):
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=os.environ | env, input=typed, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    shell.env = env
    return shell


def arguments_of(command):
    return [VALUES.get(each, each) for each in shlex.split(OURS.fullmatch(command)[1] or "play")]


def prepare(shell, arguments):
    if "house-rules.toml" in arguments:
        shell("kings-cup rules --new")
    if "--resume" in arguments:
        shell("kings-cup --typed --players Ann,Ben,Cy", "draw\n")


def plays(shell, arguments):
    """By keyboard, and with any board on a free port."""
    port = ["--board-port", "0"] * any(each.startswith("--board") for each in arguments)
    prepare(shell, arguments)
    assert re.search("Kings Cup|Back to the game", shell(shlex.join(["kings-cup", *arguments, "--typed", *port])))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_runs(shell, command):
    match arguments := arguments_of(command):
        case _ if "|" in command:
            assert "Cy drinks" in shell(command)
        case ["doctor", *flags]:  # tests/session/live/test_doctor.py sits through it
            doctor.make_context("doctor", flags)
        case ["models", "install", name]:  # tests/models downloads from a server of its own
            assert name in catalogue()
        case ["rules" | "games" | "models" | "service", *_]:
            prepare(shell, arguments)
            assert shell(shlex.join(["kings-cup", *arguments]))
        case _:
            plays(shell, arguments)


@pytest.mark.parametrize("flag", [each for each in FLAGS if each.split()[0] in OF_PLAY - {"--appliance"}])
def test_a_flag_plays(shell, flag):
    name, *value = (VALUES.get(each, each) for each in flag.split())
    if name == "--script":
        assert "Kings Cup" in shell("echo help > file && kings-cup --script file")
    elif name == "--service":
        assert shell("kings-cup --service --typed") == ""
    else:
        plays(shell, [name, *(value or [NEEDS_A_VALUE[name]] if name in NEEDS_A_VALUE else value)])


def test_the_settings_of_the_pis_page_start_an_appliance(card, tmp_path):  # noqa: F811
    settings = re.search(r"(?s)```ini\n(.*?)```", text("docs/players/raspberry-pi.md"))[1]
    (tmp_path / "settings.txt").write_text(re.sub(r"(?m)^(microphone|speaker|voice) = \w+", r"\1 =", settings))
    apart = {"GPIOZERO_PIN_FACTORY": "mock", "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={tmp_path}/none"}
    host = Host(card, tmp_path / "home", "--appliance", tmp_path, env=apart)
    try:
        card.wait_for_quiet()
        until(lambda: host.state.get("players") == ["Ann", "Ben", "Cy"])
        host.type("draw")
        until(lambda: host.state["card"])
    finally:
        host.close()
    assert "fault" not in host.text
    assert "Ann" not in host.text


@pytest.mark.parametrize("command", MODULES)
def test_a_recipe_is_there_and_takes_its_flags(command):
    """They take minutes, and most need PyTorch or recordings."""
    name = command.split()[2].replace(".", "/") if " -m " in command else command.split()[1].removesuffix(".py")
    if not name.endswith("NAME"):
        source = next(each for each in (CHECKOUT / f"{name}.py", CHECKOUT / name / "__main__.py") if each.exists())
        assert all(f'"{flag}"' in source.read_text() for flag in re.findall(r"--[\w-]+", command))


def test_nothing_is_left_out():
    programs = "sudo", "uv ", "pip ", "journalctl", "chmod", ".bin/test", ".bin/package", ".ci/"
    assert {each for each in CODE if each.startswith(programs)} - {*COMMANDS} == set(ELSEWHERE)
    sources = "".join(
        file.read_text() for folder in ("tests/benchmarks", "models") for file in (CHECKOUT / folder).rglob("*.py")
    )
    assert [flag for flag in FLAGS if flag.split()[0] not in OF_PLAY and f'"{flag}"' not in sources] == []
    assert OF_PLAY - set(re.findall(r"--[\w-]+", " ".join(CODE))) == set()
