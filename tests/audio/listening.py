"""Listening to a SoundCard, and to what it plays."""

import subprocess
import sys
import time

import numpy as np
import pytest

from host.audio import RATE
from host.audio import stream as stream_module

TONE = (0.2 * np.sin(2 * np.pi * 1000 * np.arange(RATE) / RATE)).astype(np.float32)


def until(card, done):
    """The blocks that came before `done` held."""
    blocks, deadline = [], time.monotonic() + 40
    while not done():
        assert time.monotonic() < deadline
        if block := card.read(0.05):
            blocks.append(block)
    return blocks


def listen(card, seconds):
    end = time.monotonic() + seconds
    return until(card, lambda: time.monotonic() > end)


def next_news(card):
    news = []
    until(card, lambda: news.extend(card.news()) or news)
    return news


def joined(blocks):
    return np.concatenate([block.samples * (not block.echo) for block in blocks])


def pitch(samples, rate=RATE):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


def assert_hears(card, server):
    player = server.say(TONE)
    heard = joined(until(card, lambda: player.poll() is not None) + listen(card, 0.2))
    assert pitch(heard) == pytest.approx(1000, abs=5)


def assert_speaks(card):
    command = ["parec", "-d", "out.monitor", "--rate=16000", "--channels=1", "--format=float32le", "--latency-msec=30"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as meter:
        meter.stdout.read(4)
        card.play(TONE, RATE)
        heard = np.frombuffer(meter.stdout.read(4 * RATE), "<f4")
        meter.kill()
    assert pitch(heard) == pytest.approx(1000, abs=5)


def alter_worker(monkeypatch, code):
    program = f"import sys\nfrom host.audio import worker\n{code}\nworker.serve(*sys.argv[1:])"
    monkeypatch.setattr(stream_module, "WORKER", [sys.executable, "-c", program])
