import os
import pty
import re
import threading
from contextlib import suppress

import pytest

from host.audio.echo import Echo
from host.doctor.advice import Findings, advice
from host.doctor.hearing import Result
from host.home import Home
from tests.session.live.table import COMMAND, until

DOCTOR = (*COMMAND, "doctor")


def test_a_visit_measures_the_room_and_the_hearing_and_remembers_the_devices(card, start, tmp_path):
    card.leak(100)
    doctor = start("--microphone", "MIC.mon", "--speaker", "spk", "--models", tmp_path, command=DOCTOR)
    for words in "draw", "whose turn is it", "rules":
        doctor.wait_for(f'Say "{words}".')
        card.wait_for_quiet(1)
        card.say(words, "rms")
    assert doctor.ended() == 0
    assert card.audible_s > 3
    assert re.search(r"Noise: \[ +\] -100 dB", doctor.text)
    assert re.search(r"Echo: -?\d+ dB, \d+ ms late", doctor.text)
    assert doctor.text.count("Speech: [###") == 3
    assert len(re.findall(r'Moonshine took it for ".+" \(right\) in \d+ ms', doctor.text)) >= 2
    assert re.search(r"was lost: \d+\.\s+Lag: usually \d+ ms", doctor.text)
    assert "There is no Vosk model" in doctor.text
    assert "What to change" in doctor.text

    # A game uses those devices, whatever the defaults have become.
    card.control("set-default-source spk.monitor")
    card.control("set-default-sink mic")
    start("--players", "Ann,Ben,Cy").wait_for("say draw")
    until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 1)


def test_a_terminal_gets_a_choice_and_a_moving_meter(card, start, tmp_path):
    ours, theirs = pty.openpty()
    doctor = start(command=DOCTOR, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    screen = bytearray()

    def watch():
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:  # noqa: PTH123
            while text := terminal.read(1000):
                screen.extend(text)

    threading.Thread(target=watch, daemon=True).start()
    for prompt, reply in (b"Which microphone?", b"2\n"), (b"Which speaker?", b"\n"):
        until(lambda prompt=prompt: prompt in screen)
        os.write(ours, reply)
    until(lambda: b"\r  [  " in screen)
    card.say("testing, one two three", "rms")
    until(lambda: b"\r  [##########" in screen)
    doctor.process.terminate()
    assert doctor.ended() == 130
    settings = Home(tmp_path / "home").settings
    assert (settings.microphone, settings.speaker) == ("mic.monitor", None)


def test_a_wrong_name_is_refused_and_not_remembered(start, tmp_path):
    doctor = start("--microphone", "Jabra", command=DOCTOR)
    assert doctor.ended() == 1
    assert 'No microphone is called "Jabra"' in doctor.text
    assert Home(tmp_path / "home").settings.microphone is None


RIGHT, WRONG = Result("draw", True, 0.1), Result("", False, 0.1)
STRAY = "speaker or the music down"
WELL = {"noise_db": -70, "loudest": 0.4, "levels_db": [-25], "clipped": [0], "results": {"moonshine": [RIGHT]}}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, None),
        ({"echo": Echo(100, 0, 35, True)}, None),
        ({"loudest": 0, "levels_db": []}, "only zeros"),
        ({"levels_db": []}, "Nobody was heard"),
        ({"clipped": [0.05]}, "microphone down"),
        ({"levels_db": [-50]}, "microphone up"),
        ({"noise_db": -32}, "music down"),
        ({"echo": Echo(250, 0, 8, False)}, "speaker down"),
        ({"results": {"moonshine": [WRONG]}}, "missed"),
        ({"results": {"moonshine": [WRONG], "vosk": [RIGHT]}}, "--engine vosk"),
        ({"results": {"moonshine": [Result("draw", True, 2)]}}, "slow"),
        ({"results": {}}, "No engine"),
        ({"strays": {"moonshine"}}, STRAY),
        ({"strays": {"vosk"}}, None),
    ],
)
def test_each_fault_gets_its_own_advice(change, said):
    lines = advice(Findings("moonshine", **WELL | change))
    if said in ("only zeros", "Nobody was heard", "microphone down", "microphone up", "speaker down", STRAY):
        assert "sudo alsactl store" in lines.pop()
    assert [said in line for line in lines] == ([True] if said else [])
