"""The code lasts for one evening, and stays out of a service's log. Every connection is to loopback."""

import json
import os
import sys
import time

import pytest

LAN = ("--typed", "--board-lan", "--board-port", "0")
TABLE = ("--players", "Ann,Ben,Cy", "--deck", "3H,3S,3D")
# Typing "@tomorrow" moves its clock on by a day.
LEFT_ON = (
    sys.executable,
    "-c",
    "import time, host.cli; from host.session.live import Live\n"
    "real, typed, days = time.clock_gettime, Live._type, []\n"
    "time.clock_gettime = lambda clock: real(clock) + 86400 * len(days)\n"
    "Live._type = lambda self, line: days.append(1) if line == '@tomorrow' else typed(self, line); host.cli.main()",
)


def admits(host, code):
    return host.client.post("/api/code", json={"code": code}).is_success


def stored_code(host):
    return json.loads((host.home / "settings.json").read_text())["board_code"]


@pytest.fixture
def old_code(launch):
    """Of a game that was switched off in the middle."""
    host = launch(*LAN, *TABLE).connect()
    assert admits(host, host.code)
    host.play("draw")
    host.stop()
    return host.code


@pytest.mark.parametrize("flags", [["--resume"], []])
def test_a_restart_in_mid_game_keeps_phones_joined(launch, old_code, flags):
    host = launch(*LAN, *flags).connect()
    assert admits(host, old_code)
    host.play(*([] if flags else ["yes"]), "draw", "new game", "yes", "draw")
    assert host.state()["cards_left"] == 51 and stored_code(host) == old_code


def test_turning_down_the_saved_game_locks_out_its_guests_even_those_who_are_watching(launch, old_code):
    host = launch(*LAN, *TABLE).connect()
    assert admits(host, old_code)
    with host.client.stream("GET", "/api/events") as stream:
        pictures = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(pictures)["state"]["question"]["kind"] == "resume"
        host.type("no")
        assert all(picture["state"]["question"] for picture in pictures)
    code = host.prints(rf"The code is (?!{old_code})(\d{{6}})")[1]
    assert {host.client.get(f"/api/{path}").status_code for path in ("state", "page/recordings/1")} == {401}
    assert not admits(host, old_code) and admits(host, code)
    host.play("what's the board address")
    assert " ".join(code) in host.picture()["said"]


@pytest.mark.parametrize("since", ["the game ended", "a game without a board", "a day"])
def test_a_new_evening_gets_a_new_code(launch, old_code, tmp_path, since):
    if since == "a day":
        os.utime(tmp_path / "home/games/000001.game", (time.time() - 86_400,) * 2)
    else:
        host = launch("--typed", *TABLE)
        host.type("yes\nend game\nyes" if since == "the game ended" else "no\ndraw")
        host.process.stdin.close()
        assert host.process.wait() == 0
    host = launch(*LAN, "--resume").connect()
    assert not admits(host, old_code) and admits(host, host.code)


def test_a_host_that_is_left_on_overnight_changes_its_code(launch):
    host = launch(*LAN, *TABLE, launcher=LEFT_ON).connect()
    assert admits(host, host.code)
    host.type("@tomorrow\ndraw")
    host.prints("Three of hearts")
    host.until(lambda: stored_code(host) != host.code)
    host.prints(f"The code is {stored_code(host)}")
    assert not admits(host, host.code) and admits(host, stored_code(host))


@pytest.mark.parametrize("flags", [[], ["--json", "--explain"]])
def test_a_service_prints_neither_the_code_nor_the_game(launch, flags):
    host = launch("--service", *LAN, *TABLE, *flags).connect()
    assert admits(host, code := stored_code(host))
    host.play("draw", "what's the board address")
    assert " ".join(code) in host.picture()["said"]
    host.type("\0")
    host.prints("UTF-8")  # so all that came before has been read
    assert [each for each in (code, " ".join(code), "▀", "Ann", "Three", "draw") if each in host.output] == []
