import pytest

from host.home import Home
from tests.session.live.table import Host, VirtualCard, available


@pytest.fixture
def card(tmp_path):
    if not available():
        pytest.skip("needs pulseaudio and flite")
    with VirtualCard(tmp_path) as card:
        yield card


@pytest.fixture
def brisk(tmp_path):
    """A table that has asked the host to speak faster, which is most of what these tests wait for."""
    Home(tmp_path / "home").remember(pace=3)


@pytest.fixture
def start(card, tmp_path):
    """Starts a host on the card. All of a test's hosts share one home."""
    hosts = []

    def start(*flags, **how):
        hosts.append(Host(card, tmp_path / "home", *flags, **how))
        return hosts[-1]

    yield start
    for host in hosts:
        host.close()
        print(host.text)
        assert "Traceback" not in host.text
