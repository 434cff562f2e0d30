"""Remakes docs/board.png: `python -m tests.board.pictures`.

Given a folder, it fills that instead, with each moment of a crowded game for 3, 12 and 20 players.
"""

import sys
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.board import evening
from tests.board.rig import CHECKOUT, PHONE, TV, WITH_VOICES, Host, caught_up, chromium, new_page, steady

HEIGHT, GAP = 640, 20  # of the picture in the docs


@contextmanager
def table(browser, *flags):
    with TemporaryDirectory() as home:
        host = Host(home, flags, WITH_VOICES)
        try:
            host.connect()
            pages = {"tv": new_page(browser, TV), "phone": new_page(browser, PHONE)}
            pages["tv"].goto(f"{host.url}/tv#{host.code}")
            pages["phone"].goto(f"{host.url}/#{host.code}")
            yield host, pages
        finally:
            host.stop()


def shot(page, host):
    caught_up(page, host)
    steady(page)
    return page.screenshot()


def for_the_docs(browser):
    flags = "--typed", "--board-port", "0", "--players", "Ann,Ben,Cy,Dev,Eve,Femi", "--deck", "KH,5S,JD,8C,3S,KS,QH"
    with table(browser, *flags, "--seed", "1") as (host, pages):
        host.play("draw", "draw", "draw", "nobody can say drink", "draw", "Ann", "draw", "Cy broke the rule")
        host.play("draw", "draw")
        shots = [b64encode(shot(page, host)).decode() for page in pages.values()]
    width = sum(HEIGHT * size[0] // size[1] for size in (TV, PHONE)) + GAP
    page = new_page(browser, (width, HEIGHT))
    images = "".join(f'<img height="{HEIGHT}" src="data:image/png;base64,{each}">' for each in shots)
    page.set_content(f'<body style="margin: 0; display: flex; gap: {GAP}px">{images}')
    page.screenshot(path=CHECKOUT / "docs" / "board.png", omit_background=True)


def every_moment(browser, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for players in (3, 12, 20):
        with table(browser, *evening.flags(players)) as (host, pages):
            for moment in evening.moments(host):
                for name, page in pages.items():
                    (folder / f"{name}-{players}-{moment}.png").write_bytes(shot(page, host))


if __name__ == "__main__":
    with chromium() as browser:
        if len(sys.argv) > 1:
            every_moment(browser, Path(sys.argv[1]))
        else:
            for_the_docs(browser)
