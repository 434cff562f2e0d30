"""A real host in a process of its own, and a real browser to tap on."""

import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import expect, sync_playwright

PATIENCE_S = 90
CHECKOUT = Path(__file__).parents[2]
LAUNCHER = (sys.executable, "-m", "host")
# Its keyboard takes the lines of a script, so that "@as Ben" gives typed words a voice.
WITH_VOICES = (
    sys.executable,
    "-c",
    "import host.cli; from host.session import live, script\n"
    "live.Live._type = lambda self, line: script.obey(self.session, live.decoded(line).strip()); host.cli.main()",
)
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, TV = (390, 720), (1920, 1080)
# A page guards against double taps only while `careful` is set, or every tap in a test would wait.
HASTE = "{ const real = setTimeout; setTimeout = (then, ms) => real(then, ms > 1200 || window.careful ? ms : 0) }"
QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Host:
    until = staticmethod(until)

    def __init__(self, home, flags, launcher=LAUNCHER):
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

    def play(self, *lines):
        """Says each line, and waits for the host to take it."""
        for line in lines:
            reply = self.tap("say", text=line)
            assert reply.is_success, (line, reply.text)

    def hear(self, speaker, line):
        """For a host started WITH_VOICES."""
        self.type(f"@as {speaker} {line}")
        until(lambda: (now := self.picture())["heard"] == line and now["page"]["speaker"] == speaker)

    def stop(self):
        self.client.close()
        if self.process.poll() is None:
            os.killpg(self.process.pid, 15)
            self.process.wait(PATIENCE_S)


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)


def new_page(browser, size):
    """On a device of its own."""
    page = browser.new_context(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce").new_page()
    page.set_default_timeout(PATIENCE_S * 1000)
    page.add_init_script(HASTE)
    return page


def caught_up(page, host):
    picture = host.picture()
    expect(page.locator("body")).to_have_attribute("data-at", picture["at"])
    shows(page, "#heard", picture["heard"])
    page.evaluate("document.fonts.ready")


def control(page, label):
    place = "#sheet" if page.locator("#sheet").is_visible() else "body"
    return page.locator(place).get_by_role("button", name=label, exact=True)


def tap(page, *labels):
    for label in labels:
        control(page, label).click()


def steady(page):
    """Until the page takes taps again."""
    expect(page.locator("[aria-disabled]")).to_have_count(0)


def enter(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def shows(page, part, text):
    expect(page.locator(part)).to_contain_text(text)


def card(page, name):
    expect(page.get_by_role("img", name=name, exact=True)).to_be_visible()
