"""From what a rules file holds to a Book, or a Problem that names the key."""

from collections.abc import Mapping
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from host.game.book import BOOKS, Book, Options, OwnRule, shipped
from host.game.cards import RANKS
from host.game.rules import RULES
from host.game.state import MAX_NAME
from host.lang.en.text import normalise
from host.rulesfile.values import Choices, flag, number, refuse, shown, text, whole_number

VERSION = 1
# The host says all of these aloud, so more would hold up the table.
MAX_TITLE, MAX_SAY = 40, 300  # characters
MAX_RULES = 8  # on one card
MAX_GROUP = 100  # names: more than a table seats, because not every regular comes every night
RANGES = {"rhyme_seconds": (1, 120), "category_seconds": (1, 120), "rule_penalty": (0, 10), "waterfall_count": (0, 30)}

_OPTION_TYPES = get_type_hints(Options)
_SECTIONS = Choices("a part of a rules file", ("version", "extends", "cards", "options", "groups", "titles"))
_BOOKS = Choices("a book", BOOKS)
_CARDS = Choices("a card", RANKS, {name: rank for rank, name in RANKS.items()} | {"sixes": "6", "deuce": "2"})
_RULES = Choices(
    "a rule",
    RULES,
    {
        "chicks": "girls",
        "category": "categories",
        "make rule": "make-a-rule",
        "rule": "make-a-rule",
        "king": "kings-cup",
    },
)
_OPTIONS = Choices("an option", _OPTION_TYPES, {"center": "centre", "categories_seconds": "category_seconds"})
_GROUPS = Choices("a group", ("guys", "girls"), {"chicks": "girls"})
_OWN = Choices("a part of your own rule", OwnRule.__struct_fields__)
_OWN_EXAMPLE = '{ title = "Toast", say = "Make a toast." }'
_DRINKERS = Choices(
    "someone who can drink",
    get_args(get_type_hints(OwnRule)["drinks"]),
    {"everybody": "everyone", "all": "everyone", "no one": "nobody", "none": "nobody"},
)
_HOMES = {"cards": _CARDS, "options": _OPTIONS, "groups": _GROUPS}


def book_from(data: Mapping[str, Any]) -> Book:
    if not isinstance(data, Mapping):
        refuse("", f"Rules are made of sections such as cards and options, not {shown(data)}.")
    _check_version(data)
    _check_places(data)
    parts = {part: (value, where) for part, value, where in _SECTIONS.entries(data, "")}
    base = shipped(_BOOKS.pick(*parts.get("extends", (BOOKS[0], ""))))
    absent: tuple[object, str] = ({}, "")
    cards = _CARDS.entries(*parts.get("cards", absent))
    options = _OPTIONS.entries(*parts.get("options", absent))
    titles = {rule: _title(value, where) for rule, value, where in _RULES.entries(*parts.get("titles", absent))}
    return replace(
        base,
        cards=base.cards | {rank: _card(value, where) for rank, value, where in cards},
        options=replace(base.options, **{name: _option(name, value, where) for name, value, where in options}),
        groups=_groups(*parts.get("groups", absent)),
        titles={rule: title for rule, title in (base.titles | titles).items() if title},
    )


def _check_version(data: Mapping[str, Any]) -> None:
    """Before all else, because a later version's keys would look like mistakes."""
    for key, value in data.items():
        if _SECTIONS.find(key) == "version" and (version := whole_number(value, "version", 1, 999)) > VERSION:
            refuse("version", f"these rules are in format {version}, and this kings-cup reads {VERSION}; upgrade it.")


def _check_places(data: Mapping[str, Any]) -> None:
    """A line added at the top or the end of a file is often right in all but its section."""
    sections = {"": data} | {part: value for key, value in data.items() if (part := _SECTIONS.find(key)) in _HOMES}
    for part, section in sections.items():
        for key in section if isinstance(section, Mapping) else ():
            if _HOMES.get(part, _SECTIONS).find(key):
                continue
            if _SECTIONS.find(key) in ("extends", "version"):
                refuse(part, f"move the line for {shown(key)} to the top, above every [section].")
            for home, choices in _HOMES.items():
                if choices.find(key):
                    refuse(part, f"move the line for {shown(key)} under [{home}].")


def _listed(value: object) -> list[object]:
    """A list, a single thing, or several in one pair of quotes."""
    if isinstance(value, str):
        return [each for each in value.split(",") if each.strip()]
    return list(value) if isinstance(value, list | tuple) else [value]


def _card(value: object, where: str) -> tuple[str | OwnRule, ...]:
    listed = _listed(value)
    if not listed:
        refuse(where, "this card has no rule; give it one, or take the line out to keep the book's.")
    if len(listed) > MAX_RULES:
        refuse(where, f"this card has {len(listed)} rules; give it {MAX_RULES} at most.")
    own = f"; or write your own, as in {_OWN_EXAMPLE}"
    rules = tuple(
        _own_rule(each, where) if isinstance(each, Mapping) else _RULES.pick(each, where, own) for each in listed
    )
    for place, rule in enumerate(rules):
        if rule in rules[:place]:
            refuse(where, f"{shown(rule if isinstance(rule, str) else rule.title)} is there twice; keep one.")
    return rules


def _own_rule(section: object, where: str) -> OwnRule:
    parts = {part: (value, place) for part, value, place in _OWN.entries(section, where)}
    title = _title(*parts.get("title", ("", where)))
    if not title:
        refuse(where, f"your own rule needs a title, as in {_OWN_EXAMPLE}.")
    drinks: Any = _DRINKERS.pick(*parts.get("drinks", ("nobody", where)))
    return OwnRule(title, text(*parts.get("say", ("", where)), MAX_SAY), drinks)


def _title(value: object, where: str) -> str:
    from host.lang.en.crude import is_crude  # only a book with titles of its own waits for the word list

    title = text(value, where, MAX_TITLE)
    if is_crude(title):
        refuse(where, f"the official book prohibits crude card names such as {shown(title)}; choose another title.")
    return title


def _option(name: str, value: object, where: str) -> object:
    kind = _OPTION_TYPES[name]
    if kind is bool:
        return flag(value, where)
    if kind is int:
        return whole_number(value, where, *RANGES[name])
    if kind is float:
        seconds = number(value, where, *RANGES[name])
        return int(seconds) if seconds.is_integer() else seconds  # so that nobody says "eight point zero"
    return Choices("one of its choices", get_args(kind)).pick(value, where)


def _groups(section: object, where: str) -> dict[str, tuple[str, ...]]:
    groups: dict[str, tuple[str, ...]] = {}
    group_of: dict[str, str] = {}
    for group, value, place in _GROUPS.entries(section, where):
        if len(listed := _listed(value)) > MAX_GROUP:
            refuse(place, f"this group has {len(listed)} names; give it {MAX_GROUP} at most.")
        groups[group] = tuple(text(name, place, MAX_NAME) for name in listed)
        for name in groups[group]:
            if not normalise(name):
                refuse(place, f"{shown(name)} is not a name; take it out.")
            if group_of.setdefault(normalise(name), group) != group:
                refuse(where, f"{shown(name)} is in both groups; keep them in one.")
    return groups
