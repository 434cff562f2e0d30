"""The rules file that the board's editor saves. All of it runs on the loop."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from host.disk import write_whole
from host.game.book import Book
from host.game.moves import Undo
from host.session.session import Exchange, Session

RULES_FILE = "board-rules.toml"


class BoardRules:
    def __init__(self, session: Session) -> None:
        self._session, self._file = session, session.home.folder / RULES_FILE
        self._book = session.conversation.state.book

    def save(self, before: Book) -> None:
        """The editor started from the rules `before`. A file that holds anything else is kept aside first."""
        if aside := self._aside(before):
            write_whole(aside, self._file.read_bytes())
        write_whole(self._file, _as_file(self._session.conversation.state.book))

    def next_aside(self) -> str:
        """The name under which a save would now keep the file, if it needs keeping."""
        with suppress(OSError):  # the save will say so
            if aside := self._aside(self._session.conversation.state.book):
                return aside.name
        return ""

    def note(self, exchange: Exchange) -> None:
        """Undoing a save takes it out of the file too. Any other change of rules leaves the file alone."""
        game = self._session.conversation.game
        before, self._book = self._book, game.state.book
        if before != self._book and game.moves[-1:] == [Undo()]:
            with suppress(OSError):  # no file, or a disk whose failing the journal has announced
                if self._file.read_bytes() == _as_file(before):
                    self.save(before)

    def _aside(self, before: Book) -> Path | None:
        """The first place that is free, or that has this very text already."""
        if not self._file.is_file() or (text := self._file.read_bytes()) == _as_file(before):
            return None
        places = (self._file.with_stem(f"{self._file.stem}-{number}") for number in count(1))
        return next(each for each in places if not each.exists() or (each.is_file() and each.read_bytes() == text))


def _as_file(book: Book) -> bytes:
    from host.rulesfile import dump_book

    return dump_book(book).encode()
