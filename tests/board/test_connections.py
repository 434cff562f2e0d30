"""Connections that say nothing, or half of something. All are to a host of the test's own, on loopback."""

import socket
import sys
from contextlib import ExitStack, suppress

from host.board import connections, feed
from host.journal import Journal

HEAD = b"POST /api/move HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
UNFINISHED = (b"", b"GET /api/sta", HEAD, HEAD + b"Content-Length: 5000\r\n\r\n{")
FEW_HANDLES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))"
IMPATIENT = "from host.board import connections as c, feed; c.IDLE_S, c.SWEEP_S, feed.HEARTBEAT_S = 1.5, 0.1, 0.1"


def started(launch, set_up):
    launcher = sys.executable, "-c", f"{set_up}; import host.cli; host.cli.main()"
    flags = "--typed", "--board-port", "0", "--players", "Ann,Ben,Cy", "--deck", "9H"
    return launch(*flags, launcher=launcher).connect()


def call(host, sending):
    line = socket.create_connection(("127.0.0.1", int(host.port)), timeout=30)
    with suppress(ConnectionError):
        line.sendall(sending)
    return line


def test_more_connections_than_file_handles_cost_no_move_and_no_phone(launch):
    host = started(launch, FEW_HANDLES)
    host.tap("rules", rules={"options": {"rhyme_seconds": 120}})
    with host.client.stream("GET", "/api/events") as events, ExitStack() as lines:
        for number in range(400):
            lines.enter_context(call(host, UNFINISHED[number % len(UNFINISHED)]))
        host.play("draw", "cat", "hat")
        assert any('"answers":["hat"]' in line for line in events.iter_lines())
        assert Journal(host.home).load().state.task.answers[0].text == "hat"
    assert host.state()["asked"] == "Cy"
    assert "Traceback" not in host.output and "can't save" not in host.output


def test_an_idle_or_trickling_connection_is_closed_and_a_following_phone_is_not(launch):
    assert feed.HEARTBEAT_S < connections.IDLE_S < 30 - connections.SWEEP_S
    host = started(launch, IMPATIENT)
    with host.client.stream("GET", "/api/events") as events:
        idle, trickling = [call(host, start) for start in UNFINISHED], call(host, UNFINISHED[-1])

        def is_cut_off():
            with suppress(ConnectionError):
                return not trickling.send(b" ")
            return True

        with trickling:
            host.until(is_cut_off)
        for line in idle:
            with line, suppress(ConnectionResetError):
                assert line.recv(1) == b""
        host.type("draw")
        assert any('"cards_left":51' in line for line in events.iter_lines())
    assert "Traceback" not in host.output
