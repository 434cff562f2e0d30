"""The speech engine's own process, which can be killed when it sticks.

Its arguments are the engine, the voice, and two lanes: one for what is needed now, and one for rendering ahead. A lane
is an inherited socket and WAV file. Each first lists the voices, and then renders every request into its file and
answers DONE or GAVE_WAY. A byte on standard input interrupts what was needed now, and its end ends the process.
"""

import ctypes
import json
import os
import select
import socket
import sys
import threading
import wave
from pathlib import Path
from typing import Any

# espeak-ng's nominal rate. Faster is brisker, and harder to follow over a party.
WORDS_A_MINUTE = 175
LARGEST_MESSAGE = 1 << 16
DONE, GAVE_WAY = b"done", b"gave way"
RESTING_S = 0.5  # with no request, after which the heap is given back. Between two renders that would slow the second


class Espeak:
    def load(self, voice: str) -> list[str]:
        import pyttsx3

        self._engine = pyttsx3.init("espeak")
        # Setting a voice wants its file, "gmw/en-us", and people know it as "en-us".
        voices = {each.id.rpartition("/")[2]: each.id for each in self._engine.getProperty("voices")}
        if "en" in voices:
            voices["en-gb"] = voices["en"]
        self._finished, self._one_at_a_time = threading.Event(), threading.Lock()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.setProperty("voice", voices.get(voice))
        return sorted(voices)

    def render(self, text: str, speed: float, wav: str, ahead: bool) -> bytes:
        with self._one_at_a_time:
            self._finished.clear()
            self._engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
            self._engine.save_to_file(text, wav)
            # runAndWait can return before the file is written, and then cancels the sentence.
            self._engine.proxy.startLoop(useDriverLoop=True)
            self._finished.wait()
        return DONE


class Piper:
    def __init__(self) -> None:
        self._runs: dict[bool, Any] = {}  # of each lane that is at work

    def load(self, model: str) -> list[str]:
        from host.voice.piper import Network

        self._network = Network(Path(model))
        return []

    def render(self, text: str, speed: float, wav: str, ahead: bool) -> bytes:
        from onnxruntime import RunOptions

        if ahead:  # this thread then runs only when no other wants the core
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        run = self._runs[ahead] = RunOptions()
        if len(self._runs) > 1:  # two at once would need twice the memory
            self.interrupt(ahead=True)
        try:
            with wave.open(wav, "wb") as file:
                file.setparams((1, 2, self._network.rate, 0, "NONE", ""))
                for samples in self._network.render(text, speed, run):
                    file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
        except Exception:  # onnxruntime's errors share no narrower class
            if run.terminate:
                return GAVE_WAY
            raise
        finally:
            del self._runs[ahead]
        return DONE

    def interrupt(self, ahead: bool = False) -> None:
        if run := self._runs.get(ahead):
            run.terminate = True


class PiperItself:
    """For the rare voice that is not fed by espeak-ng."""

    def load(self, model: str) -> list[str]:
        from piper import PiperVoice

        self._voice = PiperVoice.load(model)
        return []

    def render(self, text: str, speed: float, wav: str, ahead: bool) -> bytes:
        from piper import SynthesisConfig

        config = self._voice.config
        with wave.open(wav, "wb") as file:
            file.setparams((1, 2, config.sample_rate, 0, "NONE", ""))
            for chunk in self._voice.synthesize(text, SynthesisConfig(length_scale=config.length_scale / speed)):
                file.writeframes(chunk.audio_int16_bytes)
        return DONE


Engine = Espeak | Piper | PiperItself
ENGINES: dict[str, type[Engine]] = {"espeak": Espeak, "piper": Piper, "piper-tts": PiperItself}


def serve(engine: Engine, voices: list[str], lane: str, ahead: bool) -> None:
    descriptor, wav = lane.split(",")
    try:
        parent = socket.socket(fileno=int(descriptor))
        parent.send(json.dumps(voices).encode())
        while request := parent.recv(LARGEST_MESSAGE):
            text, speed = json.loads(request)
            parent.send(engine.render(text, speed, f"/proc/self/fd/{wav}", ahead))
            if not select.select([parent], [], [], RESTING_S)[0]:
                ctypes.CDLL(None).malloc_trim(0)
    finally:
        os._exit(0)


def listen(engine: Engine) -> None:
    """On its own thread, so that even a stuck engine ends with its parent."""
    while os.read(sys.stdin.fileno(), 1):
        if isinstance(engine, Piper):
            engine.interrupt()
    os._exit(0)


def main(kind: str, voice: str, now: str, ahead: str) -> None:
    engine = ENGINES[kind]()
    threading.Thread(target=listen, args=[engine], daemon=True).start()
    voices = engine.load(voice)
    threading.Thread(target=serve, args=(engine, voices, ahead, True), daemon=True).start()
    serve(engine, voices, now, False)


if __name__ == "__main__":
    main(*sys.argv[1:])
