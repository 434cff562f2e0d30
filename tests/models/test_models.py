import errno
import functools
import hashlib
import http.server
import io
import re
import threading
import zipfile

import pytest
from click.testing import CliRunner

from host import models
from host.cli.models import models as command
from host.errors import Problem


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


FILES = {
    "small.zip": zipped({"small/am/final.mdl": "sound", "small/graph/HCLr.fst": "graph", "../../outside": "stray"}),
    "voice.json": b"{}",
    "voice.onnx": b"weights" * 1000,
}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path[1:]
        body, fault = FILES[name], self.server.faults.get(name)
        if fault == "gone":
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({None: body, "corrupt": body[::-1]}.get(fault, body[:10]))
        if fault == "stalled":
            self.server.finished.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server on loopback, and a manifest that points only at it."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.faults, server.finished = {}, threading.Event()
    threading.Thread(target=functools.partial(server.serve_forever, 0.01), daemon=True).start()
    text = 'version = 1\nmodels.vosk.about = "An ear"\nmodels.piper.about = "A voice"\n'
    for model, path, name in [
        ("vosk", "small", "small.zip"),
        ("piper", "piper/voice.json", "voice.json"),
        ("piper", "piper/voice.onnx", "voice.onnx"),
    ]:
        text += f'[[models.{model}.files]]\npath = "{path}"\nurl = "http://127.0.0.1:{server.server_port}/{name}"\n'
        text += f'sha256 = "{hashlib.sha256(FILES[name]).hexdigest()}"\n'
    (tmp_path / "manifest.toml").write_text(text)
    monkeypatch.setattr(models, "MANIFEST", tmp_path / "manifest.toml")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my models"


def contents(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def put(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_an_archive_is_unpacked_into_its_folder_and_nowhere_else(server, folder, tmp_path):
    assert models.install("Vosk", folder) == models.find_vosk(folder) == folder / "small"
    assert contents(tmp_path) == ["manifest.toml", "my models/small/am/final.mdl", "my models/small/graph/HCLr.fst"]


def test_a_voice_lands_beside_the_others(server, folder):
    put(folder, "piper/other.onnx")
    assert models.install("piper", folder).read_bytes() == FILES["voice.onnx"]
    assert contents(folder) == ["piper/other.onnx", "piper/voice.json", "piper/voice.onnx"]


def test_installing_again_repairs(server, folder):
    put(folder, "small/am/final.mdl", "small/junk")
    models.install("vosk", folder)
    assert (folder / "small/am/final.mdl").read_text() == "sound"
    assert not (folder / "small/junk").exists()


@pytest.mark.parametrize(
    ("fault", "message"),
    [("gone", "would not give"), ("corrupt", "checksum"), ("cut", "connection"), ("stalled", "connection")],
)
def test_a_failed_second_file_leaves_nothing(server, folder, monkeypatch, fault, message):
    if fault == "stalled":
        monkeypatch.setattr(models, "TIMEOUT", 1.0)
    server.faults["voice.onnx"] = fault
    with pytest.raises(Problem, match=message):
        models.install("piper", folder)
    assert not list(folder.iterdir())


def test_offline_the_installed_copy_stays(server, folder):
    models.install("vosk", folder)
    server.shutdown()
    server.server_close()
    with pytest.raises(Problem, match="internet connection"):
        models.install("vosk", folder)
    assert contents(folder) == ["small/am/final.mdl", "small/graph/HCLr.fst"]


def test_a_full_disk_is_named(server, folder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("shutil.copyfileobj", full)
    with pytest.raises(Problem, match="is full"):
        models.install("vosk", folder)
    assert not list(folder.iterdir())


def test_bad_names_and_folders(server, folder):
    with pytest.raises(Problem, match="one of vosk, piper"):
        models.install("whisper", folder)
    folder.touch()
    with pytest.raises(Problem, match="Cannot write"):
        models.install("vosk", folder)


def test_the_commands(server, folder):
    def run(*arguments):
        return CliRunner().invoke(command, [*arguments, "--models", str(folder)], catch_exceptions=False)

    assert re.search("vosk +not installed", run("list").stdout)
    assert "100%" in run("install", "vosk").stderr
    assert re.search("vosk +installed.*\n +piper +not installed", run("list").stdout)


@pytest.mark.parametrize("place", ["", "mine", "unzipped/vosk-model"])
def test_a_users_own_model_is_found(folder, place):
    put(folder / place, "am/final.mdl")
    put(folder, "__MACOSX/mine/am/._final.mdl", ".partial-x/small/am/final.mdl", "piper/voice.onnx")
    assert models.find_vosk(folder) == folder / place


def test_no_model_gives_the_command_for_that_folder(folder):
    with pytest.raises(Problem, match=re.escape(f"kings-cup models install vosk --models '{folder}'")):
        models.find_vosk(folder)


def test_a_small_model_beats_a_big_one_and_two_are_ambiguous(folder):
    put(folder, "big/am/final.mdl", "big/graph/HCLG.fst", "small/graph/HCLr.fst")
    assert models.find_vosk(folder) == folder / "small"
    put(folder, "tiny/graph/HCLr.fst")
    with pytest.raises(Problem, match="small, tiny"):
        models.find_vosk(folder)


def test_the_folder_is_the_given_one_or_the_checkouts_or_the_users(tmp_path, monkeypatch):
    assert models.models_folder(tmp_path) == tmp_path
    assert (models.models_folder(None).parent / "pyproject.toml").exists()
    monkeypatch.setattr(models, "IN_CHECKOUT", False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert models.models_folder(None) == tmp_path / "kings-cup/models"


def test_the_real_manifest_checks_every_download():
    catalogue = models.catalogue()
    assert list(catalogue) == ["vosk", "piper", "piper-cori"]
    for file in (file for model in catalogue.values() for file in model.files):
        assert re.fullmatch("[0-9a-f]{64}", file.sha256)
        assert re.fullmatch(rf"https://.*/{re.escape(file.path.split('/')[-1])}(\.zip)?", file.url)
