"""What telling voices apart costs, in processor time and memory. Linux only."""

import argparse
import json
import re
import time
from pathlib import Path
from statistics import median

from host.ear.speaker import voice_print
from tests.speech import hiss


def megabytes(kind):
    return int(re.search(rf"{kind}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def milliseconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def prints():
    import onnxruntime  # noqa: F401  (the host has it loaded in any case)

    before = megabytes("VmRSS")
    times = {seconds: median(milliseconds(voice_print, hiss(seconds, 0.1)) for _ in range(9)) for seconds in (0.6, 5)}
    memory = {"mb": megabytes("VmRSS") - before, "peak_mb": megabytes("VmHWM") - before}
    return {"word_ms": times[0.6], "sentence_ms": times[5], **memory}


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(json.dumps({key: round(value) for key, value in prints().items()}))


if __name__ == "__main__":
    main()
