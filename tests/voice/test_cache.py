import os

import numpy as np
import pytest

from host.voice import cache
from host.voice.cache import Disk

SOUND = np.sin(np.arange(1000, dtype=np.float32)) / 2


def test_the_disk_stays_within_its_bound_and_keeps_what_is_used(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "DISK_BYTES", 20_000)
    Disk(tmp_path).put("often", SOUND)
    for start in range(3):
        disk = Disk(tmp_path)
        for number in range(15):
            for file in tmp_path.iterdir():  # the file system's clock is coarse
                os.utime(file, (0, file.stat().st_mtime - 1))
            assert disk.get("often") == pytest.approx(SOUND, abs=1e-4)
            disk.put(f"{start} {number}", SOUND)
            assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 20_000
    assert disk.get("0 0") is None and disk.get("2 14") is not None


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:999], lambda data: bytes(len(data))])
def test_what_a_power_cut_leaves_is_not_played(tmp_path, damage):
    Disk(tmp_path).put("Ben?", SOUND)
    [file] = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert Disk(tmp_path).get("Ben?") is None


def test_the_last_of_the_disk_is_left_to_the_saved_games(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LEFT_FREE", 10**18)
    Disk(tmp_path).put("Ben?", SOUND)
    assert not list(tmp_path.iterdir())


def test_a_folder_that_cannot_be_used_is_no_cache_and_no_harm(tmp_path):
    (tmp_path / "voice").touch()
    Disk(tmp_path / "voice").put("Ben?", SOUND)
    assert Disk(tmp_path / "voice").get("Ben?") is None
