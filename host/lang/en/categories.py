"""The categories that the host knows: the shipped lists, and the user's own."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from host.errors import Problem
from host.lang.en.answers import answer_key, bare, singular
from host.lang.en.dictionary import DATA, look_up
from host.lang.en.lists import Entry, other_names, read_list
from host.lang.en.text import normalise

SHIPPED = DATA / "categories"

_PREAMBLE = re.compile(
    r"^(?:(?:the )?category is |(?:different|famous|popular) |(?:type|kind|sort|brand|name|make)s? of (?:an? |the )?)+"
)
_POSTSCRIPT = re.compile(r" (?:type|brand|name)s?$")
_QUALIFIER = re.compile(r" (?:in|from|with|that|which|you|by|beginning|starting) .*")
_LEFT_BESIDE = re.compile(r"(?i)[.~].*|#.*#|.*~|thumbs\.db|desktop\.ini")  # by editors, Macs and Windows


class Category:
    """One category. Its shipped members are read when first asked for."""

    def __init__(self, title: str, shipped: Path | None = None) -> None:
        self.title = title
        self._shipped = shipped
        self._added: list[Entry] = []

    def extend(self, entries: list[Entry]) -> None:
        self._added += entries

    @cached_property
    def members(self) -> Mapping[str, str]:
        """Each normalised way to say a member, aliases included, and the member that it means, as written."""
        members: dict[str, str] = {}
        for entry in [*(read_list(self._shipped).entries if self._shipped else []), *self._added]:
            forms = [normalise(form) for form in entry]
            forms += [form.removeprefix("the ") for form in forms]
            # A line that names a known member gives it more aliases.
            member = next((members[form] for form in forms if form in members), entry[0])
            for form in forms:
                members.setdefault(form, member)
        return members

    def key(self, text: str) -> str:
        """Equal for two ways of giving one answer in this category, be it listed or not."""
        key = answer_key(text)
        member = self.members.get(normalise(text)) or self.members.get(bare(text)) or self._by_key.get(key)
        return answer_key(member) if member else key

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {answer_key(form): member for form, member in reversed(list(self.members.items()))}


class Categories:
    """The shipped lists and those in `folder`, which need not exist. One with a mistake is left out."""

    def __init__(self, folder: Path | None = None) -> None:
        self.problems: list[str] = []  # with what was left out
        self._by_name: dict[str, Category] = {}
        for path in sorted(SHIPPED.glob("*.txt")):
            self._name(Category(_title(path), path), other_names(path))
        with self._noting_problems():
            for path in _lists_in(folder) if folder else []:
                with self._noting_problems():
                    self._add(path)
        self.titles = tuple(category.title for category in dict.fromkeys(self._by_name.values()))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The normalised ways to name a category: as listed, and for one word also "beer" and "types of beer"."""
        nouns = [noun for name in self._by_name if " " not in name for noun in (name, singular(name)) if look_up(noun)]
        longer = (f"{start} of {noun}" for noun in nouns for start in ("types", "kinds", "brands"))
        return tuple(dict.fromkeys([*self._by_name, *nouns, *longer]))

    def find(self, text: str) -> Category | None:
        """The category that a player means by "um, types of dog", if it is known."""
        if exact := self._by_name.get(normalise(text)):
            return exact
        said = bare(text)
        plain = _PREAMBLE.sub("", said)
        # The fullest wording goes first: "types of dog" may be a category of its own.
        keys = map(answer_key, (said, plain, _POSTSCRIPT.sub("", plain)))
        return next((self._by_key[key] for key in keys if key in self._by_key), None)

    def akin_to(self, text: str) -> Category | None:
        """As `find`, or else a wider category: cities, for "French cities" and "cities in France"."""
        words = _QUALIFIER.sub("", bare(text)).split()
        return self.find(text) or next(filter(None, (self.find(" ".join(words[n:])) for n in range(len(words)))), None)

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.problems.append(str(problem))

    def _add(self, path: Path) -> None:
        if path.suffix.lower() != ".txt" or not path.is_file():
            raise Problem(f"Replace {path} with a plain text file whose name ends in .txt.")
        title, found = _title(path), read_list(path)
        if not normalise(title):
            raise Problem(f"Rename {path} after its category, in words that can be said.")
        category = self.find(title) or Category(title)
        category.extend(found.entries)
        self._name(category, [title, *found.names])

    def _name(self, category: Category, names: list[str]) -> None:
        self._by_name |= {normalise(name): category for name in (category.title, *names)}
        vars(self).pop("_by_key", None)

    @cached_property
    def _by_key(self) -> dict[str, Category]:
        return {answer_key(name): category for name, category in self._by_name.items()}


def _title(path: Path) -> str:
    # Notepad adds ".txt" to a name that already has it.
    return " ".join(re.sub(r"(?i)(?:\.txt)+$|[-_]", " ", path.name).split())


def _lists_in(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Problem(f"Make {folder} a folder of lists that I can read ({error.strerror}).") from None
    return [path for path in paths if not _LEFT_BESIDE.fullmatch(path.name)]
