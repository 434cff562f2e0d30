"""What only PulseAudio (or PipeWire, in its place) knows: its devices, and where it has put the host's streams."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from host.audio.devices import Device
from host.errors import Problem

GATEWAY = "pulse"  # the ALSA device that leads to the server
PLUG_IN = "alsa-lib/libasound_module_pcm_pulse.so"
TAG = "kings-cup.host"  # marks both of one host's streams, which are in different processes
PLACEHOLDER = "auto_null"  # the "Dummy Output" that stands in when there is no speaker
HARDWARE = 0x0004  # PA_SINK_HARDWARE


class Server:
    def __init__(self, pulse: Any) -> None:
        self._pulse = pulse
        self._host = str(os.getppid())
        os.environ["PULSE_PROP"] = f"{TAG}={self._host}"
        # PortAudio loads and tries every plug-in that ALSA knows of, video codecs and all. It needs only this one.
        settings = os.memfd_create("alsa")
        # PortAudio 19.6 aborts if every device on its list opens, so the list gets one that cannot.
        os.write(settings, f"pcm.{GATEWAY}.type pulse\npcm.unusable.type none\n".encode())
        os.environ["ALSA_CONFIG_PATH"] = f"/proc/self/fd/{settings}"

    @classmethod
    def connect(cls) -> "Server | None":
        """None if there is no server, or PortAudio cannot reach it. Call it before PortAudio starts."""
        if not any(Path("/usr").glob(f"lib*/{PLUG_IN}")) and not any(Path("/usr/lib").glob(f"*/{PLUG_IN}")):
            return None
        import pulsectl

        pulse = pulsectl.Pulse("kings-cup", connect=False)
        try:
            pulse.connect(autospawn=True)
        except pulsectl.PulseError:
            return None
        return cls(pulse)

    def devices(self, last: str = "") -> list[Device]:
        """`last` is the address of the microphone that this game has used.

        A server that has no microphone makes some speaker's monitor its default. That of a real speaker is left out.
        That of a virtual one may be a virtual microphone, but not if it is the default speaker's, or has only now
        taken over.
        """
        info = self._pulse.server_info()
        sinks = self._pulse.sink_list()
        real = {sink.index for sink in sinks if sink.flags & HARDWARE}
        found = [Device("speaker", sink.description, sink.name, sink.name == info.default_sink_name) for sink in sinks]
        for source in self._pulse.source_list():
            monitor = bool(source.monitor_of_sink_name)
            fallback = source.monitor_of_sink_name == info.default_sink_name or last not in ("", source.name)
            default = source.name == info.default_source_name and not (monitor and fallback)
            if source.monitor_of_sink not in real:
                facts = source.description, source.name, default, monitor
                found.append(Device("microphone", *facts, channels=source.channel_count))
        found = [device for device in found if not device.address.startswith(PLACEHOLDER)]
        wired = [
            each for each in found if each.role == "microphone" and not (each.monitor or _is_bluetooth(each.address))
        ]
        if not wired:
            return found
        # A server prefers a Bluetooth speaker's own microphone, whose use drops both to a telephone's quality.
        wireless = [each for each in found if each.role == "microphone" and _is_bluetooth(each.address)]
        return [each for each in found if each not in wireless] + [replace(each, default=False) for each in wireless]

    def route(self, device: Device) -> None:
        """Sends the stream that this process opens next to that device."""
        os.environ["PULSE_SOURCE" if device.role == "microphone" else "PULSE_SINK"] = device.address

    def check(self, device: Device, named: bool) -> None:
        """Raises if the server has moved our stream somewhere useless, as it does when a device is unplugged."""
        sinks = {stream.sink for stream in self._pulse.sink_input_list() if self._ours(stream)}
        if device.role == "speaker":
            now = [sink for sink in self._pulse.sink_list() if sink.index in sinks]
        else:
            sources = {stream.source for stream in self._pulse.source_output_list() if self._ours(stream)}
            now = [source for source in self._pulse.source_list() if source.index in sources]
            if any(source.monitor_of_sink in sinks for source in now):
                raise Problem(
                    "The only microphone on offer is the speaker's own monitor: plug in or choose a real one."
                )
        moved = [each for each in now if each.name != device.address]
        if any(named or _is_no_device(each) for each in moved):
            raise Problem(f'The {device.role} "{device.name}" has gone: plug it in again.')
        if device.role == "microphone" and any(_is_bluetooth(each.name) for each in moved):
            raise Problem("The default microphone is now a Bluetooth one: it must be chosen afresh.")
        # The stream is stereo at the least. The server would add up the channels that it has no room for.
        if device.role == "microphone" and any(each.channel_count > max(device.channels, 2) for each in moved):
            raise Problem("The default microphone is now one with more channels: it must be opened afresh.")

    def watch(self, device: Device, named: bool) -> NoReturn:
        """Checks again whenever a stream changes, until that fails."""
        import pulsectl

        def wake(_: object) -> None:
            raise pulsectl.PulseLoopStop

        self._pulse.event_mask_set("source_output", "sink_input")
        self._pulse.event_callback_set(wake)
        while True:
            self.check(device, named)
            # The time-out catches a change that came in the middle of the check.
            self._pulse.event_listen(timeout=2)

    def _ours(self, stream: Any) -> bool:
        return bool(stream.proplist.get(TAG) == self._host)


def _is_bluetooth(name: str) -> bool:
    return name.startswith("bluez_")


def _is_no_device(node: Any) -> bool:
    return bool(node.name.startswith(PLACEHOLDER) or getattr(node, "monitor_of_sink_name", None))
