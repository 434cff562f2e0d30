"""A real host in a process of its own, and a real browser."""

import os
import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import httpx
import pytest

PATIENCE_S = 90
CHECKOUT = Path(__file__).parents[2]
QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Host:
    until = staticmethod(until)

    def __init__(self, home, flags, launcher):
        self.home, self.output = home, ""
        self.process = subprocess.Popen(
            [*launcher, "play", "--home", str(home), *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=CHECKOUT,
            start_new_session=True,
        )
        self.client = httpx.Client(timeout=PATIENCE_S, trust_env=False)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.output += line

    def prints(self, pattern):
        until(lambda: re.search(pattern, self.output) or self.process.poll() is not None)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    def connect(self):
        """Always on loopback, whatever address the host gives out."""
        self.port, self.code = self.prints(r"The board is at http://[\d.]+:(\d+)/#?(\d*) ").groups()
        self.url = self.client.base_url = f"http://127.0.0.1:{self.port}"
        return self

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def picture(self):
        return self.client.get("/api/state").raise_for_status().json()

    def state(self):
        return self.picture()["state"]

    def tap(self, move, **fields):
        return self.client.post("/api/move", json={"move": move, "at": self.picture()["at"]} | fields)

    def stop(self):
        self.client.close()
        if self.process.poll() is None:
            os.killpg(self.process.pid, 15)
            self.process.wait(PATIENCE_S)


@pytest.fixture
def launch(tmp_path):
    hosts = []

    def launch(*flags, launcher=(sys.executable, "-m", "host")):
        hosts.append(Host(tmp_path / "home", flags, launcher))
        return hosts[-1]

    yield launch
    for host in hosts:
        host.stop()


@pytest.fixture
def game(launch):
    """A typed game with its board."""

    def game(deck="", *flags, players="Ann,Ben,Cy", port="0"):
        seats = ["--players", players] if players else []
        return launch("--typed", "--board-port", port, "--deck", deck, *seats, *flags).connect()

    return game


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER)


@pytest.fixture
def visit(browser):
    """Opens a page on a device of its own. Any script error, or request to another site, fails the test."""
    devices, faults = [], []

    def visit(host, path="/", size=(390, 844)):
        devices.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce"))
        page = devices[-1].new_page()
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(host.url) or faults.append(request.url))
        page.goto(host.url + path)
        return page

    yield visit
    for device in devices:
        device.close()
    assert not faults
