"""The speech engine's own process, which can be killed when it sticks.

Its arguments are two inherited descriptors (a socket and a WAV file), the engine and the voice. Its first message
lists the voices. After that, each request is rendered into the WAV file and then answered.
"""

import json
import os
import queue
import socket
import sys
import threading
import wave
from collections.abc import Callable

Render = Callable[[str, float], None]

# espeak-ng's nominal rate. Faster is brisker, and harder to follow over a party.
WORDS_A_MINUTE = 175
LARGEST_MESSAGE = 1 << 16


def espeak(voice: str, wav: str) -> tuple[Render, list[str]]:
    import pyttsx3

    engine = pyttsx3.init("espeak")
    # Setting a voice wants its file, "gmw/en-us", and people know it as "en-us".
    voices = {each.id.rpartition("/")[2]: each.id for each in engine.getProperty("voices")}
    if "en" in voices:
        voices["en-gb"] = voices["en"]
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("voice", voices.get(voice))

    def render(text: str, speed: float) -> None:
        finished.clear()
        engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
        engine.save_to_file(text, wav)
        # runAndWait can return before the file is written, and then cancels the sentence.
        engine.proxy.startLoop(useDriverLoop=True)
        finished.wait()

    return render, sorted(voices)


def piper(model: str, wav: str) -> tuple[Render, list[str]]:
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)

    def render(text: str, speed: float) -> None:
        with wave.open(wav, "wb") as file:
            file.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
            for chunk in voice.synthesize(text, SynthesisConfig(length_scale=voice.config.length_scale / speed)):
                file.writeframes(chunk.audio_int16_bytes)

    return render, []


def main(descriptor: str, wav: str, engine: str, voice: str) -> None:
    parent = socket.socket(fileno=int(descriptor))
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        # On its own thread, so that even a stuck engine ends with its parent.
        try:
            while request := parent.recv(LARGEST_MESSAGE):
                requests.put(request)
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    render, voices = {"espeak": espeak, "piper": piper}[engine](voice, f"/proc/self/fd/{wav}")
    parent.send(json.dumps(voices).encode())
    while True:
        render(*json.loads(requests.get()))
        parent.send(b"done")


if __name__ == "__main__":
    main(*sys.argv[1:])
