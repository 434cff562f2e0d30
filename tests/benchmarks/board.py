"""Whether the board delays the host: `python tests/benchmarks/board.py`. It times a typed game from outside."""

import re
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time

PHONES, STARTS, LINES = 20, 10, 200


def start(home, *flags):
    command = [sys.executable, "-m", "host", "--typed", "--json", "--players", "Ann,Ben,Cy", "--home", home, *flags]
    pipe, began = subprocess.PIPE, time.perf_counter()
    host = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
    host.stdout.readline()
    return host, time.perf_counter() - began


def follow(phones):
    with selectors.DefaultSelector() as waiting:
        for phone in phones:
            waiting.register(phone, selectors.EVENT_READ)
        while all(key.fileobj.recv(1 << 16) for key, _ in waiting.select()):
            pass


def connect(host):
    """The first phone never reads."""
    port = next(int(found[1]) for line in host.stderr if (found := re.search(r"127\.0\.0\.1:(\d+)", line)))
    phones = [socket.create_connection(("127.0.0.1", port)) for _ in range(PHONES)]
    for phone in phones:
        phone.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    threading.Thread(target=follow, args=[phones[1:]], daemon=True).start()
    return phones


def reply_ms(host, line):
    time.sleep(0.05)
    began = time.perf_counter()
    print(line, file=host.stdin, flush=True)
    host.stdout.readline()
    return 1000 * (time.perf_counter() - began)


def play(*flags):
    with tempfile.TemporaryDirectory() as home:
        host, greeting = start(home, *flags)
        phones = connect(host) if flags else []
        reply_ms(host, "status")  # the first line read loads the phrases
        replies = [reply_ms(host, ("draw", "undo")[n % 2]) for n in range(LINES // STARTS)]
        host.communicate()
    if phones:
        phones[0].close()
    return greeting, replies


def report(name, games):
    greetings, replies = [game[0] for game in games], [reply for game in games for reply in game[1]]
    slow = statistics.quantiles(replies, n=20)[-1]
    print(f"{name}: greeting {statistics.median(greetings):.2f} s", end=", ")
    print(f"reply {statistics.median(replies):.1f} ms, 95th percentile {slow:.1f} ms")


if __name__ == "__main__":
    pairs = [(play(), play("--board-port", "0")) for _ in range(STARTS)]  # in turn, so that both meet the same load
    report("No board", [pair[0] for pair in pairs])
    report(f"{PHONES} phones, one stalled", [pair[1] for pair in pairs])
