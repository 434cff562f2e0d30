import pytest
import soundfile

from host.ear.moonshine.engine import MoonshineEngine
from tests.speech import RATE, in_quiet_room, spoken
from tests.table import Table


class SpokenTable(Table):
    """In a transcript, a line in quotes is spoken aloud, and any other is typed."""

    def say(self, *lines):
        return super().say(
            *(self.recording(in_quiet_room(self.voice(line))) if line[0] == '"' else line for line in lines)
        )

    def voice(self, line):
        text, _, voice = line[1:].partition('"')
        return spoken(text, voice.strip() or "rms")

    def recording(self, samples):
        self.recordings = getattr(self, "recordings", 0) + 1
        path = self.session.home.folder / f"heard-{self.recordings}.wav"
        soundfile.write(path, samples, RATE)
        return f"@hear {path}"

    def hear(self, samples):
        return self.say(self.recording(samples))


@pytest.fixture(scope="session")
def engine():
    return MoonshineEngine()


@pytest.fixture
def table(tmp_path, engine):
    return lambda deck="", **options: SpokenTable(tmp_path, deck, engine=engine, **options)
