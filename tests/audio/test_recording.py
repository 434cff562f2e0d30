import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from host.audio import RATE
from host.audio.recording import read_blocks
from host.errors import Problem


@pytest.mark.parametrize(
    ("name", "rate", "channels"), [("a.wav", 16000, 1), ("é b.FLAC", 44100, 2), ("c.ogg", 48000, 6), ("d.mp3", 8000, 1)]
)
def test_any_rate_and_channels_become_mono_at_the_ears_rate(tmp_path, name, rate, channels):
    tone = 0.3 * np.sin(2 * np.pi * 440 * np.arange(9 * rate) / rate)
    soundfile.write(tmp_path / name, np.tile(tone[:, None], channels), rate)
    chunks = list(read_blocks(tmp_path / name))
    samples = np.concatenate(chunks)
    assert max(map(len, chunks)) < 5 * RATE
    assert (samples.dtype, samples.shape) == (np.float32, (9 * RATE,))
    assert np.abs(np.fft.rfft(samples)).argmax() == 9 * 440


def test_wild_values_are_made_safe(tmp_path):
    soundfile.write(tmp_path / "a.wav", [np.nan, np.inf, -np.inf, 1e30, 0.5], RATE, subtype="FLOAT")
    assert next(read_blocks(tmp_path / "a.wav")).tolist() == [0, 1, -1, 1, 0.5]


def test_a_recording_of_no_length_has_no_chunks(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(0), 44100)
    assert list(read_blocks(tmp_path / "a.wav")) == []


@pytest.mark.parametrize("name", ["missing.wav", "text.wav", "text.raw", "pipe.wav", ".", "nul\0.wav", "x" * 5000])
def test_what_is_not_a_recording_is_refused_at_once(tmp_path, name):
    (tmp_path / "text.wav").write_text("draw")
    (tmp_path / "text.raw").write_text("draw")
    os.mkfifo(tmp_path / "pipe.wav")
    with pytest.raises(Problem, match="recording"):
        read_blocks(tmp_path / name)


def test_over_an_hour_is_refused_at_once(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(360_001), 100)
    with pytest.raises(Problem, match="over an hour"):
        read_blocks(tmp_path / "a.wav")


def piped_flac(path, samples, rate):
    """An encoder that cannot go back to its header leaves the count of samples at zero, for "unknown"."""
    soundfile.write(path, samples, rate)
    data = bytearray(path.read_bytes())
    data[22:42] = bytes(20)  # and the checksum
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("seconds", [1.7, 4, 9])
def test_a_flac_that_was_written_to_a_pipe_is_read_to_its_end(tmp_path, seconds):
    samples = np.random.default_rng(0).uniform(-1, 1, round(seconds * RATE))
    read = np.concatenate(list(read_blocks(piped_flac(tmp_path / "a.flac", samples, RATE))))
    assert read == pytest.approx(samples, abs=1e-4)


def test_over_an_hour_is_refused_even_if_the_header_does_not_say_so(tmp_path):
    with pytest.raises(Problem, match="over an hour"):
        read_blocks(piped_flac(tmp_path / "a.flac", np.zeros(360_001), 100))


@pytest.mark.parametrize(
    ("gains", "kept"), [([1, -1], 1), ([-0.8, 1], 0.8), ([1, 0], 1), ([1, 1], 1), ([0, 0, 1, -1], 1)]
)
def test_an_inverted_channel_does_not_cancel_the_other(tmp_path, gains, kept):
    tone = 0.1 * np.sin(2 * np.pi * 440 * np.arange(9 * RATE) / RATE)
    soundfile.write(tmp_path / "a.wav", np.outer(tone, gains) + 0.2, RATE)  # with an offset that both share
    chunks = list(read_blocks(tmp_path / "a.wav"))
    assert [chunk.std() for chunk in chunks] == pytest.approx([kept * tone.std()] * 3, rel=0.01)


def test_a_file_cut_short_is_a_problem(tmp_path):
    path = tmp_path / "a.flac"
    soundfile.write(path, np.random.default_rng(0).uniform(-1, 1, 6 * RATE), RATE)
    path.write_bytes(path.read_bytes()[:150_000])
    with pytest.raises(Problem, match="Cannot read"):
        list(read_blocks(path))


def test_it_needs_no_sound_card():
    program = "import sys, host.audio.recording; sys.exit('sounddevice' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
