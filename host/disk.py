"""Changes to files that a power cut cannot leave half made."""

import os
import sys
from pathlib import Path


def write_whole(file: Path, data: bytes) -> None:
    """After a power cut at any moment, the file is as it was or else complete."""
    made = [folder for folder in file.parents if not folder.exists()]
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(file.name + ".new")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    for entry in (file, *made):
        sync_folder(entry.parent)


def sync_folder(folder: Path) -> None:
    """Until this is done, a power cut may take back a new name in it."""
    if sys.platform == "win32":  # it cannot open a folder to sync it
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
