from functools import partial

import pytest

from tests.table import Table  # importing the host turns onnxruntime's telemetry off, before any test loads it


@pytest.fixture
def table(tmp_path):
    """`table("9H,2S")` seats Ann, Ben and Cy with those cards on top. A second table finds the first one's home."""
    return partial(Table, tmp_path)
