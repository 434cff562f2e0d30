"""Which microphones and speakers there are, and which one a name means."""

import difflib
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from typing import Literal

from host.errors import Problem

Role = Literal["microphone", "speaker"]

# PortAudio can hang or abort when the sound server does, and ALSA writes to stderr, so they get a process.
WORKER = [sys.executable, "-P", "-m", "host.audio.worker"]
OPENING_S = 10.0  # a Pi that has just booted needs several seconds to probe its cards
NO_ANSWER = "The sound system does not answer: restart it, or the computer, and try again."


@dataclass(frozen=True)
class Device:
    role: Role
    name: str  # for people, and the same after a reboot
    address: str  # what PortAudio or the sound server calls it today
    default: bool
    monitor: bool = False  # it records what a virtual speaker plays, so it is never a stand-in for a microphone
    speakerphone: bool = False  # a microphone whose card is to be the speaker too, unless another is named
    chosen: bool = False  # a speaker that was paired or plugged in to be one, and so goes before a speakerphone
    channels: int = 0  # of a microphone, where that is known


def list_devices() -> list[Device]:
    """The devices that are plugged in now."""
    try:
        listing = subprocess.run([*WORKER, "list"], capture_output=True, check=True, timeout=OPENING_S)
    except subprocess.SubprocessError as error:
        raise Problem(NO_ANSWER) from error
    answer = json.loads(listing.stdout.splitlines()[-1])
    if "problem" in answer:
        raise Problem(answer["problem"])
    return [Device(**fields) for fields in answer["devices"]]


def without_card_number(name: str) -> str:
    """ALSA's "USB Mic: Audio (hw:2,0)" may be hw:1,0 after the next boot."""
    return re.sub(r"\s*\(hw:\d+,\d+\)", "", name)


def choose(devices: list[Device], role: Role, name: str | None) -> Device:
    """The device with that name, or with it in its name, or else the default."""
    options = [device for device in devices if device.role == role]
    wanted = _folded(name or "")
    if not wanted:
        options = [device for device in options if device.default] or [each for each in options if not each.monitor]
    if not options:
        raise Problem(f"No {role} was found: plug one in, then check it with `kings-cup doctor`.")
    if not wanted:
        return options[0]
    if wanted.isdigit() and len(wanted) < 3:
        raise Problem(f'Device numbers change at each boot: choose the {role} by name, such as "{options[0].name}".')
    # A card's number tells two of one make apart. It counts for nothing once no card has that name and number.
    typed = (name or "").strip().casefold()
    matches = (
        [device for device in options if typed == device.address.casefold()]
        or [device for device in options if wanted in (_folded(device.name), _folded(device.address))]
        or [device for device in options if wanted in _folded(device.name) or typed in device.address.casefold()]
    )
    names = list(dict.fromkeys(device.name for device in matches))
    if len(names) > 1:
        raise Problem(f'More than one {role} is called "{name}": choose "{names[0]}" or "{names[1]}".')
    if not matches:
        nearest = max(options, key=lambda device: difflib.SequenceMatcher(None, wanted, _folded(device.name)).ratio())
        other = f'choose another, such as "{nearest.name}", with `kings-cup doctor --{role} NAME`'
        raise Problem(f'No {role} is called "{name}": plug it in, or {other}.')
    return matches[0]


def _folded(name: str) -> str:
    return " ".join(without_card_number(name).casefold().split())
