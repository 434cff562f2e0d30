"""The models folder: where it is, what is in it, and checked downloads into it."""

import errno
import os
import shlex
import tempfile
import zipfile
from pathlib import Path

import msgspec
import platformdirs

from host.errors import Problem
from host.paths import expanded

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the manifest inside the package. A checkout keeps it in models/.
IN_CHECKOUT = not (PACKAGE / "manifest.toml").exists()
MANIFEST = (PACKAGE.parent / "models" if IN_CHECKOUT else PACKAGE) / "manifest.toml"
# Seconds of silence from the server, not for the whole download: slow Wi-Fi gets through, a dead link does not.
TIMEOUT = 30.0


class File(msgspec.Struct, frozen=True):
    path: str
    url: str
    sha256: str


class Model(msgspec.Struct, frozen=True):
    about: str
    files: tuple[File, ...]

    def is_in(self, folder: Path) -> bool:
        return all(os.access(folder / file.path, os.R_OK) for file in self.files)


class Manifest(msgspec.Struct, frozen=True):
    version: int
    models: dict[str, Model]


def catalogue() -> dict[str, Model]:
    """What can be installed, by name."""
    return msgspec.toml.decode(MANIFEST.read_bytes(), type=Manifest).models


def models_folder(given: Path | None) -> Path:
    if given is not None:
        return expanded(given).absolute()
    return MANIFEST.parent if IN_CHECKOUT else platformdirs.user_data_path("kings-cup") / "models"


def find_vosk(folder: Path) -> Path:
    """The Vosk model that is this folder or lies in it, under any name, up to two levels down."""
    try:
        found = _vosk_models(folder, depth=2) if folder.is_dir() else []
    except OSError as error:
        raise Problem(f"Cannot read {folder} ({error.strerror}): choose another folder with --models.") from error
    # A model that takes no grammar is chosen only if it is alone, so that the engine can say what is wrong with it.
    found = [model for model in found if (model / "graph/HCLr.fst").exists()] or found
    if not found:
        raise Problem(f"There is no Vosk model in {folder}: run `{_install_command(folder)}`, or unzip one there.")
    if len(found) > 1:
        names = ", ".join(str(model.relative_to(folder)) for model in found)
        raise Problem(f"There are several Vosk models in {folder} ({names}): keep one, or name one with --models.")
    return found[0]


def install(name: str, folder: Path) -> Path:
    """Downloads a model, replacing any earlier copy only once the new one is whole. Gives the path to load."""
    models = catalogue()
    model = models.get(name.strip().lower())
    if model is None:
        raise Problem(f"There is no model called {name!r}: choose one of {', '.join(models)}.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # On the folder's own disk, so that the last step is a rename.
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as staging:
            ready = [_fetch(file, Path(staging)) for file in model.files]
            for file, source in zip(model.files, ready, strict=True):
                target = folder / file.path
                target.parent.mkdir(exist_ok=True)
                if target.exists():
                    target.rename(source.with_name(f"{source.name}.old"))
                source.rename(target)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Problem(f"The disk that holds {folder} is full: free some space and try again.") from error
        raise Problem(f"Cannot write to {folder} ({error.strerror}): choose another folder with --models.") from error
    return folder / model.files[-1].path


def _fetch(file: File, staging: Path) -> Path:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    name = file.url.rpartition("/")[2]
    downloader = pooch.HTTPDownloader(progressbar=True, chunk_size=1 << 16, timeout=TIMEOUT)
    try:
        fetched = Path(pooch.retrieve(file.url, f"sha256:{file.sha256}", name, staging, downloader=downloader))
    except requests.HTTPError as error:
        raise Problem(f"The server would not give {file.url}: try again later.") from error
    except requests.RequestException as error:
        raise Problem(f"Could not download {file.url}: check the internet connection and try again.") from error
    except ValueError as error:
        raise Problem(f"{name} arrived with the wrong checksum and was thrown away: try again.") from error
    # pooch leaves it private, and the user who plays may not be the one who installs.
    fetched.chmod(0o644)
    if fetched.suffix == ".zip":
        # zipfile makes no links, and drops ".." and a leading "/", so nothing lands outside the staging folder.
        with zipfile.ZipFile(fetched) as archive:
            archive.extractall(staging)
        fetched = staging / file.path
    # A Pi is switched off by its plug, which would leave empty files under their final names.
    for path in (fetched, *fetched.rglob("*")):
        if path.is_file():
            with path.open("rb") as written:
                os.fsync(written.fileno())
    return fetched


def _vosk_models(folder: Path, depth: int) -> list[Path]:
    # Any one part will do: a damaged model should be reported as damaged, not as absent.
    if any((folder / part).exists() for part in ("am/final.mdl", "conf/model.conf", "graph/HCLr.fst", "final.mdl")):
        return [folder]
    if depth == 0:
        return []
    inside = (path for path in sorted(folder.iterdir()) if not path.name.startswith(".") and path.is_dir())
    return [model for path in inside if os.access(path, os.R_OK | os.X_OK) for model in _vosk_models(path, depth - 1)]


def _install_command(folder: Path) -> str:
    where = [] if folder == models_folder(None) else ["--models", str(folder)]
    return shlex.join(["kings-cup", "models", "install", "vosk", *where])
