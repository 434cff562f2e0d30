"""Every sentence that one table may say to the host, and what each means."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from host.evidence import ANYTHING
from host.game.cards import RANKS, SUITS
from host.game.moves import Player
from host.game.rules import RULES
from host.lang.en.commands import COMMANDS
from host.lang.en.grammar import card_name, plural, possessive
from host.lang.en.names import ways_to_say
from host.lang.en.nicknames import goes_by, short_for
from host.lang.en.phones import encode, unstressed
from host.lang.en.phrasing import AND, PHRASES
from host.lang.en.sounds import pronounce
from host.lang.en.templates import Slots, sentences, wordings
from host.lang.en.text import normalise
from host.understand.reading import Intent

MOST_RULES = 8  # Jack rules that can be called by number
MOST_SHORT_FORMS = 2  # of a name, that the ear listens for
MOST_FILLERS = 4  # at each end of a typed line
_FILLERS = (*PHRASES["leads"], *PHRASES["tails"], *PHRASES["typed_fillers"]["any"])
_COMMAND_LEADS = (*_FILLERS, *PHRASES["typed_fillers"]["before_a_command"])
_COMMAND_TAILS = (*_FILLERS, *PHRASES["typed_fillers"]["after_a_command"])
_MERE_REPLIES = PHRASES["typed_fillers"]["not_around"]
_SPOKEN = {key: command.say for key, command in COMMANDS.items() if command.say}
Nicknames = tuple[tuple[str, str], ...]


class Meaning(NamedTuple):
    intent: Intent
    share: float  # of all that is said for this command


def usually(key: str, *values: str) -> str:
    """A command's first wording, with these in its slots."""
    left = iter(values)
    wording = wordings(COMMANDS[key].wordings[0])[0].replace(ANYTHING, "...")
    return re.sub(r"\{.+?\}", lambda slot: next(left, slot[0][1:-1]), re.sub(r"\bi\b", "I", wording))


class Phrasebook:
    def __init__(
        self, players: tuple[Player, ...], draw_word: str, unheard: frozenset[str], nicknames: Nicknames
    ) -> None:
        # Those whose names the engine lacks, or cannot tell apart, also go by their seats.
        twins = {
            each.name
            for a, b in combinations(players, 2)
            if set(pronounce(normalise(a.name))) & set(pronounce(normalise(b.name)))
            for each in (a, b)
        }
        self.by_number = {each.name: n for n, each in enumerate(players, 1) if each.name in twins | unheard}
        self.draw_word = draw_word
        self.own_words = own_words() | {normalise(draw_word): "draw"}
        self._slots = _slots(players, draw_word, self.by_number, nicknames)
        self.names = {way: name for name, ways in self._slots["player"].items() for way in ways}
        self.spoken = _meanings(_SPOKEN, self._slots)
        self.repertoire = tuple(self.spoken)
        self.replies = [
            text for text, ways in self.spoken.items() if " " not in text and ways[0].intent.command in ("yes", "no")
        ]
        accents = [(word, unstressed(encode(way))) for word, ways in PHRASES["sounds"].items() for way in ways]
        names = {normalise(each.name): each.sound for each in players}
        self.sounds = (*accents, *((name, way) for name in names for way in _said(name, names[name], tuple(names))))

    @lru_cache(maxsize=32)  # noqa: B019  (there is one phrasebook for each seating, so few are held)
    def phrases(self, allowed: frozenset[str]) -> tuple[str, ...]:
        return tuple(text for text, ways in self.spoken.items() if any(way.intent.command in allowed for way in ways))

    def read(self, text: str, allowed: Container[str]) -> list[Intent]:
        """What typed text may mean, among these commands. Talk that merely contains a command means none."""
        plain = normalise(text)
        for said in _trimmings(plain, _FILLERS, _FILLERS):
            if known := [intent for intent in self.meanings(said) if intent.command in allowed]:
                return known
        for said in _trimmings(plain, _COMMAND_LEADS, _COMMAND_TAILS):
            if known := [
                each for each in self.meanings(said) if each.command in allowed and each.command not in _MERE_REPLIES
            ]:
                return known
        for said in reversed(list(_trimmings(plain, _FILLERS, ()))):
            for before, after, intent in self._open_ended:
                fits = intent.command in allowed and said.startswith(before) and said.endswith(after)
                if fits and (free := said[len(before) : len(said) - len(after)].strip()):
                    return [Intent(intent.command, (*intent.values, as_typed(free, text)))]
        return []

    def meanings(self, said: str) -> list[Intent]:
        """Of exactly these normalised words, whether or not they could be meant now."""
        return [way.intent for way in (*self.spoken.get(said, ()), *self._typed.get(said, ()))]

    def slot_values(self, slot: str, text: str) -> tuple[str, ...]:
        """What a typed list such as "Ann, Ben and Cy" names, or nothing if it holds anything else."""
        ways = {way: value for value, wordings in self._slots[slot].items() for way in wordings}
        parts = [said for part in AND.split(text) if (said := normalise(part))]
        return tuple(ways[part] for part in parts) if ways.keys() >= set(parts) else ()

    @cached_property
    def _typed(self) -> dict[str, list[Meaning]]:
        typed = _typed_anywhere() | _meanings(_typed_templates(personal=True), self._slots)
        known = self.spoken | typed
        return {text.replace("'", ""): ways for text, ways in known.items() if "'" in text} | typed

    @cached_property
    def _open_ended(self) -> list[tuple[str, str, Intent]]:
        """The words before and after each *. Those that leave least to it come first."""
        known = self._typed | self.spoken
        texts = sorted((text for text in known if ANYTHING in text), key=len, reverse=True)
        return [(*text.partition(ANYTHING)[::2], known[text][0].intent) for text in texts]


@lru_cache(maxsize=2)
def phrasebook(
    players: tuple[Player, ...], draw_word: str, unheard: frozenset[str], nicknames: Nicknames = ()
) -> Phrasebook:
    return Phrasebook(players, draw_word, unheard, nicknames)


@cache
def own_words() -> dict[str, str]:
    """The usual word for each command that has just one."""
    return {word: key for key in _SPOKEN if " " not in (word := usually(key))}


def as_typed(part: str, text: str) -> str:
    """The words of `text` that normalise to `part`, with their capitals and accents."""
    words = text.split()
    lengths = [len(normalise(word).split()) for word in words]
    plain = normalise(text).split()
    wanted = part.split()
    at = 0
    for start, length in enumerate(lengths):
        if length and plain[at : at + len(wanted)] == wanted:
            end, taken = start, 0
            while end < len(words) and taken < len(wanted):
                taken, end = taken + lengths[end], end + 1
            if taken == len(wanted):
                return " ".join(words[start:end]).strip(' .,!?;:"\u2026')
        at += length
    return part


def typed_answer(answer: str, text: str) -> str:
    """As `as_typed`, with the article and the signs that belong to a name: The Who, Wham!"""
    whole = " ".join(text.split())
    if normalise(whole) in (answer, f"the {answer}"):
        return whole
    with_article = as_typed(f"the {answer}", text)
    return as_typed(answer, text) if with_article.islower() else with_article


def _said(name: str, sound: bytes, names: tuple[str, ...]) -> list[bytes]:
    """As it was given, as it is written, and in its commonest short forms that are nobody else's."""
    short = [form for form in short_for(name)[:MOST_SHORT_FORMS] if goes_by(form, names, True) and form not in names]
    return [way for way in (sound, *ways_to_say(name), *(pronounce(form)[0] for form in short)) if way]


def _trimmings(text: str, leads: tuple[str, ...], tails: tuple[str, ...]) -> Iterator[str]:
    """The text, and then the text with more and more fillers taken off."""
    for _ in range(MOST_FILLERS + 1):
        kept = text
        for _ in range(MOST_FILLERS + 1):
            yield kept
            if not (tail := next((f" {each}" for each in tails if kept.endswith(f" {each}")), "")):
                break
            kept = kept.removesuffix(tail)
        if not (lead := max((f"{each} " for each in leads if text.startswith(f"{each} ")), key=len, default="")):
            return
        text = text.removeprefix(lead)


def _typed_templates(personal: bool) -> dict[str, list[str]]:
    """Those that depend on the table's names and its word for "draw", or those that do not."""
    return {
        key: [template for template in command.typed if bool(re.search("{player|{draw", template)) == personal]
        for key, command in COMMANDS.items()
    }


@cache
def _typed_anywhere() -> dict[str, list[Meaning]]:
    """Most typed wordings, listed once and not for each change of seats."""
    return _meanings(_typed_templates(personal=False), _slots((), "draw", {}))


def _meanings(intents: Mapping[str, Sequence[str]], slots: Slots) -> dict[str, list[Meaning]]:
    found = defaultdict(list)
    for name, templates in intents.items():
        weights = [1 / n**2 for n in range(1, len(templates) + 1)]
        for template, weight in zip(templates, weights, strict=True):
            for text, values, share in sentences(template, slots):
                found[text].append(
                    Meaning(Intent(name, values if name != "draw" else ()), share * weight / sum(weights))
                )
    return dict(found)


def _slots(players: tuple[Player, ...], draw_word: str, by_number: dict[str, int], nicknames: Nicknames = ()) -> Slots:
    names = {each.name: [normalise(each.name)] for each in players}
    first_names = [ways[0].split()[0] for ways in names.values()]
    for name, ways in names.items():
        if " " in ways[0] and first_names.count(first := ways[0].split()[0]) == 1:
            ways.append(first)
        if name in by_number:
            ways.append(normalise(f"player {by_number[name]}"))
    for nickname, name in nicknames:
        names[name].append(normalise(nickname))
    suited = {rank + suit: [card_name(rank + suit).lower()] for rank in RANKS for suit in SUITS}
    ranks = {rank: [word] for rank, word in RANKS.items()}
    return {
        **PHRASES["slots"],
        "draw": {"draw": list(dict.fromkeys([normalise(draw_word), "draw"]))},
        "player": names,
        "player's": {name: [normalise(possessive(name)), *map(possessive, ways[1:])] for name, ways in names.items()},
        "rank": ranks,
        "ranks": {rank: [plural(word)] for rank, word in RANKS.items()},
        "card": ranks | suited,
        "letter": {rank: [normalise(rank)] for rank in RANKS},
        "code": {card: [normalise(card), normalise(f"{card[:-1]} {card[-1]}")] for card in suited},
        "suited": {card: [*ways, ways[0].replace(" of", ""), ways[0][:-1]] for card, ways in suited.items()},
        "number": {str(n): [normalise(str(n))] for n in range(1, MOST_RULES + 1)},
        "rule": {rule: [normalise(rule), *PHRASES["slots"]["rule"].get(rule, [])] for rule in RULES},
        "option": {str(n): option["say"] for n, option in enumerate(PHRASES["options"])},
    }
