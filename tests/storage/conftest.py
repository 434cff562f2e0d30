import errno
import os
import resource
from contextlib import contextmanager
from pathlib import Path

import pytest


@pytest.fixture
def full_disk():
    """Within it, no file grows past `room` bytes: a write really stops part-way."""

    @contextmanager
    def full(room=0):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return full


@pytest.fixture
def read_only_disk():
    """File modes do not stop root, so the calls that write are made to fail as they would."""

    def refuse(*args, **kwargs):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    @contextmanager
    def read_only():
        path_open, os_open, mkdir = Path.open, os.open, os.mkdir
        with pytest.MonkeyPatch.context() as patch:
            for name in ("rename", "replace", "unlink"):
                patch.setattr(os, name, refuse)
            patch.setattr(os, "mkdir", lambda path, *a: mkdir(path, *a) if Path(path).exists() else refuse())
            patch.setattr(
                os,
                "open",
                lambda path, flags, *a, **k: (refuse if flags & os.O_ACCMODE else os_open)(path, flags, *a, **k),
            )
            patch.setattr(
                Path,
                "open",
                lambda path, mode="r", **k: (path_open if mode in ("r", "rb") else refuse)(path, mode, **k),
            )
            yield

    return read_only
