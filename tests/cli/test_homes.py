"""Which home a command uses, and which game in it."""

import json
import os
import subprocess
import sys

import pytest

TABLE = ("--players", "Ann,Ben,Cy", "--deck", "3H,3S")


@pytest.fixture
def run(tmp_path):
    """The user's default home and temporary folder are both under `tmp_path`."""
    (tmp_path / "tmp").mkdir()
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path / "data"), "TMPDIR": str(tmp_path / "tmp")}

    def run(*arguments, typed=""):
        command = [sys.executable, "-m", "host", *arguments]
        return subprocess.run(command, input=typed, env=env, capture_output=True, text=True)

    return run


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def state(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])["state"]


def test_a_script_touches_no_home_that_it_was_not_given(run, tmp_path):
    run("--typed", *TABLE, typed="draw\n")
    before = contents(tmp_path)
    done = run("--script", "-", "--json", "--players", "Di,Eve,Flo", typed="draw\nlouder\n")
    assert state(done)["cards_left"] == 51
    assert contents(tmp_path) == before

    done = run("--script", "-", "--resume", typed="draw\n")
    assert (done.returncode, done.stdout) == (1, "") and "--home" in done.stderr
    assert contents(tmp_path) == before


def test_an_earlier_game_is_listed_and_resumed_and_the_later_one_is_kept(run):
    assert "no saved game" in run("games").stdout
    run("--typed", *TABLE, typed="draw\ndraw\n")
    run("--typed", "--players", "Di,Eve,Flo", "--deck", "3H", typed="no\ndraw\n")
    first, second = run("games").stdout.splitlines()
    assert first.split()[0] == "1" and first.endswith("Ann, Ben, Cy: 2 cards drawn") and "Di, Eve, Flo" in second

    assert state(run("--resume", "--typed", "--json"))["players"] == ["Di", "Eve", "Flo"]
    assert state(run("--resume", "000001", "--typed", "--json"))["cards_left"] == 50
    assert state(run("--typed", "--json", "--resume"))["players"] == ["Ann", "Ben", "Cy"]
    assert state(run("--typed", "--json", "--resume=2"))["players"] == ["Di", "Eve", "Flo"]


@pytest.mark.parametrize("game", ["7", "0", "yesterday"])
def test_a_game_that_is_not_there_is_one_sentence(run, game):
    done = run("--typed", "--resume", game)
    assert done.returncode and game in done.stderr and "kings-cup games" in done.stderr
    assert done.stderr.count("\n") == 1
