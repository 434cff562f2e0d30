"""Where phones find the board: to type, to scan and to hear."""

import io
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
import segno

VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tailscale", "wg")  # interfaces that no guest's phone is on


@dataclass(frozen=True)
class Address:
    ip: str
    port: int
    code: str = ""

    @property
    def short(self) -> str:
        return f"{self.ip}:{self.port}"

    @property
    def link(self) -> str:
        """The code follows a #, which a browser keeps to itself, and the page then hands it in."""
        return f"http://{self.short}/" + (f"#{self.code}" if self.code else "")

    @property
    def spoken(self) -> str:
        if not self.code:
            return f"The board is on this machine only, at localhost, colon {_digits(self.port)}."
        parts = ", dot ".join(map(_digits, self.ip.split(".")))
        return f"The board is at {parts}, colon {_digits(self.port)}. The code is {_digits(self.code)}."

    def terminal_qr(self) -> str:
        drawing = io.StringIO()
        segno.make_qr(self.link).terminal(drawing, compact=True)
        return drawing.getvalue()


def network_ip() -> str | None:
    """This machine's likeliest address on the table's network, which need not reach the internet."""
    found = [
        (adapter.name, IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = [
        (name.startswith(VIRTUAL), ip.is_link_local, ip.is_global, ip) for name, ip in found if not ip.is_loopback
    ]
    return str(min(ranked, key=lambda each: each[:3])[3]) if ranked else None


def _digits(number: int | str) -> str:
    return " ".join(str(number))
