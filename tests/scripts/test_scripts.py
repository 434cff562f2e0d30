"""The scripts in .bin, in a copy of the checkout whose package managers are fakes."""

import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
UV = """
echo "uv $*" >> "$CALLS"; echo chatter; cat > /dev/null
[ -z "$OFFLINE" ] || exit 1
bin=$UV_PROJECT_ENVIRONMENT/bin; mkdir -p "$bin"
for name in kings-cup python; do cp "$ECHO" "$bin/$name"; done
"""
REPORT = """
case "$1 $2" in
  "models list") echo "  piper  ${VOICE:-not installed}  about"; echo "  piper-cori  installed  about" ;;
  "models install") echo "$*" >> "$CALLS"; echo chatter; [ -z "$NO_HUB" ] ;;
  *) printf "[%s]" "$PWD" "$@"; cat ;;
esac
"""
FAKES = {
    "getconf": 'echo "${BITS:-64}"',
    "id": 'echo "${USER_ID:-0}"',
    "sudo": 'echo sudo >> "$CALLS"; "$@"',
    "dpkg-query": 'case " $MISSING " in *" $4 "*) printf "not-installed ";; *) printf "installed ";; esac',
    "apt-get": 'echo "apt-get $*" >> "$CALLS"; echo chatter',
    "uv": UV,
    "report": REPORT,
}


@pytest.fixture
def run(tmp_path):
    checkout, tools = tmp_path / "my checkout", tmp_path / "tools"
    shutil.copytree(CHECKOUT / ".bin", checkout / ".bin")
    (checkout / "uv.lock").touch()
    (checkout / "pyproject.toml").touch()
    tools.mkdir()
    for name in ("bash", "env", "dirname", "readlink", "cksum", "cat", "cp", "mkdir"):
        (tools / name).symlink_to(shutil.which(name))
    for name, body in FAKES.items():
        (tools / name).write_text(f"#!/bin/sh\n{body}\n")
        (tools / name).chmod(0o755)

    def run(script, *arguments, **env):
        calls = tmp_path / "calls"
        calls.write_text("")
        env |= {"PATH": str(tools), "CALLS": str(calls), "ECHO": str(tools / "report")}
        command = [checkout / ".bin" / script, *arguments]
        done = subprocess.run(command, env=env, cwd=tmp_path, input="draw", capture_output=True, text=True)
        done.calls = calls.read_text().replace(str(tmp_path), "")
        return done

    return run


def test_play_installs_only_what_is_missing_and_leaves_the_streams_to_the_game(run, tmp_path):
    done = run("play", "--players", "Ann B,Cy", MISSING="espeak-ng chromium")
    assert done.stdout == f"[{tmp_path}][--players][Ann B,Cy]draw"
    assert "Timeout=120 espeak-ng\n" in done.calls
    assert "--frozen --inexact --no-dev" in done.calls
    assert "sudo" not in done.calls


def test_play_sets_up_again_only_for_a_new_lock_file(run, tmp_path):
    run("play")
    again = run("play", OFFLINE="1")
    assert (again.returncode, again.calls, again.stderr) == (0, "", "")
    (tmp_path / "my checkout/uv.lock").write_text("newer")
    assert "uv sync" in run("play").calls


@pytest.mark.parametrize("no_hub", ["", "1"])
def test_the_voice_is_fetched_once_and_play_goes_on_without_it(run, tmp_path, no_hub):
    first, again = run("play", NO_HUB=no_hub), run("play", NO_HUB=no_hub)
    assert (first.returncode, first.stdout) == (0, f"[{tmp_path}]draw")
    assert first.calls.endswith("models install piper\n") and again.calls == ""
    assert run("play", "--models", "my models").calls == "models install piper --models my models\n"
    assert run("play", "--models=full", VOICE="installed").calls == ""


def test_only_a_command_that_will_speak_in_it_fetches_the_voice(run):
    for quiet in "--script -", "play --typed", "rules", "--voice en-gb", "--voice=en-gb", "play -h", "service remove":
        assert "models" not in run("play", *quiet.split()).calls
    for number, aloud in enumerate(["doctor", "service install --", "--voice piper", "--players rules"]):
        assert "models install" in run("play", *aloud.split(), f"--models={number}").calls


def test_a_failed_set_up_is_named_and_tried_again(run):
    done = run("play", OFFLINE="1")
    assert (done.returncode, done.stdout) == (1, "")
    assert "internet connection" in done.stderr
    assert run("play").returncode == 0


def test_a_user_gets_sudo_or_the_command_for_root(run, tmp_path):
    assert "sudo" in run("test", USER_ID="1000", MISSING="flite").calls
    assert "sudo" not in run("test", USER_ID="1000").calls
    (tmp_path / "tools/sudo").unlink()
    assert "apt-get install flite" in run("test", USER_ID="1000", MISSING="flite").stderr


@pytest.mark.parametrize("script", ["play", "test"])
def test_32_bits_are_refused_before_anything_is_installed(run, script):
    done = run(script, BITS="32")
    assert (done.returncode, done.calls) == (1, "")
    assert "64-bit" in done.stderr


def test_pulseaudio_never_displaces_pipewire(run):
    assert "pulseaudio" not in run("test", MISSING="pulseaudio flite").calls
    assert "pulseaudio" in run("test", MISSING="pulseaudio pipewire-pulse pipewire-alsa").calls


def test_test_passes_its_arguments_to_pytest(run, tmp_path):
    assert run("test", "-k", "a b").stdout == f"[{tmp_path}/my checkout][-m][pytest][-k][a b]draw"
