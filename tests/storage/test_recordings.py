"""Whose voice reaches the disk, and for how long."""

import os
import re
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pytest
import soundfile

from host.ear.moonshine.engine import MoonshineEngine
from host.errors import Problem
from host.game import moves as m
from host.journal import Journal
from tests.speech import GOSSIP, RATE, chatter, in_quiet_room, spoken
from tests.table import Table

SAMPLES = np.linspace(-1, 1, 1600, dtype=np.float32)


@pytest.fixture
def on_disk(tmp_path):
    return lambda: {file.name.removesuffix(".npy") for file in tmp_path.glob("recordings/*")}


@pytest.fixture
def jack(table):
    return table("JH,JS,3H").play("draw")


def rule(table, samples=SAMPLES):
    return m.MakeRule("no hats", table.session.journal.keep_clip(samples))


def made(table):
    table.tap(move := rule(table))
    return move.clip


def test_talk_that_makes_no_rule_is_never_written_and_soon_forgotten(jack, on_disk):
    journal = jack.session.journal
    remarks = [journal.keep_clip(SAMPLES * n) for n in range(2, 40)]
    jack.say("whose turn is it")
    assert on_disk() == set() and journal.clip(remarks[0]) is None
    name = made(jack)
    assert on_disk() == {name}
    assert [journal.clip(each) for each in remarks] == [None] * len(remarks)


@pytest.mark.parametrize("yes", [True, False])
def test_a_rule_in_question_is_written_only_on_a_yes(jack, on_disk, yes):
    asked = rule(jack)
    jack.tap(m.Ask(m.Question.SAID, asked.text, yes=asked))
    for n in range(2, 40):
        rule(jack, SAMPLES * n)
    assert on_disk() == set()
    jack.tap(m.Reply(yes))
    assert on_disk() == ({asked.clip} if yes else set())


@pytest.mark.parametrize("words", ["no", "undo", "objection"])
def test_a_rule_that_is_taken_back_leaves_the_disk(jack, on_disk, words):
    name = made(jack)
    assert on_disk() == {name}
    jack.play(words).shows(house_rules=[])
    assert on_disk() == set()


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("ending", [[m.Objection()], [m.Draw(), m.CancelRule(1)]])
def test_undo_brings_a_recording_back_with_its_rule(jack, table, tmp_path, on_disk, ending, restarted):
    name = made(jack)
    game = table(players=None, resume=True) if restarted else jack
    for move in ending:
        game.tap(move)
    assert on_disk() == set()
    game.play("undo").shows(house_rules=["no hats"])
    assert np.array_equal(Journal(tmp_path).clip(name), SAMPLES)


def test_a_recording_survives_a_resume(jack, table):
    name = made(jack)
    samples = table(players=None, resume=True).session.journal.clip(name)
    assert samples.dtype == np.float32 and np.array_equal(samples, SAMPLES)


@pytest.mark.parametrize("ending", ["end game\nyes", "new game\nyes", "@restart"])
def test_recordings_end_with_their_game(jack, full_disk, on_disk, ending):
    journal, written = jack.session.journal, made(jack)
    jack.say("draw")
    with full_disk(100):
        jack.tap(in_memory := rule(jack, -SAMPLES))
        assert np.array_equal(journal.clip(in_memory.clip), -SAMPLES)
        jack.play(ending)
    assert journal.clip(written) is journal.clip(in_memory.clip) is None
    assert on_disk() == set()


@pytest.mark.parametrize("start", [{"offer": True}, {"resume": True}, {}])
def test_strays_go_at_the_next_start(jack, table, tmp_path, on_disk, start):
    name = made(jack)
    for stray in "0" * 16 + ".npy", "1" * 16 + ".npy.new", f"{name}.npy.new":
        np.save(tmp_path / "stray.npy", -SAMPLES)
        (tmp_path / "stray.npy").rename(tmp_path / "recordings" / stray)
    table(players=None, **start)
    assert on_disk() == ({name} if start else set())


def test_a_wrong_number_costs_the_latest_game_nothing(jack, table, on_disk):
    name = made(jack)
    with pytest.raises(Problem, match="no game 7"):
        table(players=None, resume=True, number=7)
    assert on_disk() == {name}


def test_a_recordings_name_is_not_a_path_and_a_damaged_one_is_not_played(jack, tmp_path):
    name, journal = made(jack), Journal(tmp_path)
    assert [journal.clip(each) for each in ("", f"../recordings/{name}", "\0", "0" * 16)] == [None] * 4
    os.truncate(tmp_path / "recordings" / f"{name}.npy", 500)
    assert journal.clip(name) is None


def test_through_a_noisy_game_the_home_holds_what_the_docs_list_and_no_stray_talk(tmp_path):
    page = (Path(__file__).parents[2] / "docs/players/privacy.md").read_text()
    rows = re.findall(r"^\| `(\S+)` \|", page.partition("## The home")[2].partition("\n## ")[0], re.MULTILINE)
    listed = [re.sub(r"\d+", "*", row) for row in rows]
    home = tmp_path / "home"
    game = Table(home, "JH,KH,JS,KS,KD,KC", engine=MoonshineEngine())

    def files():
        return sorted(str(file.relative_to(home)) for file in home.rglob("*") if file.is_file())

    def hear(samples):
        soundfile.write(tmp_path / "heard.wav", in_quiet_room(samples), RATE)
        game.say(f"@hear {tmp_path / 'heard.wav'}")
        clips = [rule.clip for rule in game.session.conversation.state.house_rules]
        assert [file for file in files() if "recordings" in file] == sorted(f"recordings/{c}.npy" for c in clips if c)
        assert all(any(fnmatch(file, pattern) for pattern in listed) for file in files())

    for count, words in enumerate(["everyone has to stand on one leg", "nobody may point with a finger"], start=1):
        game.say("draw")
        for talk in chatter(6, -4, count), *map(spoken, GOSSIP[count::3]):
            hear(talk)
            while game.state["question"] or len(game.state["house_rules"]) == count:
                game.say("no" if game.state["question"] else "undo")
        hear(spoken(words, "rms"))
        if game.state["question"]:
            game.say("yes")
        assert len(list(home.glob("recordings/*"))) == len(game.state["house_rules"]) == count
        game.say("draw")
    game.play("draw\ndraw").shows(over=True)
    assert files() == ["games/000001.game", "settings.json"]
