"""Every release must open these files. Never write them again: add a folder for a new version."""

import shutil
from pathlib import Path

import pytest

from host.game import moves
from host.game.book import OwnRule
from host.game.view import view
from host.home import Home
from host.journal import VERSION, Journal


@pytest.fixture
def version_1(tmp_path):
    return shutil.copytree(Path(__file__).parent / "files" / "version-1", tmp_path / "home")


def test_a_version_1_game_resumes(version_1):
    journal = Journal(version_1)
    game = journal.load()
    assert (journal.damaged, len(game.moves), game.setup.draw_word) == (None, 59, "hit me")
    expected = {
        "players": ["Ann", "Ben", "Di", "Siobhán"],
        "turn": "Siobhán",
        "card": "9H",
        "cards_left": 37,
        "kings": 4,
        "expects": "yes-no",
        "asked": "Ann",
        "question": {"kind": "said", "text": "sent"},
        "round": {"kind": "rhyme", "topic": "went", "answers": ["bent"]},
        "roles": {"question-master": "Di"},
        "mates": [["Ben", "Ann"]],
        "house_rules": ["no first names"],
        "drinks": {"Ann": 1, "Ben": 0, "Di": 3, "Siobhán": 2},
        "paused": False,
        "over": False,
    }
    assert {key: view(game.state)[key] for key in expected} == expected
    game.make(moves.Reply(True))
    assert view(game.state)["round"]["answers"] == ["bent", "sent"]
    game.make(moves.Undo())
    game.make(moves.Undo())
    assert view(game.state)["round"]["answers"] == []


def test_a_version_1_game_goes_on_in_the_current_format(version_1):
    journal = Journal(version_1)
    game = journal.load()
    for move in (moves.Pause(), moves.Leave("Di")):
        game.make(move)
        assert journal.save(game)
    (file,) = (version_1 / "games").iterdir()
    assert file.read_bytes()[9:].startswith(b'{"version":%d,' % VERSION)
    assert Journal(version_1).load().state == game.state


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_game_resumes(tmp_path, version):
    journal = Journal(shutil.copytree(Path(__file__).parent / "files" / f"version-{version}", tmp_path / "home"))
    state = view(journal.load().state)
    assert (journal.damaged, state["players"], state["cards_left"]) == (None, ["Ann", "Ben", "Di", "Siobhán"], 37)


def test_version_1_settings_open(version_1):
    home = Home(version_1)
    settings = home.settings
    assert home.notices == []
    assert (settings.engine, settings.voice, settings.volume, settings.pace) == ("vosk", "en-gb", 2, -1)
    assert (settings.microphone, settings.speaker, settings.games, settings.board_code) == (
        "USB Audio",
        "HDMI",
        7,
        "4821",
    )
    assert settings.players[2] == moves.Player("Siobhán", b"\x1e\x03\x23\x01\x17", "Shivawn")
    assert settings.book.cards["Q"] == ("question-master", OwnRule("Toast", 'Say "santé".', "left"))
    assert settings.book.options.split_cup
    assert (settings.banter, settings.remarks) == ("some", {})
