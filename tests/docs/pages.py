"""The manual's pages, and what they quote."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md")), CHECKOUT / "models/README.md"]
BLOCK, SPAN = re.compile(r"(?s)```(\w*)\n(.*?)```"), re.compile(r"`([^`]+)`")


def text(name):
    return (CHECKOUT / name).read_text(encoding="utf-8")


def code(page):
    """Each line of its shell blocks, and each span."""
    whole = text(page)
    lines = [
        line.partition(" #")[0] for kind, body in BLOCK.findall(whole) if kind == "sh" for line in body.splitlines()
    ]
    return [" ".join(each.split()) for each in (*lines, *SPAN.findall(BLOCK.sub("", whole)))]


def spoken(page):
    """Double quotes are kept for what a player says."""
    prose = re.sub(r"<[^>]*>", "", SPAN.sub("", BLOCK.sub("", text(page))))
    return [" ".join(each.split()) for each in re.findall(r'"([^"]+)"', prose)]
