"""Finding a book or a rules file, and explaining a file that is not TOML."""

import re
import stat
import tomllib
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from host.errors import Problem
from host.game.book import BOOKS, Book, shipped
from host.plaintext import text_of
from host.rulesfile.check import book_from
from host.rulesfile.values import printable, shown

MAX_BYTES = 200_000  # the largest book that the other limits allow still fits
# tomllib's time and memory grow with the square of a key's dots.
MAX_DOTS, MAX_LINE_DOTS = 10_000, 200
_NOT_RULES = "this is not a rules file; start one with kings-cup rules --new."
_STRINGS_AND_COMMENTS = r""""(?:[^"\\]|\\.)*"|(?<!\w)'[^']*'|#.*"""
# The first that matches a faulty line, once its strings are emptied and its comment is gone, is the likely cause.
_CAUSES = (
    ("[\u2018\u2019\u00ab\u00bb]", 'it has curly quotes; type straight ones, as in Q = "floor"'),
    (r"[^\S \t]|[\u200b\ufeff]", "it has an invisible character; type the line again"),
    ("^```", "this belongs to the page that the rules were copied from; take it out"),
    (r"^\s*(//|;)", "start a comment with #"),
    (r"""^[^"]*(""[^"]*)*"(?!")[^"]*$|=\s*'""", "a quote is not closed"),
    (r"^\s*\[[^=]*$", "write a section's name alone on its line, as in [cards]"),
    (r"^[^=]*$", 'write a key, = and a value, as in Q = "floor", or start a comment with #'),
    (r"^\s*[^=\s]+\s+[^=\s]", "a key has no spaces; join its words with _"),
    (r"=\s*$", "the value after = is missing"),
    (r"=\s*(?!true|false)(?i:true|false|yes|no|on|off)\s*$", "write true or false, in small letters"),
    (r"=\s*\d[^\]}]*$", "write the number alone, as in 8 or 7.5"),
    (r"[=\[,]\s*(?!true\b|false\b)[^\W\d][^=,]*([,\]}]|$)", 'put words in quotes, as in Q = "floor"'),
    (r'^[^\[{]*""\s*,\s*""', 'put a list in square brackets, as in Q = ["floor", "me"]'),
    (r'""\w', "the quotes end too early; use \" around the text, and ' inside it"),
    (r'""\s*[\w"]', "put a comma between one value and the next"),
    (r",\s*\}", "take out the comma before }"),
    (r"\{[^}]*$", "keep everything from { to } on one line"),
)


def load_book(source: str) -> Book:
    """A shipped book by its name, or a rules file by its path."""
    if (name := source.strip().lower()) in BOOKS:
        return shipped(name)
    try:
        return book_from(_parse(_read(source)))
    except Problem as problem:
        cause = str(problem)
    except (RecursionError, ValueError):  # brackets hundreds deep, or a number with thousands of digits
        cause = _NOT_RULES
    raise Problem(f"{printable(source) or shown(source)}: {cause}")


def _read(source: str) -> str:
    try:
        file = Path(source).expanduser()
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Problem(f"this is a folder, pipe or device; name a rules file, or {' or '.join(BOOKS)}.")
        if status.st_size > MAX_BYTES:
            raise Problem("a rules file is 200 kB at most; check that this is the right file.")
        return text_of(file)
    except (FileNotFoundError, RuntimeError, ValueError):  # the last two: no such user after ~, or no possible path
        nearest = get_close_matches(source.lower(), BOOKS, 1)
        advice = f'did you mean "{nearest[0]}"?' if nearest else f"name a rules file, or {' or '.join(BOOKS)}."
        raise Problem(f"there is no such book or file; {advice}") from None
    except OSError as error:
        raise Problem(f"this file cannot be read ({error.strerror}); check its name and permissions.") from None


def _parse(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MAX_LINE_DOTS:
            raise Problem(f"line {number} has over {MAX_LINE_DOTS} full stops; shorten it, or split it.")
    if text.count(".") > MAX_DOTS:
        raise Problem(f"a rules file has {MAX_DOTS:,} full stops at most; check that this is the right file.")
    text = text.replace("\xa0", " ")  # as pasted from a web page
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    try:  # TextEdit curls quotes as they are typed
        return tomllib.loads(text := re.sub("[\u201c\u201d\u201e]", '"', text))
    except tomllib.TOMLDecodeError as error:
        raise Problem(_explain(text, str(error))) from None


def _explain(text: str, complaint: str) -> str:
    # Before Python 3.14 the error has its place only in its message.
    lines = text.rstrip().split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1][:1000]
    bare = re.sub(_STRINGS_AND_COMMENTS, lambda found: "" if found[0].startswith("#") else '""', line)
    if complaint.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate", "Duplicate")):
        cause = "this is in the file twice; keep one"
    elif complaint.startswith("Unescaped"):
        cause = "write a backslash twice, or leave it out"
    elif complaint.startswith("Unclosed array") and not re.search(r"=\s*\[.*\]", bare):
        cause = "a list on this line or above lacks a comma or its closing ]"
    else:
        unknown = 'check its quotes, commas and brackets, as in Q = ["floor", "me"]'
        cause = next((cause for pattern, cause in _CAUSES if re.search(pattern, bare)), unknown)
    return f"line {number} ({shown(line.strip())[1:-1]}): {cause}."
