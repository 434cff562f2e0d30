"""What a table is told when the disk fills, and what it gets back when there is room again."""

import resource
import signal
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from host.cli.rules import rules
from host.game.moves import MakeRule
from host.home import Home
from host.journal import Journal
from tests.table import Table

GAME, SETTING = "I can't save this game", "I can't save that setting"
RECORDING = "I can't save that recording"
DECK = "3H,3S,3D,3C,6H,6S"


def test_each_time_that_the_disk_fills_is_mentioned_once(tmp_path, full_disk):
    table = Table(tmp_path, DECK)
    for _ in range(2):
        with full_disk():
            assert GAME in table.say("draw")
            assert GAME not in table.say("draw")
        assert GAME not in table.say("draw")
        assert Table(tmp_path, resume=True).state == table.state


def test_a_new_game_on_a_disk_that_is_still_full_is_warned_too(tmp_path, full_disk):
    table = Table(tmp_path, DECK)
    with full_disk():
        assert GAME in table.say("draw")
        assert GAME in table.say("new game", "yes")
        assert GAME in table.say("@restart")


def test_each_setting_that_is_not_stored_is_mentioned_once(tmp_path, full_disk):
    table = Table(tmp_path, DECK)
    with full_disk():
        assert SETTING not in table.say("draw")
        for setting in "louder", "faster", "classic rules":
            assert SETTING in table.say(setting)
        assert SETTING not in table.say("louder") + table.say("draw")
    assert SETTING not in table.say("louder")
    settings = Home(tmp_path).settings
    assert (settings.volume, settings.pace, settings.book.name) == (3, 1, "classic")
    with full_disk():
        assert SETTING in table.say("quieter")


def test_settings_from_a_later_release_cannot_store_one_either(tmp_path):
    (tmp_path / "settings.json").write_text('{"version": 99}')
    said = Table(tmp_path).say("louder")
    assert SETTING in said and GAME not in said


@pytest.mark.parametrize("mode", [["--script", "-"], ["--typed"]])
@pytest.mark.parametrize("ending", ["input ends", "signal", "still full"])
def test_it_saves_once_more_on_the_way_out(tmp_path, mode, ending):
    flags = [*mode, "--json", "--home", tmp_path, "--players", "Ann,Ben,Cy", "--deck", DECK]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "host", *flags], text=True, **pipes) as host:
        host.stdout.readline()
        room = resource.prlimit(host.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(host.pid, resource.RLIMIT_FSIZE, (0, room[1]))
        for line in "draw", "draw", "louder":
            print(line, file=host.stdin, flush=True)
            host.stdout.readline()
        if ending != "still full":
            resource.prlimit(host.pid, resource.RLIMIT_FSIZE, room)
        if ending == "signal":
            host.send_signal(signal.SIGTERM)
            host.wait()
        errors = host.communicate()[1]
    lost = ending == "still full"
    assert (host.returncode, "could not be saved" in errors) == (0, lost)
    assert (len(Journal(tmp_path).load().state.drawn), Home(tmp_path).settings.volume) == ((0, 0) if lost else (2, 1))


@pytest.mark.parametrize("room_again", ["next move", "way out"])
def test_a_jack_rules_recording_that_does_not_fit_is_mentioned_once_and_catches_up(tmp_path, full_disk, room_again):
    table = Table(tmp_path, f"JH,{DECK}").play("draw")
    journal = table.session.journal
    with full_disk(room=10_000):
        name = journal.keep_clip(np.ones(16_000))
        said = table.tap(MakeRule("no hats", name))
        assert RECORDING in said and GAME not in said
        assert RECORDING not in table.say("draw")
    assert len(journal.clip(name)) == 16_000 and Journal(tmp_path).clip(name) is None
    assert table.session.saver.close() if room_again == "way out" else RECORDING not in table.say("draw")
    assert len(Journal(tmp_path).clip(name)) == 16_000


def test_a_flag_that_cannot_be_remembered_says_so(tmp_path):
    (tmp_path / "settings.json").write_text('{"engine": "vosk"}')
    flags = ["--script", "-", "--engine", "moonshine", "--home", tmp_path]
    command = ["prlimit", "--fsize=0", sys.executable, "-m", "host", *flags]
    assert "--engine cannot be remembered" in subprocess.run(command, input="", capture_output=True, text=True).stderr


def test_a_new_rules_file_is_whole_or_not_there(tmp_path, full_disk):
    arguments = ["--new", str(tmp_path / "mine.toml")]
    with full_disk(room=100):
        assert "Cannot write" in str(CliRunner().invoke(rules, arguments).exception)
    assert list(tmp_path.iterdir()) == []
    assert CliRunner().invoke(rules, arguments).exit_code == 0
