import email
import fnmatch
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from shutil import which

import pytest

CHECKOUT = Path(__file__).parents[2]
PACKAGE = CHECKOUT / "host"
# What the project writes by itself. Any other kind of file must be in the notice.
OWN_KINDS = {".py", ".toml", ".txt", ".md", ".js", ".css", ".html", ".svg", ".LICENSE", ""}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if not which("uv"):
        pytest.skip("needs uv")
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(["uv", "build", "-q", "--wheel", "-o", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def metadata(wheel):
    name = next(name for name in wheel.namelist() if name.endswith(".dist-info/METADATA"))
    return email.message_from_bytes(wheel.read(name)), name.removesuffix("METADATA")


def credits():
    """The notice's first table: the patterns of files, their terms, and the file that gives those."""
    lines = (PACKAGE / "NOTICE.md").read_text().splitlines()
    rows = [line.split("|")[1:-1] for line in lines if line.startswith("| `")]
    return [(re.findall("`(.+?)`", files), terms.strip(), notice.strip(" `")) for files, terms, _, notice in rows]


def test_the_licence_expression_names_the_terms_of_all_that_ships(built):
    with zipfile.ZipFile(built) as wheel:
        named = set(metadata(wheel)[0]["License-Expression"].split(" AND "))
    assert named >= {"MIT", "Apache-2.0", "CC-BY-4.0", "CC-BY-SA-4.0", "OFL-1.1"}
    assert named == {each for _, terms, _ in credits() for each in terms.split(" AND ")}


def test_the_wheel_credits_each_model_word_list_and_font_and_declares_each_notice(built):
    with zipfile.ZipFile(built) as wheel:
        fields, folder = metadata(wheel)
        declared = {name: wheel.read(f"{folder}licenses/{name}") for name in fields.get_all("License-File")}
        packed = [name.removeprefix("host/") for name in wheel.namelist() if name.startswith("host/")]
    assert b"LibriSpeech" in b"".join(declared.values())
    assert declared.keys() == {"LICENSE"} | {f"host/{notice}" for _, _, notice in credits()}
    matches = [fnmatch.filter(packed, pattern) for patterns, _, _ in credits() for pattern in patterns]
    assert all(matches)
    assert {name for name in packed if Path(name).suffix not in OWN_KINDS} <= set().union(*matches)


@pytest.mark.skipif(not which("flite"), reason="needs flite")
def test_the_wheel_holds_all_that_a_spoken_game_needs(built, tmp_path):
    with zipfile.ZipFile(built) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {name for name in wheel.namelist() if name.startswith("host/")}
    files = (file for file in PACKAGE.rglob("*") if file.is_file() and file.suffix != ".pyc")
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
