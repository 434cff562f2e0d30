"""Each scene of open.toml ends as a table would want. kept.toml is for the benchmark alone."""

import pytest

from tests.scenes.playing import play, scenes_in
from tests.table import shortfall

# By the start of a line in the scene.
STILL_FAILS = {}


def case(scene):
    lines = [line[1] for line in scene["talk"] if line[1:]]
    reasons = [reason for start, reason in STILL_FAILS.items() if any(line.startswith(start) for line in lines)]
    return pytest.param(scene, id=f"{scene['kind']}: {lines[0][:40]}", marks=[*map(shortfall, reasons)])


@pytest.mark.parametrize("scene", [*map(case, scenes_in("open"))])
def test_a_scene_ends_right(scene, tmp_path):
    outcome = play(scene, tmp_path)
    assert (outcome.faults, outcome.wrong_drink) == ([], False), "\n".join(outcome.transcript)
