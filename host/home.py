"""The host's folder: its lock, and the settings that it remembers. See docs/formats.md."""

import json
import math
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

import msgspec
import platformdirs

from host.disk import write_whole
from host.errors import Problem
from host.game.book import BOOKS, Book, shipped
from host.game.cards import RANKS
from host.game.moves import Player, Seat
from host.game.play import Refusal
from host.game.rules import RULES
from host.game.state import MAX_NAME, MAX_PLAYERS, State
from host.game.step import step
from host.narrate.dial import Banter
from host.paths import expanded

VERSION = 1
MAX_BYTES = 1_000_000
PRIVATE = 0o700  # the home holds voices, names and the board's code, which are not for the machine's other users


class Settings(msgspec.Struct, frozen=True):
    engine: str = "moonshine"
    voice: str | None = None
    microphone: str | None = None
    speaker: str | None = None
    volume: int = 0  # steps from normal
    pace: int = 0  # likewise
    players: tuple[Player, ...] = ()
    book: Book | None = None
    games: int = 0  # finished here
    board_code: str = ""
    hotspot_password: str = ""
    told_of_voice: bool = False  # that there is a better one to be had
    banter: Banter = Banter.SOME
    know_voices: bool = True
    remarks: dict[str, int] = {}  # the game in which each was last made


class Home:
    """Reading the settings takes no lock and changes nothing on disk. A host holds the home with `with`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = expanded(folder or platformdirs.user_data_path("kings-cup", appauthor=False))
        self._file = self.folder / "settings.json"
        self._held = ExitStack()
        self.settings = self._stored = Settings()
        self.notices: list[str] = []
        self._damage = ""  # what is wrong with the file, until it is kept aside
        self._untouchable = False  # the file may be sound, but this host cannot use it
        self._read()

    def __enter__(self) -> Self:
        from filelock import FileLock, Timeout  # slow to import

        try:
            self.folder.mkdir(PRIVATE, parents=True, exist_ok=True)
            self._held.enter_context(FileLock(self.folder / "host.lock", blocking=False, thread_local=False))
        except Timeout:
            raise Problem(f"Another host is using {self.folder}: stop it, or give this one its own --home.") from None
        except (FileExistsError, NotADirectoryError):
            raise Problem(f"{self.folder} is not a folder: give --home a folder.") from None
        except OSError:
            pass  # a home that cannot be written to has nothing for a second host to spoil
        self._read()  # the last host may have changed them since
        with suppress(OSError):
            self._keep_aside()
        return self

    def __exit__(self, *error: object) -> None:
        self._held.close()

    def remember(self, **changes: object) -> bool:
        """Whether the settings are now on disk. If not, they still hold until the host stops."""
        self.settings = msgspec.structs.replace(self.settings, **changes)
        if self.settings == self._stored:
            return True
        if self._untouchable:
            return False
        text = json.dumps({"version": VERSION, **msgspec.to_builtins(self.settings)}, indent=2)
        try:
            self._keep_aside()
            write_whole(self._file, f"{text}\n".encode())
        except OSError:
            return False
        self._stored = self.settings
        return True

    def remember_flag(self, name: str, value: str | None) -> list[str]:
        """Gives a notice if the next start will need the flag again."""
        if value == getattr(self.settings, name) or self.remember(**{name: value}):
            return []
        return [f"--{name} cannot be remembered in {self.folder}, so give it again next time."]

    def _read(self) -> None:
        self.settings = self._stored = Settings()
        self.notices.clear()
        self._damage, self._untouchable = "", False
        try:
            if not self._file.is_file():
                return
            if self._file.stat().st_size > MAX_BYTES:
                raise ValueError("over 1 MB")
            if _is_later(data := json.loads(self._file.read_text(encoding="utf-8-sig"))):
                self._untouchable = True
                self.notices.append(f"{self._file} is from a later kings-cup, so it is neither used nor changed.")
            else:
                self.settings = self._stored = _playable(msgspec.convert(data, Settings, strict=False))
        except OSError as error:
            self._untouchable = True
            self.notices.append(f"{self._file} cannot be read ({error.strerror}), so the defaults apply.")
        except (ValueError, msgspec.ValidationError, RecursionError) as error:
            self._damage = str(error)
            self.notices.append(f"{self._file} is damaged ({self._damage}), so the defaults apply.")

    def _keep_aside(self) -> None:
        if self._damage:
            aside = self._file.replace(self._file.with_suffix(".damaged"))
            self.notices[:] = [f"The settings were damaged ({self._damage}), so they are reset and kept as {aside}."]
            self._damage = ""


def _is_later(data: object) -> bool:
    match data:
        case {"version": int(version)}:
            return version > VERSION
    return False


def _playable(settings: Settings) -> Settings:
    """An edited file can be of the right shape and still hold a book or a table that would stop a game."""
    book = settings.book or shipped(BOOKS[0])
    _check_book(book)
    for seat, player in enumerate(settings.players):
        try:
            step(State(book, deck=(), real_cards=False), Seat(settings.players[: seat + 1]))
        except Refusal as refusal:
            if refusal.reason == "too-many":
                raise _fault(f"a table has {MAX_PLAYERS} players at most", "players") from None
            taken = refusal.reason == "name-taken"
            why = f"two players are called {player.name}" if taken else f"a name needs 1 to {MAX_NAME} letters"
            raise _fault(why, f"players[{seat}].name") from None
    return settings


def _check_book(book: Book) -> None:
    if book.name not in BOOKS:
        raise _fault(f"the book must be {' or '.join(BOOKS)}", "book.name")
    for rank in (*book.cards, *RANKS):
        if rank not in RANKS or rank not in book.cards:
            raise _fault("this card is missing" if rank in RANKS else "there is no such card", f"book.cards.{rank}")
        for rule in book.cards[rank]:
            if isinstance(rule, str) and rule not in RULES:
                raise _fault(f'"{rule}" is not a rule', f"book.cards.{rank}")
    for option in "rhyme_seconds", "category_seconds":
        if not 0 < getattr(book.options, option) < math.inf:
            raise _fault("that is no time to answer in", f"book.options.{option}")


def _fault(why: str, key: str) -> ValueError:
    """In the form that msgspec gives to faults of shape."""
    return ValueError(f"{why} - at `$.{key}`")
