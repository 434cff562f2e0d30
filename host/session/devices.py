"""The voice and the sound card. Their processes start first, and get ready while the rest of the host is imported."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from host.home import Home
from host.voice.speech import Voice

if TYPE_CHECKING:
    from host.audio.card import SoundCard


class Devices(NamedTuple):
    voice: Voice
    card: "SoundCard"  # which has yet to `settle`


def start(
    home: Home, voice_name: str | None, names: tuple[str | None, str | None], models: Path, wait: bool, stack: ExitStack
) -> Devices:
    """`names` are those of the microphone and the speaker."""
    voice = Voice(voice_name or home.settings.voice, models, home.folder / "voice", insist=bool(voice_name))
    stack.enter_context(closing(voice))
    from host.audio.card import SoundCard  # and with it numpy, for which the voice need not wait

    return Devices(voice, stack.enter_context(SoundCard(*names, wait, settle=False)))
