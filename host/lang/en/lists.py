"""The text format of a category list: one member a line, with its aliases after commas or "="."""

import re
from dataclasses import dataclass
from pathlib import Path

from host.errors import Problem
from host.lang.en.text import normalise

Entry = tuple[str, ...]  # a member, then its aliases
Row = tuple[int, str, Entry]  # with its line's number and text

MOST_BYTES = 1_000_000
# Longer is prose, not something to call out.
MOST_CHARACTERS = 100
# More on one line is far likelier to be a row of members, which would all count as repeats of the first.
MOST_FORMS_AFTER_COMMAS = 5

_COMMENT = re.compile(r"(?:^|\s)#.*")
_ALSO = re.compile(r"also\s*:(.*)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*+>•◦▪·\u2013\u2014]+\s*(?:\[[ xX]?\])?|\(?\d+(?:[.):](?!\d)|\t|\s+-\s))\s*")
_REMARK = re.compile(r"\([^()]*\)")
_SEPARATOR = re.compile(r"[=;\t]|(?<!\d),|,(?!\d{3}\b)")


@dataclass(frozen=True)
class CategoryList:
    names: list[str]
    entries: list[Entry]


def read_list(path: Path) -> CategoryList:
    names: list[str] = []
    rows: list[Row] = []
    for number, line in enumerate(_read(path).splitlines(), start=1):
        line = _COMMENT.sub("", line).strip()
        if any(len(part.strip()) > MOST_CHARACTERS for part in _SEPARATOR.split(line)):
            raise Problem(f"In {path}, shorten line {number} to a member of {MOST_CHARACTERS} characters at most.")
        if also := _ALSO.match(line):
            names += _forms(also[1])
        elif not line.endswith(":") and (forms := _forms(_BULLET.sub("", line))):  # a colon ends a heading
            rows.append((number, line, forms))
    rows = _without_heading(rows, path.stem)
    if not rows:
        raise Problem(f"Put at least one member in {path}, one a line, or remove the file.")
    for number, line, forms in rows:
        if "=" not in line and len(forms) > (1 if len(rows) == 1 else MOST_FORMS_AFTER_COMMAS):
            raise Problem(
                f"In {path}, line {number} could be several members or one with aliases: "
                'put each member on a line of its own, or write "member = alias, alias".'
            )
    return CategoryList(names, _without_numbering([forms for _, _, forms in rows]))


def _without_heading(rows: list[Row], title: str) -> list[Row]:
    return rows[1:] if rows and normalise(rows[0][1]) == normalise(title) else rows


def _without_numbering(entries: list[Entry]) -> list[Entry]:
    """A bare number is numbering only if every line counts up from 1: "7 Up" is a member."""
    if len(entries) > 1 and all(entry[0].startswith(f"{n} ") for n, entry in enumerate(entries, start=1)):
        return [(entry[0].partition(" ")[2], *entry[1:]) for entry in entries]
    return entries


def other_names(path: Path) -> list[str]:
    """A shipped list's names without the cost of its members: its "also:" line comes first."""
    with path.open(encoding="utf-8") as file:
        also = _ALSO.match(file.readline())
    return list(_forms(also[1])) if also else []


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Problem(f"Shorten {path}: a list can be 1 MB at most.")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Problem(f"Save {path} as plain UTF-8 text: line {line} is in another encoding.") from None
    except OSError as error:
        raise Problem(f"Make {path} readable, or remove it ({error.strerror}).") from None
    if "\0" in text or text.startswith("{\\rtf"):
        raise Problem(f"Save {path} as plain UTF-8 text: it is in another format.")
    return text


def _forms(line: str) -> Entry:
    forms = (" ".join(form.split()).strip('"“”') for form in _SEPARATOR.split(_REMARK.sub(" ", line)))
    return tuple(form for form in forms if normalise(form))
