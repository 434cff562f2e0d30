import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from shutil import which

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.skipif(not (which("uv") and which("flite")), reason="needs uv and flite")
def test_the_wheel_holds_all_that_a_spoken_game_needs(tmp_path):
    subprocess.run(["uv", "build", "-q", "--wheel", "-o", tmp_path, CHECKOUT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {name for name in wheel.namelist() if name.startswith("host/")}
    files = (file for file in (CHECKOUT / "host").rglob("*") if file.is_file() and file.suffix != ".pyc")
    assert packed == {file.relative_to(CHECKOUT).as_posix() for file in files} | {"host/manifest.toml"}

    subprocess.run(["flite", "-voice", "rms", "-t", "draw", "-o", tmp_path / "draw.wav"], check=True)
    program = "import host.cli; assert 'site' in host.__file__; host.cli.main()"
    flags = ["--script", "-", "--json", "--players", "Ann,Ben,Cy", "--deck", "3H", "--home", "home"]
    output = subprocess.check_output(
        [sys.executable, "-c", program, *flags],
        input=b"@hear draw.wav\n",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
    )
    assert json.loads(output.splitlines()[-1])["state"]["card"] == "3H"
