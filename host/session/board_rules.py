"""The rules file that the board's editor saves. All of it runs on the loop."""

from contextlib import suppress

from host.game.book import Book
from host.game.moves import Undo
from host.journal import write_whole
from host.session.session import Exchange, Session

RULES_FILE = "board-rules.toml"


class BoardRules:
    def __init__(self, session: Session) -> None:
        self._session, self._file = session, session.home.folder / RULES_FILE
        self._book = session.conversation.state.book

    def save(self) -> None:
        write_whole(self._file, _as_file(self._session.conversation.state.book))

    def note(self, exchange: Exchange) -> None:
        """Undoing a save takes it out of the file too. Any other change of rules leaves the file alone."""
        game = self._session.conversation.game
        before, self._book = self._book, game.state.book
        if before != self._book and game.moves[-1:] == [Undo()]:
            with suppress(OSError):  # no file, or a disk whose failing the journal has announced
                if self._file.read_bytes() == _as_file(before):
                    self.save()


def _as_file(book: Book) -> bytes:
    from host.rulesfile import dump_book

    return dump_book(book).encode()
