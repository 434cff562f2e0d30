"""Nothing that befalls the devices, the disk or the terminal costs the table its game."""

import os
import pty
import signal
import subprocess
import sys
import time

import pytest

from tests.session.live.table import COMMAND, happens, members, until

TABLE = ("--players", "Ann,Ben,Cy", "--deck", "9H,3H,6H")
LOST, BACK, WHERE = "I've lost the microphone", "I'm back", "Back to the game"


def rhyme_seconds(folder, seconds):
    file = folder / "rules.toml"
    file.write_text(f"[options]\nrhyme_seconds = {seconds}\n")
    return "--rules", file


def altered(code):
    return sys.executable, "-c", f"{code}\nfrom host.cli import main; main()", "play"


def in_mid_round(host):
    host.wait_for("say draw")
    host.type("draw", "light")
    until(lambda: host.state["round"])
    return host.state


def test_a_round_survives_each_fault_of_the_sound(card, start, brisk, tmp_path):
    host = start(*TABLE, *rhyme_seconds(tmp_path, 4))
    in_mid_round(host)
    faults = [(card.unplug_microphone, card.plug_microphone), (card.kill, card.restart), (card.freeze, card.thaw)]
    for count, ((fault, mend), rhyme) in enumerate(zip(faults, ["night", "bright", "sight"], strict=True), 1):
        host.type(rhyme)
        until(lambda count=count: len(host.state["round"]["answers"]) == count)
        before = host.state
        fault()
        host.wait_for(LOST, count)
        if fault == card.unplug_microphone:  # the speaker remains
            until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 1.5)
            card.wait_for_quiet()
        assert not happens(lambda before=before: host.state != before, 5)
        mend()
        host.wait_for(WHERE, count)
        until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 0.5)
        assert host.state == before
        where = host.text.rpartition(BACK)[2]
        assert "light" in where
        assert before["asked"] in where
    # The virtual microphone's silence is a quiet room, so the clock now runs out.
    until(lambda: host.state["drinks"] == {"Ann": 0, "Ben": 1, "Cy": 0})
    host.draw(over=True)


def test_a_host_that_was_held_up_obeys_nothing_from_that_time(card, start, brisk):
    host = start("--players", "Ann,Ben,Cy", "--deck", "3H,3S,3D")
    host.wait_for("say draw")
    host.draw()
    until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 0.5)
    card.wait_for_quiet(1.5)
    before = host.state
    host.process.send_signal(signal.SIGSTOP)
    card.say("draw", "rms")
    time.sleep(5)
    host.process.send_signal(signal.SIGCONT)
    assert not happens(lambda: host.state != before, 3)
    host.draw()


def test_a_microphone_of_zeros_stops_the_clock_until_it_sounds(card, start, brisk, tmp_path):
    host = start(*TABLE, *rhyme_seconds(tmp_path, 4), command=altered("import host.audio.mute as m; m.MUTE_S = 12"))
    host.wait_for("has been silent")
    before = in_mid_round(host)
    until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 0.5)
    card.wait_for_quiet(6)
    assert host.state == before
    host.insist("night", lambda state: state["round"]["answers"])
    until(lambda: not host.state["round"])  # and the next player's clock runs
    assert host.text.count("has been silent") == 1


def test_a_service_waits_for_its_devices_and_offers_the_unfinished_game(card, start, brisk):
    first = start("--typed", *TABLE)
    before = in_mid_round(first)
    first.close()
    card.unplug_microphone()
    shown = "made = l.Live; l.Live = lambda session, as_json, logged: made(session, as_json)"  # with a transcript
    host = start("--service", command=altered(f"import host.session.live as l; l.MICROPHONE_LATE_S = 0.5; {shown}"))
    host.wait_for("Waiting for it")
    until(lambda: card.audible_s > 1)  # it asks for the microphone
    card.kill()
    assert not happens(lambda: "Kings Cup." in host.text, 2)
    card.restart()
    host.wait_for("Carry on with it?")
    until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 1)
    host.insist("yes", lambda state: WHERE in host.text)
    assert host.state == before
    assert host.text.count("Kings Cup.") == 1
    assert LOST not in host.text


def unshared(*flags, script):
    if subprocess.run(["unshare", "-r", *flags, "true"], capture_output=True).returncode:
        pytest.skip("needs namespaces")
    return "unshare", "-r", *flags, "sh", "-c", f'{script} && exec "$@"', "sh", *COMMAND, "play"


@pytest.mark.parametrize(
    "disk",
    ['mount -t tmpfs -o ro none "$DISK"', 'mount -t tmpfs -o size=4k none "$DISK" && echo >"$DISK/filler"'],
    ids=["read-only", "full"],
)
def test_a_disk_that_cannot_be_written_is_mentioned_once(start, tmp_path, disk):
    (tmp_path / "home").mkdir()
    host = start(*TABLE, command=unshared("-m", script=disk), env={"DISK": str(tmp_path / "home")})
    host.wait_for("say draw")
    host.type("draw", "light", "pass", "draw")
    host.wait_for("50 left")
    assert host.text.count("I can't save") == 1


def test_a_second_host_is_refused(start):
    host = start("--players", "Ann,Ben,Cy", "--deck", "KH,KS,KD,KC")
    host.wait_for("say draw")
    second = start(*TABLE)
    assert second.ended() == 1
    assert second.text.startswith("Another host is using")
    host.draw(over=True)
    host.type("draw", "draw", "draw")
    until(lambda: host.state["over"])


def catches_sigterm(process):
    with open(f"/proc/{process.pid}/status") as status:  # noqa: PTH123
        caught = next(int(line.split()[1], 16) for line in status if line.startswith("SigCgt"))
    return caught >> (signal.SIGTERM - 1) & 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly_at_any_moment(card, start, number):
    moments = [
        lambda host: True,
        lambda host: time.sleep(0.2) or True,  # among the imports
        lambda host: len(members(host.mark)) > 1,
        lambda host: len(members(host.mark)) > 3,
        lambda host: "Kings Cup." in host.text,
        lambda host: "Kings Cup." in host.text and not card.freeze(),
    ]
    for moment in moments:
        host = start(*TABLE)
        until(lambda host=host, moment=moment: catches_sigterm(host.process) and moment(host))
        host.process.send_signal(number)
        assert host.ended() == 0
        assert "Error" not in host.text


def test_a_closed_output_does_not_end_the_game(start):
    reading, writing = os.pipe()
    os.close(reading)
    host = start("--json", *TABLE, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    in_mid_round(host)
    host.type("night")
    host.wait_for("Night.")


def test_a_background_job_is_not_stopped(card, start, brisk):
    ours, theirs = pty.openpty()
    # With tostop, writing would stop it as well as reading.
    shell = "setsid", "--ctty", "bash", "-mc", 'stty tostop; "$@" & wait', "bash", *COMMAND, "play"
    host = start(*TABLE, command=shell, stdin=theirs, stdout=theirs, stderr=theirs)
    try:
        until(lambda: card.audible_s > 1)
        host.draw(over=True)
    finally:
        for pid in members(host.mark):
            os.kill(pid, signal.SIGKILL)
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize("missing", ["microphone", "sound server", "libportaudio2", "espeak-ng"])
def test_what_is_missing_is_one_sentence(card, start, tmp_path, missing):
    how, advice = {}, missing
    if missing == "microphone":
        card.unplug_microphone()
    elif missing == "sound server":
        card.kill()
        (tmp_path / "alsa.conf").write_text("pcm.unusable.type none\n")  # nor any card of this machine's
        how, advice = {"env": {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}}, "plug one in"
    else:  # both are found through ctypes, in the workers too
        (tmp_path / "sitecustomize.py").write_text(
            "import ctypes.util as u\n"
            f"u.find_library = lambda name, find=u.find_library: None if name in {missing!r} else find(name)\n"
        )
        how = {"env": {"PYTHONPATH": str(tmp_path)}}
    host = start(*TABLE, **how)
    assert host.ended() == 1
    (sentence,) = [line for line in host.text.splitlines() if not line.startswith("Listening with")]
    assert advice in sentence
