from functools import partial

import pytest

from tests.table import Table  # importing the host turns onnxruntime's telemetry off, before any test loads it

# What `--quick` leaves out. Any other test is in the quick tier, unless it is marked `slow`.
# By folder, the fixtures that start a sound server, a browser or a tracer.
SLOW_FIXTURES = {
    "appliance": {"card"},
    "audio": {"server", "pipewire"},
    "board": {"browser"},
    "docs": {"card", "shell"},
    "session": {"card", "trace"},
}
SLOW = (
    "audio/test_echo.py",
    "board/test_connections.py",
    "board/test_moves.py::test_the_clock_runs_down",
    "board/test_moves.py::test_twenty_phones",
    "dialogue/test_random_evenings.py",
    "ear/test_vosk.py",
    "packaging/",
    "session/by_ear/test_benchmark.py",
    "session/by_ear/test_in_talk.py",
    "session/by_ear/test_sentences.py",
    "session/by_ear/test_voices_by_ear.py",
    "storage/test_full_disk.py::test_it_saves_once_more",
    "voice/test_speech.py",
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by --quick")


def pytest_collection_modifyitems(config, items):
    for item in items:
        name = item.nodeid.removeprefix("tests/")
        if name.startswith(SLOW) or SLOW_FIXTURES.get(name.partition("/")[0], set()) & set(item.fixturenames):
            item.add_marker("slow")
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture
def table(tmp_path):
    """`table("9H,2S")` seats Ann, Ben and Cy with those cards on top. A second table finds the first one's home."""
    return partial(Table, tmp_path)
