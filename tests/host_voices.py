"""The host's two voices, for tests that hold for both."""

import pytest

from host.models import catalogue, models_folder

MODELS = models_folder(None)
needs_piper = pytest.mark.skipif(not catalogue()["piper"].is_in(MODELS), reason="needs `models install piper`")
HOST_VOICES = ["en-us", pytest.param("piper", marks=needs_piper)]
