"""A stream whose worker is a stand-in, and whose clock is the test's."""

import select
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from host.audio import stream as stream_module
from host.audio.devices import NO_ANSWER
from host.audio.stream import FROZEN_S, Stream

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
OPENS = """
import json, socket, sys, time
from host.audio.worker import HEADER
parent = socket.socket(fileno=int(sys.argv[4]))
device = {"role": "microphone", "name": "", "address": "", "default": True}
parent.send(json.dumps({"device": device, "rate": 16000, "channels": 1}).encode())
parent.send(bytes(HEADER.size + 1024))
"""
WANTS_A_PROCESSOR, SLEEPS = "while True: pass", "time.sleep(600)"


@pytest.fixture
def microphone(monkeypatch):
    """Gives a stream that has had one block, and a function that looks at it after each of some waits."""
    clock, streams = SimpleNamespace(now=0.0), []
    monkeypatch.setattr(stream_module, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def look(*waits_s):
        for seconds in waits_s:
            clock.now += seconds
            streams[0].receive(host_silent=True)

    def start(then):
        monkeypatch.setattr(stream_module, "WORKER", [sys.executable, "-c", OPENS + then])
        streams.append(stream := Stream("microphone", None))
        while not stream.flowing:
            assert select.select([stream.socket], [], [], 60)[0]
            look(0)
            assert not stream.problem
        while then == SLEEPS and ") R " in Path(f"/proc/{stream.process.pid}/stat").read_text():
            time.sleep(0.01)
        return stream, look

    yield start
    for stream in streams:
        stream.close()


def test_a_worker_that_is_waiting_for_a_processor_has_not_lost_its_microphone(microphone):
    stream, look = microphone(WANTS_A_PROCESSOR)
    look(*[0.1] * 100)
    assert stream.problem is None


def test_time_for_which_the_host_was_held_up_is_not_held_against_the_microphone(microphone):
    stream, look = microphone(SLEEPS)
    look(0.1, 5, 0.1, 5, 0.1)
    assert stream.problem is None


def test_a_frozen_microphone_is_noticed(microphone):
    stream, look = microphone(SLEEPS)
    look(*[0.1] * round(10 * FROZEN_S + 1))
    assert stream.problem == NO_ANSWER


def test_a_worker_that_is_stuck_in_a_loop_is_noticed(microphone):
    stream, look = microphone(WANTS_A_PROCESSOR)
    deadline = time.monotonic() + 60
    while not stream.problem and time.monotonic() < deadline:
        look(0.1)
        time.sleep(0.01)
    assert stream.problem == NO_ANSWER


def test_overruns_are_counted_even_if_their_own_report_was_lost(microphone):
    stream, look = microphone("parent.send(HEADER.pack(0, 0, 9, 3) + bytes(1024)); " + SLEEPS)
    while not stream.overruns and select.select([stream.socket], [], [], 60)[0]:
        look(0)
    assert (stream.overruns, stream.problem) == (3, None)
