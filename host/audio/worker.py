"""One PortAudio stream in a process of its own, where nothing the host does can make it late.

`worker list` prints the devices. `worker ROLE NAME LAST SOCKET [PIPE]` opens one, and sends its format or a problem as
JSON. LAST is the address that the role last had. Each later message is a HEADER and the 16-bit samples that were just
recorded, or just played from the pipe.
"""

import contextlib
import dataclasses
import itertools
import json
import os
import socket
import struct
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, cast

from host.audio import alsa
from host.audio.devices import Device, Role, choose
from host.audio.server import GATEWAY, Server
from host.errors import Problem

HEADER = struct.Struct("Bdqq")  # a zero, unlike any JSON; the time; the number of the block; and the overruns so far
# Each block wakes several threads, which is most of what sound costs; a longer one delays every reply.
# The microphone's is the voice detector's own step.
BLOCK_S = {"microphone": 0.032, "speaker": 0.016}
# The speaker's buffer adds to every reply, and a smaller one runs dry on a busy machine.
# Two blocks make the microphone hand over each one as soon as it is full.
LATENCY_S = {"microphone": 0.064, "speaker": 0.032}
HEARTBEAT = 12  # an idle speaker reports only one block in this many: the rest are known to be silent
RATES = {"microphone": (16000, 48000, 44100), "speaker": (48000, 44100, 16000)}
MOST_CHANNELS = 8  # the largest of the common arrays. A studio's 32 would fill the socket in a few blocks
LONGEST_MESSAGE = HEADER.size + 2 * MOST_CHANNELS * round(BLOCK_S["microphone"] * max(RATES["microphone"]))


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise Problem("Sound needs PortAudio: install it with `sudo apt install libportaudio2`.") from error
    return sounddevice


def devices(server: Server | None, last: str = "") -> list[Device]:
    """A sound server owns the cards, so where there is one they are reached only through it."""
    if server:
        portaudio()
        return server.devices(last)
    alsa.declare()
    sounddevice = portaudio()
    cards = sounddevice.query_devices()
    if any(card["name"] == GATEWAY for card in cards):
        raise Problem("The sound server is only just starting: try again.")
    return alsa.devices(list(cards), *sounddevice.default.device)


def channel_counts(device: Device) -> list[int]:
    """To try, in order. Asked for fewer than a microphone has, a server adds them up, whatever they carry."""
    if device.role == "speaker":
        return [1, 2]
    return [min(device.channels, MOST_CHANNELS), 2, 1] if device.channels > 2 else [2, 1]


def open_stream(device: Device, address: str, callback: Callable[..., None]) -> Any:
    """In the first format that the device takes: many offer only 44.1 or 48 kHz, or only stereo."""
    sounddevice = portaudio()
    kind = sounddevice.RawInputStream if device.role == "microphone" else sounddevice.RawOutputStream
    for rate, channels in itertools.product(RATES[device.role], channel_counts(device)):
        with contextlib.suppress(sounddevice.PortAudioError):
            return kind(
                device=address,
                samplerate=rate,
                channels=channels,
                dtype="int16",
                blocksize=round(BLOCK_S[device.role] * rate),
                latency=LATENCY_S[device.role],
                callback=callback,
                finished_callback=lambda: os._exit(1),
            )
    raise Problem(f'The {device.role} "{device.name}" will not open: close whatever is using it, or choose another.')


def run(role: Role, name: str, last: str, parent: socket.socket, pipe: int | None) -> None:
    numbers = itertools.count()
    announced = False
    sounded = overruns = 0
    blocked = False

    def callback(buffer: Any, _frames: int, _time: object, status: Any) -> None:
        nonlocal sounded, overruns, blocked
        number = next(numbers)
        if pipe is not None:
            try:
                sound = os.read(pipe, len(buffer))
            except BlockingIOError:
                sound = b""
            buffer[:] = sound.ljust(len(buffer), b"\0")
            if sound:
                sounded = number
            elif number > sounded + HEARTBEAT and number % HEARTBEAT:
                return
        if announced:
            overruns += status.input_overflow
            try:
                parent.send(HEADER.pack(0, time.monotonic(), number, overruns) + buffer[:], socket.MSG_DONTWAIT)
                blocked = False
            except OSError:  # a host that is seconds behind loses blocks, and sees how many from their numbers
                overruns += not blocked
                blocked = True

    with contextlib.suppress(PermissionError):  # where it is allowed, a busy machine then causes fewer gaps
        os.nice(-10)
    sys.setswitchinterval(0.0005)  # so that a check of the server cannot keep the callback waiting
    server = Server.connect()
    device = choose(devices(server, last), role, name)
    if server and (name or not device.default):
        server.route(device)
    stream = open_stream(device, GATEWAY if server else device.address, callback)
    if server:
        server.check(device, bool(name))
    stream.start()
    opened = {"device": dataclasses.asdict(device), "rate": round(stream.samplerate), "channels": stream.channels}
    parent.send(json.dumps(opened).encode())
    announced = True
    if server:
        server.watch(device, bool(name))
    threading.Event().wait()


def serve(role: str, name: str, last: str, descriptor: str, pipe: str | None = None) -> None:
    parent = socket.socket(fileno=int(descriptor))

    def end_with_parent() -> None:
        try:
            parent.recv(1)
        finally:
            os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()
    try:
        run(cast(Role, role), name.strip(), last, parent, int(pipe) if pipe else None)
    except Problem as problem:
        parent.send(json.dumps({"problem": str(problem)}).encode())
    finally:
        os._exit(1)  # PortAudio's own clean-up can hang


def print_devices() -> None:
    try:
        print(json.dumps({"devices": [dataclasses.asdict(device) for device in devices(Server.connect())]}))
    except Problem as problem:
        print(json.dumps({"problem": str(problem)}))


if __name__ == "__main__":
    if sys.argv[1] == "list":
        print_devices()
    else:
        serve(*sys.argv[1:])
