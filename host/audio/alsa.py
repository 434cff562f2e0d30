"""The devices of a machine with no sound server, such as a Pi, and which of them the table most likely means."""

import os
import re
from pathlib import Path
from typing import Any

from host.audio.devices import Device, Role, without_card_number

CARDS, SOCKETS = Path("/proc/asound"), Path("/sys/class/drm")
SYSTEM_SETTINGS = "/usr/share/alsa/alsa.conf"
OWN_SETTINGS = Path("/etc/asound.conf"), Path("~/.asoundrc")
COUNTS: dict[Role, str] = {"microphone": "max_input_channels", "speaker": "max_output_channels"}
BLUETOOTH, HDMI = "Bluetooth", "HDMI"
PI_HDMI = "vc4hdmi"  # such a card takes only IEC958 frames, which ALSA's `hdmi:` device makes
# Whichever speaker connected last. It has no rate converter in front, on which PortAudio's ALSA code fails, and no
# microphone, whose use would drop the speaker to a telephone's quality.
BLUEALSA = '{ type bluealsa device "00:00:00:00:00:00" profile a2dp }'


def declare() -> None:
    """Adds the speakers that PortAudio would not find. Call it before PortAudio starts."""
    speakers = {BLUETOOTH: BLUEALSA}
    for number, name in enumerate(_pi_hdmi().values()):
        speakers[f"{HDMI}-{number}"] = f'{{ type plug slave.pcm "hdmi:CARD={name}" }}'
    settings = os.memfd_create("alsa")
    for name, definition in speakers.items():
        os.write(settings, f"pcm.{name} {{ type asym playback.pcm {definition} }}\n".encode())
    os.environ["ALSA_CONFIG_PATH"] = f"{os.environ.get('ALSA_CONFIG_PATH', SYSTEM_SETTINGS)}:/proc/self/fd/{settings}"


def usb_speakers() -> set[int]:
    """The numbers of the USB cards that cannot record. Nobody plugs one in but to hear it."""
    cards = [card for card in CARDS.glob("card[0-9]*") if (card / "usbid").exists()]
    return {_number(card) for card in cards if any(card.glob("pcm*p")) and not any(card.glob("pcm*c"))}


def screens() -> set[str]:
    """The HDMI sockets that have a screen on them."""
    return {file.parent.name for file in SOCKETS.glob("*-HDMI-*/status") if file.read_text().strip() == "connected"}


def devices(cards: list[dict[str, Any]], microphone: int, speaker: int) -> list[Device]:
    """From PortAudio's list, and its two defaults. It lists only what opens, so no socket that has nothing in it."""
    raw_hdmi, usb = _pi_hdmi(), usb_speakers()
    cards = [card for card in cards if _card_number(card["name"]) not in raw_hdmi]
    both_ways = [card for card in cards if all(card[count] for count in COUNTS.values())]
    speakers = {card["index"]: card["name"] for card in cards if card[COUNTS["speaker"]]}
    # Unless ALSA's default can do both, nobody has set it up: on a Pi it is the jack or HDMI, plugged in or not.
    # It can also do both by chance, when a USB microphone with a socket of its own comes up as the first card.
    by_chance = (CARDS / "card0/usbid").exists() and not any(file.expanduser().exists() for file in OWN_SETTINGS)
    set_up = any(card["name"] == "default" for card in both_ways) and not by_chance
    speakerphones = [] if set_up else [card["index"] for card in both_ways]
    chosen = [index for index, name in speakers.items() if name == BLUETOOTH]
    chosen += [index for index, name in speakers.items() if _card_number(name) in usb and not set_up]
    on_hdmi = [index for index, name in speakers.items() if name.startswith(f"{HDMI}-") and not set_up]
    likeliest = [*chosen, *{microphone} & {*speakerphones}, *on_hdmi, speaker]
    defaults = {"microphone": microphone, "speaker": likeliest[0]}
    return [
        Device(
            role,
            without_card_number(card["name"]),
            card["name"],
            card["index"] == defaults[role],
            speakerphone=card["index"] in speakerphones,
            chosen=card["index"] in chosen,
            # One of ALSA's plug-ins, such as `default`, claims any number.
            channels=card[count] if role == "microphone" and "(hw:" in card["name"] else 0,
        )
        for role, count in COUNTS.items()
        for card in cards
        if card[count]
    ]


def _pi_hdmi() -> dict[int, str]:
    names = {_number(file.parent): file.read_text().strip() for file in sorted(CARDS.glob("card[0-9]*/id"))}
    return {number: name for number, name in names.items() if name.startswith(PI_HDMI)}


def _number(card: Path) -> int:
    return int(card.name.removeprefix("card"))


def _card_number(name: str) -> int | None:
    return int(found[1]) if (found := re.search(r"\(hw:(\d+),\d+\)$", name)) else None
