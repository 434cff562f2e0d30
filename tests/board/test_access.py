"""Who gets in. Every connection here is to this machine's loopback."""

import socket
from types import SimpleNamespace

import pytest
from starlette.exceptions import HTTPException

from host.board import address
from host.board.access import GUESSES_EACH, GUESSES_IN_ALL, WINDOW_S, Lock

GUARDED = ("state", "events", "page/events", "page/books", "page/recordings/1", "page/qr.svg")


def test_it_listens_on_one_loopback_address_unless_told_otherwise(game):
    host = game()
    assert host.state()["players"] == ["Ann", "Ben", "Cy"]
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", int(host.port)), timeout=5)


def test_another_sites_page_gets_nowhere(game):
    host = game()
    draw = {"move": "draw", "at": host.picture()["at"]}
    for headers in (
        {"origin": "http://other.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"host": "other.example", "origin": "http://other.example"},
    ):
        assert host.client.post("/api/move", json=draw, headers=headers).status_code == 403
        assert host.client.get("/api/state", headers=headers).status_code == 403
    assert host.client.post("/api/move", json=draw, headers={"content-type": "text/plain"}).status_code == 415
    assert "frame-ancestors 'none'" in host.client.get("/").headers["content-security-policy"]
    assert host.state()["cards_left"] == 52
    assert host.client.post("/api/move", json=draw, headers={"origin": host.url}).status_code == 200


def test_an_oversized_request_is_refused_before_it_is_sent(game):
    host = game()
    with socket.create_connection(("127.0.0.1", int(host.port)), timeout=60) as line:
        line.sendall(
            b"POST /api/move HTTP/1.1\r\nHost: localhost\r\n"
            b"Content-Type: application/json\r\nContent-Length: 1000000000\r\n\r\n"
        )
        assert line.recv(100).startswith(b"HTTP/1.1 413")
    for body in (b" " * 80_000, iter([b" " * 40_000] * 2)):  # with its length, and without
        reply = host.client.post("/api/move", content=body, headers={"content-type": "application/json"})
        assert (reply.status_code, reply.json()) == (413, {"error": "That is too long: send 64 KiB at most."})


def test_on_a_network_nobody_sees_or_moves_without_the_code(game):
    host = game("", "--board-lan")
    host.client.base_url = f"http://127.0.0.2:{host.port}"
    host.prints("█▀|▀█")  # the QR code
    assert {host.client.get(f"/api/{path}").status_code for path in GUARDED} == {401}
    assert host.client.post("/api/move", json={"move": "pause", "at": ""}).status_code == 401
    assert host.code not in host.client.get("/").text

    host.type("what's the board address")
    host.prints(f"The code is {' '.join(host.code)}")
    assert host.client.post("/api/code", json={"code": host.code}).status_code == 200
    assert host.tap("draw").status_code == 200
    assert "<svg" in host.client.get("/api/page/qr.svg").text


def test_guesses_are_limited_in_the_form_and_the_cookie_alike(game):
    host = game("", "--board-lan")
    wrong = [f"{(int(host.code) + n) % 10**6:06}" for n in range(1, GUESSES_EACH + 1)]
    assert host.client.post("/api/code", json={"code": wrong.pop()}).status_code == 401
    for n, code in enumerate(wrong):
        headers = {"cookie": f"kings-cup-code={code}", "x-forwarded-for": f"127.0.0.{n + 3}"}
        assert host.client.get("/api/state", headers=headers).status_code == 401
    assert host.client.post("/api/code", json={"code": host.code}).status_code == 429


def status(lock, source, guess):
    try:
        lock.check(source, guess)
    except HTTPException as refusal:
        return refusal.status_code
    return 200


def test_a_crowd_of_guessers_locks_out_newcomers_for_a_minute_and_players_never():
    now = 0
    lock = Lock("123456", lambda: now)
    assert status(lock, "player", "123456") == 200
    assert {status(lock, f"stranger {n}", "000000") for n in range(GUESSES_IN_ALL)} == {401}
    assert (status(lock, "newcomer", "123456"), status(lock, "player", "123456")) == (429, 200)
    now = WINDOW_S
    assert status(lock, "newcomer", "123456") == 200


def test_one_old_code_offered_again_is_one_guess():
    lock = Lock("123456")
    assert {status(lock, "phone", "654321") for _ in range(50)} == {401}
    assert status(lock, "phone", "123456") == 200


def test_the_address_given_out_is_the_one_that_phones_can_reach(monkeypatch):
    def best(**interfaces):
        found = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()]
        monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: found)
        return address.network_ip()

    assert best(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.4", wlan0="192.168.1.5") == "192.168.1.5"
    assert best(lo="127.0.0.1", wlan0=("fe80::1", 0, 2)) is None
