import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from host.cli.rules import rules
from host.errors import Problem
from host.game.book import OwnRule, shipped
from host.game.cards import RANKS
from host.home import Home
from host.rulesfile import load_book


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    return lambda *args: CliRunner().invoke(rules, [*args, "--home", "home"], catch_exceptions=False).output


def test_it_shows_the_official_cards_by_default(run):
    output = run()
    assert output.startswith("The official book\n")
    assert re.findall(r"(?m)^  (\w{1,2}) ", output) == list(RANKS)
    assert re.search(r"5 +Thumb Master", output)
    assert " = " not in output
    assert not Path("home").exists()


def test_it_shows_a_files_cards_options_and_groups(run):
    output = run(str(Path(__file__).with_name("house.toml")))
    assert re.search(r"Q +Question Master.*\n +Thumb Master", output)
    assert "rhyme_seconds = 7.5 (classic: 6)" in output
    assert "ring_penalty = false (official: true)" in output
    assert "guys: Ben, José" in output


def test_the_remembered_book_is_shown_as_plain_text_while_a_host_runs(run):
    with Home(Path("home")) as home:
        home.remember(book=shipped("classic").with_card("2", OwnRule("[bold]Hi[/red] :beer:", "\x1b[2JGo.")))
        output = run()
    assert output.startswith("The classic book, with house rules")
    assert "[bold]Hi[/red] :beer:" in output
    assert "\x1b" not in output


def test_a_terminal_without_accents_still_gets_the_list():
    result = CliRunner(charset="ascii").invoke(rules, [str(Path(__file__).with_name("house.toml"))])
    assert "guys: Ben, Jos?" in result.output


def test_a_mistake_is_a_problem(run):
    Path("bad.toml").write_text('[cards]\nQ = "flor"')
    with pytest.raises(Problem, match='did you mean "floor"'):
        run("bad.toml")


def test_new_writes_a_template_and_never_overwrites(run):
    assert "house-rules.toml" in run("--new")
    assert load_book("house-rules.toml") == shipped("official")
    Path("mine.toml").write_text("mine")
    with pytest.raises(Problem, match="exists already"):
        run("--new", "mine.toml")
    assert Path("mine.toml").read_text() == "mine"
    with pytest.raises(Problem, match="Cannot write"):
        run("--new", "nowhere/mine.toml")
