import ctypes.util
import importlib.util
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from host.errors import Problem
from host.voice import RATE, cache, engine
from host.voice.choice import voices
from host.voice.speech import Voice
from tests.host_voices import HOST_VOICES, MODELS, needs_piper


@pytest.fixture(params=HOST_VOICES)
def voice(request):
    opened = Voice(request.param, MODELS, insist=True)
    yield opened
    opened.close()


@pytest.fixture
def rendered(monkeypatch):
    """Every text that reaches an engine."""
    texts, render = [], engine.Lane.render
    monkeypatch.setattr(engine.Lane, "render", lambda self, *args: texts.append(args[0]) or render(self, *args))
    return texts


def seconds(samples):
    return len(samples) / RATE


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_sentence_starts_at_once_ends_with_a_gap_and_can_be_doubled(voice, capfd):
    samples = voice.render("Ann draws the seven of hearts.")
    assert samples.dtype == np.float32
    assert 1.2 < seconds(samples) < 2.8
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
    slow, usual, fast = (len(voice.render("The last to touch the floor drinks.", speed)) for speed in (0.7, 1, 1.5))
    assert slow > 1.1 * usual > 1.25 * fast


def test_markup_is_only_text(voice, rendered):
    voice.render("[[h@l'oU]] \x01450S <break time='9s'/>\0 Zoë \ud800")
    assert rendered == ["h@l'oU 450S break time='9s'/ Zoë"]


def test_a_long_text_is_spoken_whole(voice):
    assert seconds(voice.render("banana " * 80)) == pytest.approx(4 * seconds(voice.render("banana " * 20)), rel=0.15)


def test_the_cache_keeps_what_was_used_last(voice, rendered, monkeypatch):
    monkeypatch.setattr("host.voice.speech.polished", lambda samples: samples[:1000].copy())
    monkeypatch.setattr(cache, "MEMORY_BYTES", 2.5 * voice.render("Cat.").nbytes)
    for text in ["Hat.", "Cat.", "Mat.", "Cat.", "Hat."]:
        voice.render(text)
    assert rendered == ["Cat.", "Hat.", "Mat.", "Hat."]


def test_prepared_sentences_are_ready_and_give_way(voice, rendered):
    texts = [f"Player {number} draws." for number in range(10)]
    voice.prepare([*texts, "Last."], 1.0)
    voice.render("Now.")
    eventually(lambda: "Last." in rendered)
    count = len(rendered)
    for text in texts:
        voice.render(text)
    assert len(rendered) == count
    assert rendered.index("Now.") < 8


def test_threads_each_get_their_own_sentence(voice):
    with ThreadPoolExecutor(4) as pool:
        lengths = [len(samples) for samples in pool.map(voice.render, ["banana " * count for count in range(1, 16, 3)])]
    assert lengths == sorted(set(lengths))


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_a_crashed_or_stuck_engine_is_replaced(voice, fault):
    voice.render("One.")
    voice._engine.now._render_s = 1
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
        assert os.getpgid(pid) == pid  # so the terminal's Ctrl-C passes it by
        host.kill()
    eventually(lambda: not Path(f"/proc/{pid}/exe").exists())


@pytest.mark.parametrize("voice", ["en-us"], indirect=True)
def test_voices_are_chosen_by_name(voice, tmp_path):
    assert {"en-us", "en-gb", "en-gb-scotland", "piper"} <= set(voices())
    other = Voice(" EN_GB-Scotland", tmp_path)
    assert abs(len(other.render("Water for the world.")) - len(voice.render("Water for the world."))) > 200
    other.close()
    with pytest.raises(Problem, match='nearest is "en-gb-scotland"'):
        Voice("en-scotland", tmp_path, insist=True)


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
    ("name", "config", "advice"),
    [
        ("piper", None, "install piper --models"),
        ("Piper:Cori", None, "install piper-cori"),
        ("a.onnx", None, ".onnx.json"),
        ("a.onnx", "[1", "damaged"),
        ("a.onnx", '{"phoneme_type": "text"}', "--extra piper"),
    ],
)
def test_what_piper_lacks_is_named_and_the_spare_voice_stands_in(monkeypatch, tmp_path, name, config, advice):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    monkeypatch.chdir(tmp_path)
    if config:
        Path("a.onnx").touch()
        Path("a.onnx.json").write_text(config)
    with pytest.raises(Problem, match=advice):
        Voice(name, tmp_path, insist=True)
    with closing(Voice(name, tmp_path)) as voice:
        assert advice in str(voice.trouble) and seconds(voice.render("Draw.")) > 0.3


@needs_piper
def test_a_damaged_model_gives_way_to_the_spare_voice(tmp_path):
    for file in (MODELS / "piper").glob("en_US-ljspeech*"):
        (tmp_path / "piper").mkdir(exist_ok=True)
        with file.open("rb") as whole:
            (tmp_path / "piper" / file.name).write_bytes(whole.read(100_000))
    with closing(Voice(None, tmp_path, tmp_path / "cache")) as voice:
        assert seconds(voice.render("Draw.")) > 0.3 and f"piper --models {tmp_path}`" in str(voice.trouble)
    assert not (tmp_path / "cache").exists()
    with closing(Voice("piper", tmp_path, insist=True)) as voice, pytest.raises(Problem, match="would not load"):
        voice.render("Draw.")


@needs_piper
def test_the_default_is_piper_and_what_it_said_is_there_at_the_next_start(tmp_path, rendered):
    heard = []
    for speed in 1, 1, 1.2:
        with closing(Voice(None, MODELS, tmp_path / "cache")) as voice:
            heard.append(voice.render("Ann draws.", speed))
            assert (voice._engine.kind, voice.trouble) == ("piper", None)
    assert len(rendered) == 2 and heard[0] == pytest.approx(heard[1], abs=1e-4)


@needs_piper
def test_rendering_ahead_is_idle_work_and_is_dropped_for_what_is_needed_now(rendered):
    long = "The rest of you may now look sympathetic, " * 6 + "for a while."
    with closing(Voice(None, MODELS)) as voice:
        voice.render("One.")
        threads = Path(f"/proc/{voice._engine.process.pid}/task")
        voice.prepare([long])
        eventually(lambda: os.SCHED_IDLE in [os.sched_getscheduler(int(each.name)) for each in threads.iterdir()])
        voice.render("Now.")
        eventually(lambda: len(rendered) == 4)
        assert rendered == ["One.", long, "Now.", long]
        assert os.sched_getscheduler(voice._engine.process.pid) == os.SCHED_OTHER


@needs_piper
def test_a_sentence_that_is_under_way_is_not_begun_again(rendered, monkeypatch):
    long = "The rest of you may now look sympathetic, " * 2 + "for a while."
    with closing(Voice(None, MODELS)) as voice:
        monkeypatch.setattr(voice.timing, "render_s", lambda *_: 60)
        voice.prepare([long])
        eventually(lambda: rendered)
        assert seconds(voice.render(long)) > 3 and rendered == [long]


@needs_piper
def test_the_voice_learns_its_speed_and_puts_its_stock_on_disk(tmp_path):
    with closing(Voice(None, MODELS, tmp_path / "cache")) as voice:
        voice.render("Kings Cup.")
        assert voice.delay_s("Kings Cup.") == 0 < voice.delay_s("No hurry.") < voice.delay_s("Whenever you're ready.")
        voice.prepare([], stock=["No hurry."])
        eventually(lambda: voice.delay_s("No hurry.") == 0)
    assert len(list((tmp_path / "cache").iterdir())) == 2


@pytest.mark.parametrize("voice", ["en-us"], indirect=True)
def test_without_a_disk_no_more_is_prepared_than_memory_holds(voice, rendered, monkeypatch):
    monkeypatch.setattr("host.voice.speech.MOST_AHEAD", 2)
    for texts in ["One."], ["Two.", "Three.", "Four."]:
        voice.prepare(texts, stock=["Stock."])
        eventually(lambda: voice._ahead is None)
    assert rendered == ["One.", "Two.", "Three."]


def test_the_engine_can_be_started_before_numpy_is_loaded():
    program = "import sys, host.voice.speech; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@needs_piper
def test_a_sentence_that_is_no_longer_wanted_does_not_hold_up_the_next():
    with closing(Voice(None, MODELS)) as voice, ThreadPoolExecutor(1) as mouth:
        voice.render("One.")
        process, remark = voice._engine.process, mouth.submit(voice.render, "I merely mention it, " * 20)
        eventually(lambda: os.fstat(voice._engine.now.descriptors[1]).st_size)
        voice.abandon()
        assert len(remark.result()) == 0
        voice.abandon()
        assert seconds(voice.render("Two.")) > 0.3 and voice._engine.process is process


def test_a_name_is_replaced_whole_and_in_the_engines_own_terms(voice, rendered):
    names = {"Al": ("'al", "al-"), "Al's": ("'alz", "alz[["), "Al B.": ("'albi", "albee")}
    voice.render("Al, Al's, Al B. and not Alan, O'Al or Al'a.", names=names)
    said = "[['al]], [['alz]], [['albi]]" if voice._engine.kind == "piper" else "al-, alz, albee"
    assert rendered == [f"{said} and not Alan, O'Al or Al'a."]
