import ctypes.util
import importlib.util
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from host.errors import Problem
from host.voice import RATE, engine, speech
from host.voice.speech import Voice, voices


@pytest.fixture
def voice(tmp_path):
    opened = Voice(None, tmp_path)
    yield opened
    opened.close()


@pytest.fixture
def rendered(monkeypatch):
    """Every text that reaches an engine."""
    texts, render = [], engine.Engine.render
    monkeypatch.setattr(engine.Engine, "render", lambda self, *args: texts.append(args[0]) or render(self, *args))
    return texts


def seconds(samples):
    return len(samples) / RATE


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_sentence_starts_at_once_ends_with_a_gap_and_can_be_doubled(voice, capfd):
    samples = voice.render("Ann draws the seven of hearts.")
    assert samples.dtype == np.float32
    assert 1.2 < seconds(samples) < 2.5
    assert np.abs(samples[: RATE // 100]).max() > 0.003
    assert not samples[-RATE // 10 :].any()
    assert samples[-RATE // 7 :].any()
    assert 0.2 < np.abs(samples).max() <= 0.5001
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("text", ["", " \n", "...", "\0"])
def test_nothing_to_say_is_no_samples_and_no_harm(voice, text):
    assert len(voice.render(text)) == 0
    assert seconds(voice.render("Draw.")) > 0.3


def test_speed(voice):
    slow, usual, fast = (len(voice.render("The last to touch the floor drinks.", speed)) for speed in (0.8, 1, 1.3))
    assert slow > 1.1 * usual > 1.25 * fast


def test_markup_is_only_text(voice, rendered):
    voice.render("[[h@l'oU]] \x01450S <break time='9s'/>\0 Zoë \ud800")
    assert rendered == ["h@l'oU 450S break time='9s'/ Zoë"]


def test_a_long_text_is_spoken_whole(voice):
    assert seconds(voice.render("banana " * 150)) == pytest.approx(10 * seconds(voice.render("banana " * 15)), rel=0.15)


def test_the_cache_keeps_what_was_used_last(voice, rendered, monkeypatch):
    monkeypatch.setattr(speech, "CACHE_BYTES", 2.5 * voice.render("Cat.").nbytes)
    for text in ["Hat.", "Cat.", "Mat.", "Cat.", "Hat."]:
        voice.render(text)
    assert rendered == ["Cat.", "Hat.", "Mat.", "Hat."]


def test_prepared_sentences_are_ready_and_give_way(voice, rendered):
    texts = [f"Player {number} draws." for number in range(20)]
    voice.prepare(texts, 1.0)
    voice.render("Now.")
    eventually(lambda: len(rendered) == 21)
    for text in texts:
        voice.render(text)
    assert len(rendered) == 21
    assert rendered.index("Now.") < 10


def test_threads_each_get_their_own_sentence(voice):
    with ThreadPoolExecutor(4) as pool:
        lengths = [len(samples) for samples in pool.map(voice.render, ["banana " * count for count in range(1, 9)])]
    assert lengths == sorted(set(lengths))


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_a_crashed_or_stuck_engine_is_replaced(voice, fault):
    voice.render("One.")
    broken = voice._engine.process
    broken.send_signal(fault)
    assert seconds(voice.render("Two.")) > 0.3
    assert broken.poll() is not None


def test_the_engine_ends_with_its_host():
    program = """
from host.voice.speech import *
voice = Voice(None, Path())
voice.render("Hello")
print(voice._engine.process.pid, flush=True)
input()"""
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        pid = int(host.stdout.readline())
        assert os.getsid(pid) == pid  # so the terminal's Ctrl-C passes it by
        host.kill()
    eventually(lambda: not Path(f"/proc/{pid}/exe").exists())


def test_voices_are_chosen_by_name(voice, tmp_path):
    assert {"en-us", "en-gb", "en-gb-scotland", "piper"} <= set(voices())
    other = Voice(" EN_GB-Scotland", tmp_path)
    assert abs(len(other.render("Water for the world.")) - len(voice.render("Water for the world."))) > 200
    other.close()
    with pytest.raises(Problem, match='nearest is "en-gb-scotland"'):
        Voice("en-scotland", tmp_path)


def test_no_espeak(monkeypatch, tmp_path):
    monkeypatch.setattr(ctypes.util, "find_library", lambda _: None)
    with pytest.raises(Problem, match="apt install espeak-ng"):
        Voice(None, tmp_path)


def test_an_engine_that_never_starts(monkeypatch, tmp_path):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    voice = Voice(None, tmp_path)
    with pytest.raises(Problem, match="will not start"):
        voice.render("Hello.")
    voice.close()


@pytest.mark.parametrize(
    ("installed", "name", "advice"),
    [(False, "piper", "--extra piper"), (True, "Piper:Cori", "install piper-cori"), (True, "a.onnx", ".onnx.json")],
)
def test_what_piper_lacks_is_named(monkeypatch, tmp_path, installed, name, advice):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: installed)
    with pytest.raises(Problem, match=advice):
        Voice(name, tmp_path)
