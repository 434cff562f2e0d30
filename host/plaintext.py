"""The text of a small file that someone has typed, in Notepad, TextEdit or any other editor."""

from pathlib import Path

from host.errors import Problem

NOT_UTF8 = "this is not plain UTF-8 text; save it as plain text with the encoding UTF-8."


def text_of(file: Path) -> str:
    try:
        text = file.read_text(encoding="utf-8-sig")
        if text.startswith("{\\rtf"):  # all that TextEdit offers for a new file
            from striprtf.striprtf import rtf_to_text

            text = str(rtf_to_text(text))  # type: ignore[no-untyped-call]
    except UnicodeDecodeError:
        raise Problem(NOT_UTF8) from None
    if "\0" in text:
        raise Problem(NOT_UTF8)
    return text
