"""A sound file, read as if it came from the microphone."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from host.audio import RATE
from host.audio.channels import choose, powers_of
from host.errors import Problem

LONGEST_S = 3600
CHUNK_S = 4
# Keeps a chunk small whatever rate and channel count a file's header claims.
LARGEST_CHUNK = 1 << 21
UNKNOWN = 2**63 - 1  # frames, in a file that was written to a pipe


class _File(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """soundfile seeks after each read, which fails at the end of a file of unknown length."""
        return bool(self.frames != UNKNOWN and super().seekable())


def read_blocks(path: Path | str) -> Iterator[NDArray[np.float32]]:
    """The file as 16 kHz mono chunks. A file that cannot be used is refused here, before the first chunk is taken."""
    path = Path(path)
    try:
        # Opening a pipe or a terminal would wait for ever.
        if not path.is_file():
            raise Problem(f"There is no recording at {path}: check the path.")
        with _File(path) as file:
            if _is_too_long(file):
                raise Problem(f"The recording {path} is over an hour long: cut it into shorter ones.")
        return _chunks(_File(path), path)
    except (OSError, TypeError, ValueError, soundfile.SoundFileError) as error:
        raise _unreadable(path) from error


def _is_too_long(file: _File) -> bool:
    most = LONGEST_S * file.samplerate
    if file.frames != UNKNOWN:
        return bool(file.frames > most)
    while most >= 0 and (read := len(file.read(LARGEST_CHUNK // file.channels, dtype="int16"))):
        most -= read
    return bool(most < 0)


def _chunks(file: _File, path: Path) -> Iterator[NDArray[np.float32]]:
    resampler = None if file.samplerate == RATE else soxr.ResampleStream(file.samplerate, RATE, 1)
    with file:
        channel = _channel(path) if file.channels > 1 else 0
        for frames, last in _frames(file, path):
            mono = np.ascontiguousarray(frames[:, channel])
            if resampler:
                mono = resampler.resample_chunk(mono, last=last)
            if len(mono):
                yield mono


def _channel(path: Path) -> int:
    """By the whole file, whose first seconds may hold nothing but the host's playback."""
    with _File(path) as file:
        return choose(np.concatenate([powers_of(frames, file.samplerate) for frames, _ in _frames(file, path)]))


def _frames(file: _File, path: Path) -> Iterator[tuple[NDArray[np.float32], bool]]:
    """Chunks with a column for each channel, and whether each is the last."""
    size, last = min(CHUNK_S * file.samplerate, LARGEST_CHUNK // file.channels), False
    while not last:
        try:
            frames = file.read(size, dtype="float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise _unreadable(path) from error
        last = len(frames) < size
        frames[np.isnan(frames)] = 0
        yield np.clip(frames, -1, 1, out=frames), last


def _unreadable(path: Path) -> Problem:
    return Problem(f"Cannot read the recording {path}: give a whole WAV, FLAC, Ogg or MP3 file that you may open.")
