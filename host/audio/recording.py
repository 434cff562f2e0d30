"""A sound file, read as if it came from the microphone."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from host.audio import RATE
from host.errors import Problem

LONGEST_S = 3600
CHUNK_S = 4
# Keeps a chunk small whatever rate and channel count a file's header claims.
LARGEST_CHUNK = 1 << 21


def read_blocks(path: Path | str) -> Iterator[NDArray[np.float32]]:
    """The file as 16 kHz mono chunks. A file that cannot be used is refused here, before the first chunk is taken."""
    path = Path(path)
    try:
        # Opening a pipe or a terminal would wait for ever.
        if not path.is_file():
            raise Problem(f"There is no recording at {path}: check the path.")
        file = soundfile.SoundFile(path)
    except (OSError, TypeError, ValueError, soundfile.SoundFileError) as error:
        raise _unreadable(path) from error
    if file.frames > LONGEST_S * file.samplerate:
        file.close()
        raise Problem(f"The recording {path} is over an hour long: cut it into shorter ones.")
    return _chunks(file, path)


def _chunks(file: soundfile.SoundFile, path: Path) -> Iterator[NDArray[np.float32]]:
    frames = min(CHUNK_S * file.samplerate, LARGEST_CHUNK // file.channels)
    resampler = None if file.samplerate == RATE else soxr.ResampleStream(file.samplerate, RATE, 1)
    with file:
        last = False
        while not last:
            try:
                chunk = file.read(frames, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise _unreadable(path) from error
            last = len(chunk) < frames
            chunk[np.isnan(chunk)] = 0
            np.clip(chunk, -1, 1, out=chunk)
            mono = chunk[:, 0] if file.channels == 1 else chunk.mean(axis=1)
            if resampler:
                mono = resampler.resample_chunk(mono, last=last)
            if len(mono):
                yield mono


def _unreadable(path: Path) -> Problem:
    return Problem(f"Cannot read the recording {path}: give a whole WAV, FLAC, Ogg or MP3 file that you may open.")
