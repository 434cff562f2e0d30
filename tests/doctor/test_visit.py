"""The doctor and a live game get the same blocks from a stand-in for the sound card, and must agree."""

import re
import tempfile
from collections import deque
from shutil import which
from types import SimpleNamespace

import click
import numpy as np
import pytest

from host.audio.devices import Device
from host.audio.echo import Block, Echo
from host.doctor import visit
from host.home import Home
from host.session.live import Live
from host.session.options import Options
from host.session.session import Session
from tests.speech import between_talk, hiss, in_quiet_room, over_talk, silence, spoken

pytestmark = pytest.mark.skipif(not which("flite"), reason="needs flite")
BLOCK = 512


class Card:
    """A quiet room, but for the blocks that are waiting."""

    problem, muted, playing, queued_s = None, False, False, 1.0
    echo, overruns, lag_s = Echo(full_duplex=True), 0, 0.004

    def __init__(self, blocks=()):
        self.waiting, self.devices, self._count = deque(blocks), {}, 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def play(self, samples, rate):
        pass

    def read(self, timeout):
        self._count += 1
        if self.waiting:
            return self.waiting.popleft()
        return Block(hiss(0.032, 0.001, self._count), echo=False) if timeout else None


def blocks_of(samples, echo=()):
    return [Block(samples[at : at + BLOCK], at // BLOCK in echo) for at in range(0, len(samples), BLOCK)]


def cut_short_by_the_host():
    """The speaker's echo deafens the host just as the word ends, and before the silence that would close it."""
    samples = in_quiet_room(word := spoken("draw", "rms"))
    end = (len(silence(0.7)) + len(word)) // BLOCK + 2
    return blocks_of(samples, echo=range(end, end + 10))


@pytest.fixture
def consult(tmp_path, monkeypatch):
    """Gives what the doctor prints. Each scene begins when it prints a line that starts with the scene's key."""

    def consult(scenes):
        card, lines = Card(), []

        def echo(line):
            lines.append(line)
            card.waiting.extend(block for key, blocks in scenes.items() if line.startswith(key) for block in blocks)

        voice = SimpleNamespace(trouble=None, render=lambda text: silence(1), close=lambda: None)
        devices = [Device(role, role, role, default=True) for role in ("microphone", "speaker")]
        monkeypatch.setattr(click, "echo", echo)
        monkeypatch.setattr(visit, "SoundCard", lambda *_: card)
        monkeypatch.setattr(visit, "Voice", lambda *_: voice)
        monkeypatch.setattr(visit, "list_devices", lambda: devices)
        visit.visit(Home(tmp_path / "home"), tmp_path, {"microphone": "", "speaker": ""})
        return "\n".join(lines)

    return consult


def a_game_draws(blocks, folder):
    options, home = Options(players="Ann,Ben,Cy", deck="3H"), Home(folder)
    session, card = Session(options, home, options.open_engine(home.settings)), Card(blocks)
    live = Live(session, as_json=False)
    session.start()
    for _ in blocks:
        live._listen(card, SimpleNamespace(busy=False))
    return session.state()["card"] == "3H"


@pytest.mark.parametrize(
    ("scene", "drawn"),
    [
        pytest.param(lambda: blocks_of(in_quiet_room(spoken("draw", "rms"))), True, id="alone"),
        pytest.param(lambda: blocks_of(between_talk(spoken("draw", "rms"))), True, id="in a gap in talk"),
        pytest.param(lambda: blocks_of(over_talk(spoken("draw", "rms"))), True, id="over talk"),
        pytest.param(cut_short_by_the_host, False, id="cut short by the host"),
    ],
)
def test_the_doctor_passes_a_draw_just_when_a_game_takes_it(consult, tmp_path, scene, drawn):
    assert a_game_draws(scene(), tmp_path / "game") == drawn
    text = consult({'Say "draw"': scene()})
    assert ('Moonshine took it for "draw" (right)' in text) == drawn


def test_a_table_is_not_called_ready_when_a_command_went_unheard(consult):
    text = consult({'Say "draw"': blocks_of(in_quiet_room(spoken("draw", "rms")))})
    assert "not heard at all" in text
    assert "the table is ready" not in text


def all_three():
    return {f'Say "{words}"': blocks_of(in_quiet_room(spoken(words, "rms"))) for words in visit.ASKED_FOR}


def test_a_visit_that_goes_well_leaves_no_trace_of_its_games(consult, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    scenes, home = all_three(), Home(tmp_path / "home")
    session = Session(Options(players="Di,Eve,Flo"), home, None)
    session.start()
    session.type("draw")
    before = {file: file.read_bytes() for file in home.folder.rglob("*") if file.is_file()}
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    text = consult(scenes)
    assert re.findall(r'took it for "(.+)" \(right\)', text) == list(visit.ASKED_FOR.values())
    assert {file: file.read_bytes() for file in home.folder.rglob("*") if file.is_file()} == before
    assert any(file.suffix == ".game" for file in before)
    assert not any(scratch.iterdir())


def test_a_command_that_nobody_was_asked_for_is_a_fault_and_spoils_no_later_one(consult):
    stray = blocks_of(np.concatenate([spoken("pause the game", "slt"), silence(1)]))
    text = consult({"Playing a chime": stray} | all_three())
    assert "before it was asked for" in text
    assert "Other sound was taken for a command" in text
    assert text.count("(right)") == 3


@pytest.mark.parametrize(("overruns", "lag_s", "fault"), [(0, 0.004, False), (3, 0.004, True), (0, 2.0, True)])
def test_overruns_and_the_lag_are_reported(consult, monkeypatch, overruns, lag_s, fault):
    monkeypatch.setattr(Card, "overruns", overruns)
    monkeypatch.setattr(Card, "lag_s", lag_s)
    text = consult({})
    assert f"some sound was lost: {overruns}." in text
    assert f"Lag: usually {1000 * lag_s:.0f} ms" in text
    assert ("does not keep up" in text) == fault
