"""The systems that the README names: the locked packages exist for them, and nothing there ends in a traceback."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path
from shutil import which

import pytest
from packaging.specifiers import SpecifierSet

CHECKOUT = Path(__file__).parents[2]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
PYTHONS = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(8, 20)))
SYSTEMS = ["aarch64-manylinux_2_36", "x86_64-manylinux_2_36", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
PURE_SOURCE = "srt,docopt"  # they have no wheel, and need no compiler


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    if not which("uv"):
        pytest.skip("needs uv")
    file = tmp_path_factory.mktemp("lock") / "pylock.toml"
    flags = ["-q", "--frozen", "--no-dev", "--no-emit-project", "--extra", "piper", "-o", file]
    subprocess.run(["uv", "export", *flags], cwd=CHECKOUT, check=True)
    return file


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_python_that_is_allowed_has_every_package_built(locked, system, tmp_path):
    for python in PYTHONS:
        flags = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
        flags += ["--no-binary", PURE_SOURCE, "--target", tmp_path, "--python", sys.executable]
        command = ["uv", "pip", "install", "-q", "--dry-run", "--offline", "-r", locked, *flags]
        done = subprocess.run(command, env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "15.0"}, capture_output=True)
        assert done.returncode == 0, (python, done.stderr.decode())


# Libraries are imported first, since they would believe it and look for that system's own parts.
PRETEND = """
import ctypes, os, pkgutil, signal, sys, types, urllib.request
import asyncio, click, filelock, ifaddr, numpy, onnxruntime, platformdirs, rich.console, soundfile, soxr, uvicorn
soundfile._sys = types.SimpleNamespace(**vars(sys))
sys.platform = {system!r}
del os.memfd_create, os.pipe2
sys.modules["pulsectl"] = None
if sys.platform == "win32":
    sys.modules.update(dict.fromkeys(["fcntl", "termios", "resource"]))
    del signal.SIGALRM, signal.SIGTTIN, signal.SIGTTOU, signal.alarm
    def without(function, is_refused, error):
        def refusing(first, *rest, **named):
            if is_refused(first):
                raise error
            return function(first, *rest, **named)
        return refusing
    ctypes.CDLL = without(ctypes.CDLL, lambda name: name is None, TypeError)
    os.open = without(os.open, os.path.isdir, PermissionError)
import host.cli
"""


@pytest.fixture(params=["darwin", "win32"])
def run(request, tmp_path):
    def run(*arguments, program="host.cli.main()", lines=""):
        command = [sys.executable, "-c", PRETEND.format(system=request.param) + program, *arguments]
        return subprocess.run(command, input=lines, capture_output=True, text=True, cwd=tmp_path)

    return run


def test_every_module_imports(run):
    walk = "pkgutil.walk_packages(host.__path__, 'host.')"
    done = run(program=f"[__import__(each.name) for each in {walk} if each.name != 'host.__main__']")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_recording_is_heard_and_its_game_is_saved_and_resumed_by_keyboard(run, tmp_path):
    subprocess.run(["flite", "-voice", "rms", "-t", "draw", "-o", tmp_path / "draw.wav"], check=True)
    done = run("--script", "-", "--home", "home", "--players", "Ann,Ben,Cy", "--deck", "3H", lines="@hear draw.wav")
    assert (done.returncode, done.stderr) == (0, "Listening with Moonshine.\n") and "can't save" not in done.stdout
    done = run("--typed", "--resume", "--json", "--home", "home")
    assert json.loads(done.stdout)["state"]["card"] == "3H"


@pytest.mark.parametrize("command", ["play --home home", "doctor --home home", "service install"])
def test_what_needs_linux_says_so(run, command):
    done = run(*command.split())
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "needs Linux" in done.stderr and "--typed" in done.stderr
