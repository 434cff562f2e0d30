import subprocess
from shutil import which

import pytest
import soundfile

from host.ear.moonshine.engine import MoonshineEngine
from host.ear.protocol import RATE


@pytest.mark.skipif(not which("flite"), reason="needs flite")
def test_a_rule_of_over_ten_seconds_is_written_down(tmp_path):
    rule = (
        "Nobody may point with a finger, or put a glass down on the table, or call anyone by their first name, "
        "and whoever does any of these things has to stand up and apologise to the kitchen."
    )
    subprocess.run(["flite", "-voice", "rms", "-t", rule, "-o", tmp_path / "rule.wav"], check=True)
    samples, _ = soundfile.read(tmp_path / "rule.wav", dtype="float32")
    assert len(samples) > 10 * RATE
    assert "finger" in MoonshineEngine().transcribe(samples)
