import json
import subprocess
import sys

import msgspec
import pytest

from host.errors import Problem
from host.game.book import shipped
from host.home import MAX_BYTES, Home, Settings
from tests.storage.evening import BOOK, PLAYERS

HOLD = """
import sys, pathlib, host.home
with host.home.Home(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


def test_the_default_is_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    home = Home(None)
    assert (home.folder, home.settings, home.notices) == (tmp_path / "kings-cup", Settings(), [])
    assert not home.folder.exists()


def test_settings_are_remembered_and_readable_while_a_host_runs(tmp_path):
    with Home(tmp_path / "new" / "home") as home:
        assert home.remember(players=PLAYERS, book=BOOK)
        assert home.remember(volume=-2, microphone="Mikrofön \udc80")
        expected = Settings(players=PLAYERS, book=BOOK, volume=-2, microphone="Mikrofön \udc80")
        assert Home(home.folder).settings == home.settings == expected


def test_no_change_is_no_write(tmp_path, read_only_disk):
    home = Home(tmp_path)
    home.remember(pace=1)
    with read_only_disk():
        assert home.remember(pace=1)
        assert not home.remember(pace=2)


def test_taking_the_lock_reads_the_settings_afresh(tmp_path):
    waiting = Home(tmp_path)
    Home(tmp_path).remember(games=3)
    with waiting:
        assert waiting.settings.games == 3


def test_a_second_host_is_refused_until_the_first_is_killed(tmp_path):
    command = [sys.executable, "-c", HOLD, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline() == b"held\n"
        with pytest.raises(Problem, match="Another host"), Home(tmp_path):
            pass
        first.kill()
    for games in (1, 2):
        with Home(tmp_path) as home:
            assert home.remember(games=games)


@pytest.mark.parametrize("below", ["", "home"])
def test_a_file_is_not_a_home(tmp_path, below):
    (tmp_path / "file").touch()
    with pytest.raises(Problem, match="is not a folder"), Home(tmp_path / "file" / below):
        pass


@pytest.mark.parametrize("disk", ["full_disk", "read_only_disk"])
def test_a_home_that_takes_no_writes_opens_and_catches_up(tmp_path, request, disk):
    Home(tmp_path).remember(volume=1)
    with request.getfixturevalue(disk)(), Home(tmp_path) as home:
        remembered = home.remember(volume=2)
    assert (remembered, home.settings.volume, Home(tmp_path).settings.volume) == (False, 2, 1)
    assert home.remember()
    assert Home(tmp_path).settings.volume == 2


def test_a_home_that_cannot_be_made_opens(tmp_path, read_only_disk):
    with read_only_disk(), Home(tmp_path / "home") as home:
        assert not home.remember(games=1)


def test_a_full_home_still_refuses_a_second_host(tmp_path, full_disk):
    with pytest.raises(Problem, match="Another host"), full_disk(), Home(tmp_path), Home(tmp_path):
        pass


@pytest.mark.parametrize(
    "content",
    [
        b"",
        bytes(64),
        b"\xff\xfe{}",
        b'{"version": 1, "volu',
        b"[]",
        b'{"volume": "loud"}',
        b'{"players": [{"name": "Ann"}, {"name": "ann"}]}',
        b'{"book": {"name": "official", "cards": {}}}',
        msgspec.json.encode({"book": shipped("official").with_card("A", "juggle")}),
        msgspec.json.encode({"book": shipped("official").with_options(rhyme_seconds=0)}),
        pytest.param(b"{}" + b" " * MAX_BYTES, id="too large"),
    ],
)
def test_damaged_settings_are_kept_aside_and_named(tmp_path, content):
    file, aside = tmp_path / "settings.json", tmp_path / "settings.damaged"
    file.write_bytes(content)
    assert "damaged" in Home(tmp_path).notices[0]
    assert file.exists()
    with Home(tmp_path) as home:
        assert home.settings == Settings()
        [notice] = home.notices
        assert str(aside) in notice
        assert home.remember(games=1)
    assert aside.read_bytes() == content
    assert not Home(tmp_path).notices


@pytest.mark.parametrize(
    ("settings", "cause", "key"),
    [
        ({"players": [{"name": "Ann"}, {"name": ""}]}, "a name needs", "players[1].name"),
        ({"players": [{"name": "A" * 41}]}, "1 to 40 letters", "players[0].name"),
        ({"players": [{"name": "Ann"}, {"name": "Ben"}, {"name": "ann"}]}, "called ann", "players[2].name"),
        ({"players": [{"name": f"P{n}"} for n in range(21)]}, "20 players at most", "players"),
        ({"book": {"name": "mine", "cards": {}}}, "official or classic", "book.name"),
        ({"book": {"name": "official", "cards": {}}}, "missing", "book.cards.A"),
        ({"book": shipped("official").with_card("7", "juggle")}, '"juggle" is not a rule', "book.cards.7"),
        ({"book": shipped("official").with_options(rhyme_seconds=0)}, "no time", "book.options.rhyme_seconds"),
    ],
)
def test_unplayable_settings_name_their_fault_and_its_key(tmp_path, settings, cause, key):
    (tmp_path / "settings.json").write_bytes(msgspec.json.encode(settings))
    [notice] = Home(tmp_path).notices
    assert cause in notice and f"`$.{key}`" in notice


def test_a_new_home_is_closed_to_other_users(tmp_path):
    with Home(tmp_path / "home") as home:
        assert home.folder.stat().st_mode & 0o077 == 0


def test_remembering_without_the_lock_keeps_damaged_settings_too(tmp_path):
    (tmp_path / "settings.json").write_text("{oops")
    home = Home(tmp_path)
    assert home.remember(speaker="USB")
    assert "line 1 column 2" in home.notices[0]
    assert (tmp_path / "settings.damaged").read_text() == "{oops"


def test_unknown_keys_and_notepad_are_tolerated(tmp_path):
    (tmp_path / "settings.json").write_bytes(b'\xef\xbb\xbf{\r\n"version": 1, "pace": "2", "mood": "dry"\r\n}')
    home = Home(tmp_path)
    assert (home.settings, home.notices) == (Settings(pace=2), [])


def test_a_later_versions_settings_are_left_alone(tmp_path):
    later = json.dumps({"version": 2, "volume": "loud"})
    (tmp_path / "settings.json").write_text(later)
    with Home(tmp_path) as home:
        assert "later" in home.notices[0]
        assert not home.remember(volume=1)
    assert (tmp_path / "settings.json").read_text() == later
