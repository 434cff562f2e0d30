"""The host, with each recording heard as if through a 48 kHz microphone and soxr at the given quality.

Give a benchmark `--host "python -m tests.benchmarks.resampler MQ"`.
"""

import sys

import soundfile
import soxr

from host import cli
from host.audio import RATE, recording

MICROPHONE = 48_000
QUALITY = sys.argv.pop(1)


def read_blocks(path):
    samples, rate = soundfile.read(path, dtype="float32")
    yield soxr.resample(soxr.resample(samples, rate, MICROPHONE, "VHQ"), MICROPHONE, RATE, QUALITY)


recording.read_blocks = read_blocks
cli.main()
