import pytest

from tests.board.rig import CHROMIUM, LAUNCHER, PHONE, Host, chromium, new_page


@pytest.fixture
def launch(tmp_path):
    hosts = []

    def launch(*flags, launcher=LAUNCHER):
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
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a page on a device of its own. Any script error, or request to another site, fails the test."""
    pages, faults = [], []

    def visit(host, path="/", size=PHONE):
        pages.append(page := new_page(browser, size))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(host.url) or faults.append(request.url))
        page.goto(host.url + path)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert not faults
