"""A small seeded share of the hearing benchmark. The bars are far below the real figures: they catch a collapse."""

import json
import shlex
import subprocess
import sys

import pytest

from tests.speech import RECORDINGS

pytestmark = pytest.mark.skipif(not RECORDINGS.exists(), reason="needs the recorded speech")


def test_accuracy_has_not_collapsed():
    host = shlex.join([sys.executable, "-m", "host"])
    suites = ["draw", "chatter", "names", "rhyme", "categories"]
    flags = ["--host", host, "--rooms", "table", "--share", "0.15", "--seed", "3", "--suites", *suites]
    command = [sys.executable, "-m", "tests.benchmarks.ears.hearing", RECORDINGS, *flags]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    draw, chatter, names, rhyme, categories = map(json.loads, lines)
    assert draw["first_try"] >= 75
    assert chatter["acted_per_hour"] == 0
    assert chatter["stray_acted"] <= 5
    assert names["right"] >= 75
    for rounds in (rhyme, categories):
        assert rounds["wrongly_drank"] <= 4
        assert rounds["astray"] <= 8
        assert rounds["repeats_caught"] >= 60
