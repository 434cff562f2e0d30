"""The appliance from a blank card, on an emulated machine. `.bin/test-package` runs every step, or those named.

The table's microphone is the kernel's loopback card. What the host says is read from the USB speaker's sound, by the
host's own recogniser. Each step starts from the disks that the one before it left.
"""

import shutil
import subprocess
import sys
import time
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from host.ear.moonshine.engine import MoonshineEngine
from host.evidence import Leaning
from host.lang.en.text import normalise
from tests.appliance.machine import RATE, Machine, copy_to, make_debian, make_fat, run

CHECKOUT = Path(__file__).parents[2]
CARD, WORK = CHECKOUT / "dist/card", CHECKOUT / "dist/emulated"
HOME = "/var/lib/kings-cup"
# As Notepad saves it, with one mistake. Piper is far too slow here to speak live, so it has a check of its own.
SETTINGS = "\ufeffPlayers = Ann, Ben, Cy\r\n\r\nVoice = en-us\r\nbanter = off\r\nbutten = 17\r\n"
# As TextEdit saves it. Whatever the shuffle, each card asks for a name.
RULES = (
    "{\\rtf1\\ansi\\ansicpg1252\n\\f0 [cards]\\\n"
    + "".join(f"{n} = \\'93you\\'94\\\n" for n in [*range(2, 11), *"AJQK"])
    + "}"
)
WORDS, VOICES = ("draw", "Ben", "yes", "switch off"), ("rms", "slt", "awb")
ENGINE = MoonshineEngine()
ALIKE = 0.7  # of the letters of a phrase and its transcript


def debian():
    make_debian(WORK)


def first_boot():
    shutil.copy(WORK / "lite.img", WORK / "root.img")
    (files := WORK / "typed").mkdir(exist_ok=True)
    for name, text in {"meta-data": "dsmode: local\n", "Settings.txt": SETTINGS, "rules.rtf": RULES}.items():
        (files / name).write_bytes(text.encode())
    make_fat(WORK / "boot.img", "bootfs", 440)  # what is free on a real one
    copy_to(WORK / "boot.img", *CARD.iterdir(), *files.iterdir())
    make_fat(WORK / "table.img", "table", 64)
    for voice in VOICES:
        for words in WORDS:
            run("flite", "-voice", voice, "-t", words, "-o", file := WORK / f"{voice} {words}.wav")
            copy_to(WORK / "table.img", file)
    copy_to(WORK / "table.img", CHECKOUT / "tests/storage/files/version-2")
    with Machine(WORK, paced=False) as pi:
        await_installation(pi)
        assert "setting up" in said(pi)
        assert pi.eventually("journalctl -u kings-cup | grep -q Listening", 300)
        assert pi.shell("ls /sys/class/net") == "lo"
        pi.shell("sync")


def game_and_power_cut():
    with Machine(WORK, paced=True) as pi:
        assert pi.eventually("journalctl -b -u kings-cup | grep -q 'No microphone'", 60)
        pi.shell("sleep 2")
        assert np.abs(pi.new_sound()).max() > 0.02, "no chime"
        print(pi.shell("journalctl -b -o short-monotonic -u 'kings-cup*'; systemctl --failed"), flush=True)
        await_speech(pi, "microphone")
        plug_in_microphone(pi)
        await_speech(pi, "settings file")
        priorities = pi.shell(
            "for p in $(cat /sys/fs/cgroup/*/kings-cup.service/cgroup.procs); do cut -d' ' -f19 /proc/$p/stat; done"
        )
        assert min(map(int, priorities.split())) <= -10, priorities
        for count, (words, move) in enumerate([("draw", "draw"), ("Ben", "choose"), ("draw", "draw")]):
            say_until(pi, words, made(move, 1 + count // 2))
        await_speech(pi, "who drinks", again=False)


def resume_and_switch_off():
    with Machine(WORK, paced=True) as pi:
        plug_in_microphone(pi)
        await_speech(pi, "carry on with it")
        assert pi.eventually(made("draw", 2), 1), "a move that was announced is lost"
        pi.press_a_key()
        await_speech(pi, "fifty cards left")
        say_until(pi, "Ben", made("choose", 2))
        await_quiet(pi)
        pi.press_a_key()
        assert pi.eventually(made("draw", 3), 5)
        say_until(pi, "Ben", made("choose", 3))
        for voice in VOICES:
            await_quiet(pi)
            pi.new_sound()
            pi.shell(f"{playing(voice, 'switch off')}; sleep 5")
            if says(said(pi), "shall I switch off"):
                break
        pi.shell(f"({playing('rms', 'yes')} &)")
        assert pi.process.wait(600) == 0
        assert says(said(pi), "pull the plug")


def upgrade():
    version = repack()
    with Machine(WORK, paced=False) as pi:
        kept = f"cd {HOME} && sha256sum games/* && grep -c Ben settings.json"
        before = pi.shell(kept)
        await_installation(pi)
        assert pi.shell("dpkg-query -W -f '${Version}' kings-cup") == version
        assert pi.shell("systemctl is-enabled kings-cup") == "enabled"
        pi.shell("systemctl stop kings-cup")
        assert pi.shell(kept) == before
        pi.new_sound()
        pi.shell("systemctl start kings-cup-chime@0")  # which udev starts, when a card comes before the host
        assert np.abs(pi.new_sound()).max() > 0.02, "no chime"
        as_host = "runuser -u kings-cup -- kings-cup"
        print(reply := pi.shell(f"printf 'status\\ndraw\\n' | {as_host} play --typed --resume 2>&1"))
        assert "49 cards left" in reply
        assert "who drinks" in reply.lower()
        render = (
            "from host.voice.piper import *; import sys; "
            "print(max(abs(each).max() for each in Network(Path(sys.argv[1])).render('Kings Cup.', 1)) > 0.05)"
        )
        voice = f"{HOME}/models/piper/en_US-ljspeech-medium.onnx"
        assert pi.shell(f'PYTHONPATH=/usr/lib/kings-cup/python python3 -c "{render}" {voice}').endswith("True")

        # A home from an install by git, with its service.
        old, enabled = "/home/ann/.local/share/kings-cup", "/home/ann/.config/systemd/user/default.target.wants"
        pi.shell(f"mount /dev/vdc /mnt && useradd -m ann && mkdir -p {old} {enabled} && cp -r /mnt/version-2/. {old}")
        pi.shell(f"ln -s ../kings-cup.service {enabled}/ && chown -R ann: /home/ann && rm -r {HOME}")
        pi.shell(f"dpkg-reconfigure kings-cup && systemctl stop kings-cup && ! test -L {enabled}/kings-cup.service")
        pi.shell(f"diff -r {old}/games {HOME}/games")
        assert "Ann" in pi.shell(f"{as_host} games")


def repack():
    """Puts the same package on the card as a later version."""
    debs = WORK / "later/kings-cup/debs"
    shutil.rmtree(WORK / "later", ignore_errors=True)
    shutil.copytree(CARD / "kings-cup/debs", debs)
    version = subprocess.check_output(["dpkg-deb", "-f", debs / "kings-cup.deb", "Version"], text=True).strip() + "+1"
    script = (
        "dpkg-deb -e kings-cup.deb ../c && sed -i 's/^Version: .*/&+1/' ../c/control && "
        "tar -C ../c -caf ../control.tar.zst . && ar r kings-cup.deb ../control.tar.zst && "
        "rm -r ../c ../control.tar.zst && apt-ftparchive packages . >Packages"
    )
    subprocess.run(script, shell=True, check=True, cwd=debs)
    copy_to(WORK / "boot.img", debs.parent)
    return version


def await_installation(pi):
    assert pi.eventually("journalctl -b -u kings-cup-install | grep -qE 'Deactivated|Failed with'", 1500)
    assert "Failed with" not in pi.shell("journalctl -b -u kings-cup-install")


def plug_in_microphone(pi):
    assert pi.eventually("test -e /dev/vdc -a -e /proc/asound/card0", 60)
    pi.shell("modprobe snd-aloop pcm_substreams=1 && mount /dev/vdc /mnt")


def playing(voice, words):
    return f"aplay -q -D plughw:Loopback,1 '/mnt/{voice} {words}.wav'"


def made(move, times):
    return f"""test $(cat {HOME}/games/*.game | grep -c '"move":"{move}"') -ge {times}"""


def say_until(pi, words, done):
    for voice in VOICES:
        await_quiet(pi)
        pi.new_sound()
        print(f"> {words}", flush=True)
        pi.shell(playing(voice, words))
        if pi.eventually(done, 5):
            return
    raise AssertionError(f"{words} was not taken")


def await_quiet(pi):
    """Gives what was played meanwhile."""
    sounds = []
    while not sounds or np.abs(sounds[-1][-RATE:]).max(initial=0) > 0.01:
        pi.shell("sleep 1.5")
        sounds.append(pi.new_sound())
    return np.concatenate(sounds)


def await_speech(pi, phrase, again=True):
    for _ in range(60 if again else 2):
        if says(transcript(await_quiet(pi)), phrase):
            return
    raise AssertionError(f'it never said "{phrase}"')


def said(pi):
    return transcript(pi.new_sound())


def transcript(samples):
    """A sentence at a time, since the recogniser loses its place in a long stretch."""
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    sentences = np.split(loud, np.flatnonzero(np.diff(loud) > RATE // 4) + 1) if len(loud) else []
    clips = (np.pad(samples[max(each[0] - RATE // 10, 0) : each[-1] + RATE // 10], RATE // 4) for each in sentences)
    text = " ".join(best.text for clip in clips for best in ENGINE.drafts(clip, Leaning())[:1])
    if text.strip():
        print(f"  {text}", flush=True)
    return text


def says(text, phrase):
    words, wanted = normalise(text).split(), normalise(phrase)
    runs = (" ".join(words[at : at + len(wanted.split())]) for at in range(len(words)))
    return any(SequenceMatcher(None, each, wanted).ratio() >= ALIKE for each in runs)


STEPS = [debian, first_boot, game_and_power_cut, resume_and_switch_off, upgrade]

if __name__ == "__main__":
    WORK.mkdir(parents=True, exist_ok=True)
    for step in [{each.__name__: each for each in STEPS}[name] for name in sys.argv[1:]] or STEPS:
        began = time.monotonic()
        step()
        print(f"== {step.__name__} passed in {time.monotonic() - began:.0f} s", flush=True)
