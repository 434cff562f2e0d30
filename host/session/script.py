"""Script mode: a game with no sound card, in virtual time. See docs/script-mode.md."""

import math
from pathlib import Path
from typing import TextIO

import click

from host.errors import Problem
from host.lang.en.text import normalise
from host.session.session import Session
from host.session.text_lines import LONGEST_LINE, decoded, lines_of
from host.session.transcript import Transcript, print_json


def run(session: Session, script: TextIO, as_json: bool) -> None:
    said: list[str] = []
    session.watchers.append((lambda exchange: said.extend(exchange.said)) if as_json else Transcript(session, False))

    def report(**more: str) -> None:
        if as_json:
            print_json(said, session.state(), **more)
        said.clear()

    session.start()
    for notice in session.notices:
        click.echo(notice, err=True)
    report()
    numbered = enumerate(lines_of(script), start=1)
    lines = ((number, line) for number, line in numbered if line.strip() and not line.lstrip().startswith("#"))
    readable = False
    for number, line in lines:
        try:
            text, readable = decoded(line), True
            obey(session, text)
        except Problem as problem:  # the game is as it was, so the script goes on
            error = f"Line {number}: {problem}"
            if not readable:  # then it is the whole script that is wrong, as when PowerShell has saved it
                raise Problem(error) from None
            click.echo(error, err=True)
            said.append(error)
            report(error=error)
        else:
            report()


def obey(session: Session, line: str) -> None:
    if len(line) > LONGEST_LINE or not line.lstrip().startswith("@"):
        session.type(line)
        return
    directive, argument = [*line.strip().split(maxsplit=1), ""][:2]
    match directive.lower():
        case "@hear" if argument:
            from host.audio.recording import read_blocks

            try:
                for block in read_blocks(Path(argument)):
                    session.ears.hear(block)
            finally:
                session.ears.close()
        case "@as":
            session.type(*_said_by(argument, session.conversation.state.names))
        case "@wait":
            session.wait(_seconds(argument))
        case "@restart" if not argument:
            session.restart()
        case _:
            raise Problem(
                "A script line that starts with @ must be @hear FILE, @as NAME TEXT, @wait SECONDS or @restart."
            )


def _said_by(line: str, names: tuple[str, ...]) -> tuple[str, str]:
    """The text, and the player whose name it follows. A name may be several words."""
    words = line.split()
    for name in sorted(names, key=len, reverse=True):
        length = len(name.split())
        if words[length:] and normalise(" ".join(words[:length])) == normalise(name):
            return " ".join(words[length:]), name
    raise Problem("@as needs the name of a seated player and then their words, as in @as Ben I was last.")


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = -1
    if not 0 <= seconds < math.inf:
        raise Problem("@wait needs a number of seconds, as in @wait 2.5.")
    return seconds
