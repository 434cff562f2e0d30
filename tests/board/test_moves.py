"""The board's JSON, against a typed game in a process of its own."""

import json
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

from host.evidence import Heard
from host.game.book import OwnRule
from host.game.moves import Draw
from host.rulesfile import load_book
from tests.sounds import sentence
from tests.table import Table, overhear


def test_a_tap_is_spoken_by_the_host(game):
    host = game("3H")
    reply = host.tap("draw")
    assert "Three of hearts" in reply.json()["said"]
    host.prints("Three of hearts")
    assert host.state()["drinks"] == {"Ann": 1, "Ben": 0, "Cy": 0}


def test_taps_on_one_scene_make_one_move(game):
    host = game("5H,3H,3S,3D")
    for tap in ({"move": "draw"}, {"move": "report", "what": "thumb", "players": ["Ben"]}):
        taps = [tap | {"at": host.picture()["at"]}] * 6
        with ThreadPoolExecutor(6) as pool:
            replies = pool.map(lambda each: host.client.post("/api/move", json=each), taps)
            assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5
    assert (host.state()["cards_left"], host.state()["drinks"]["Ben"]) == (51, 1)


def test_a_scene_that_undo_brings_back_takes_no_old_tap(game):
    host = game("3H")
    old = host.picture()["at"]
    host.tap("draw")
    host.tap("undo")
    assert host.tap("draw", at=old).status_code == 409
    assert host.tap("pause", at=old).status_code == 200


def test_saying_draw_while_tapping_it_draws_one_card(tmp_path):
    table, shout = Table(tmp_path, "3H,3S"), Heard(sentence({"Draw.": 1.0}, draw=1), 0.4, -20, -60, 5)
    table.session.submit(Draw())
    overhear(table.session.conversation, shout)
    assert table.state["cards_left"] == 51
    table.session.wait(3)
    overhear(table.session.conversation, shout)
    assert table.state["cards_left"] == 50


def test_a_refusal_says_why(game):
    host = game()
    reply = host.tap("report", what="thumb", players=["Ben"])
    assert reply.status_code == 409
    assert "Thumb Master" in reply.json()["error"]
    host.tap("pause")
    assert "paused" in host.tap("draw").json()["error"].lower()


def test_only_a_players_moves_are_taken(game):
    host = game("JH")
    host.tap("draw")
    before = host.state()
    for move, fields in [
        ("ask", {}),
        ("referee", {}),
        ("answer", {"text": "cat", "foul": "repeat"}),
        ("answer", {"text": "no hats", "clip": "0" * 16}),
        ("objection", {"agreed": True}),
        ("draw", {"insist": True}),
        ("answer", {"text": "a" * 301}),
        ("answer", {"text": " \n"}),
        ("leave", {}),
        ("seat", {"players": [f"P{n}" for n in range(21)]}),
    ]:
        reply = host.tap(move, **fields)
        assert reply.status_code == 400, move
        assert reply.json()["error"]
    for body in (b"", b"[]", b"\xff", b'{"move":"say","at":"","text":"\xff"}', b'{"rules":{"a":' + b"[" * 50_000):
        assert (
            host.client.post("/api/move", content=body, headers={"content-type": "application/json"}).status_code == 400
        )
    assert host.state() == before
    assert "Traceback" not in host.output


def test_the_order_of_the_deck_is_never_sent(game):
    host = game("3H,9S,QD")
    host.tap("draw")
    sent = host.client.get("/api/state").text + host.client.get("/api/page/books").text
    assert set(re.findall(r'"(?:10|[2-9AJQK])[HDCS]"', sent)) == {'"3H"'}


def test_the_clock_runs_down_and_a_round_is_lost_on_time(game):
    host = game("9H")
    host.tap("rules", rules={"options": {"rhyme_seconds": 4}})
    host.tap("draw")
    seen = []
    with host.client.stream("GET", "/api/events") as events:
        host.tap("answer", text="cat")
        for line in filter(None, events.iter_lines()):
            picture = json.loads(line.removeprefix("data: "))
            if picture["page"]["signal"] == "foul":
                break
            seen += [picture["page"]["round"]["seconds"]] if picture["page"]["round"] else []
    assert seen[0] > seen[-1]
    assert picture["state"]["drinks"]["Ben"] == 1


def test_the_tables_own_cards_are_saved_as_a_rules_file(game):
    host = game("6H")
    assert "did you mean" in host.tap("rules", rules={"cards": {"6": "soshal"}}).json()["error"]
    assert not (host.home / "board-rules.toml").exists()
    toast = {"title": "Toast", "say": "Make a toast.", "drinks": "drawer"}
    assert host.tap("rules", rules={"extends": "classic", "cards": {"6": toast}}).status_code == 200
    book = load_book(str(host.home / "board-rules.toml"))
    assert (book.name, book.cards["6"]) == ("classic", (OwnRule(**toast),))
    assert "Make a toast." in host.tap("draw").json()["said"]


def test_twenty_phones_follow_while_one_is_stalled(game):
    host = game()
    wordy = [{"title": f"Card {n}", "say": "la " * 99} for n in range(8)]  # so that the stalled line's buffers fill
    assert host.tap("rules", rules={"cards": dict.fromkeys("A23456789JQK", wordy)}).status_code == 200
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", int(host.port)))
        stalled.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        for _ in range(100):  # over 6 MB, which is more than Linux buffers
            assert host.tap("pause").status_code == host.tap("resume").status_code == 200
        following = []

        def follow(phone):
            with host.client.stream("GET", "/api/events") as events:
                following.append(phone)
                return any('"cards_left":51' in line for line in events.iter_lines())

        with ThreadPoolExecutor(19) as pool:
            phones = pool.map(follow, range(19))
            host.until(lambda: len(following) == 19)
            host.type("draw")
            assert all(phones)


def test_a_port_in_use_does_not_stop_the_game(launch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        host = launch("--typed", "--board-port", port, "--players", "Ann,Ben,Cy", "--deck", "3H")
        host.prints(f"cannot use port {port}.*--board-port")
    host.type("draw")
    host.prints("Three of hearts")
    assert host.output.index("Kings Cup") < host.output.index("cannot use port")


def test_a_crashed_server_does_not_stop_the_game(launch):
    broken = "import uvicorn, host.cli; uvicorn.Server.main_loop = None; host.cli.main()"
    flags = "--typed", "--board-port", "0", "--players", "Ann,Ben,Cy", "--deck", "3H"
    host = launch(*flags, launcher=(sys.executable, "-c", broken))
    host.prints("The board has stopped")
    host.type("draw")
    host.prints("Three of hearts")
    host.process.stdin.close()
    assert host.process.wait(60) == 0
    assert "Traceback" not in host.output


def test_a_script_has_no_board(launch):
    launch("--board", "--script", "-").prints("A script has no board")


def test_only_the_loop_changes_what_the_loop_reads(launch):
    watched = """
import threading, uvicorn, host.cli, host.session.board as board

def watch(thing):
    def write(self, name, value):
        if threading.current_thread() is not threading.main_thread():
            print("Written off the loop:", name, flush=True)
        object.__setattr__(self, name, value)
    type(thing).__setattr__ = write

def open_watched(self, open=board.Board.open):
    watch(self), watch(self._session.conversation.evening), open(self)

board.Board.open, uvicorn.Server.main_loop = open_watched, None
host.cli.main()
"""
    host = launch("--typed", "--board-port", "0", "--players", "Ann,Ben,Cy", launcher=(sys.executable, "-c", watched))
    host.prints("The board has stopped")
    host.type("what's the board address")
    host.prints("The board is off")
    assert "off the loop" not in host.output
