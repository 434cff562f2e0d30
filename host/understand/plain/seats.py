"""What a sentence says of who is at the table, and where they sit."""

from host.game import moves
from host.lang.en.names import spoken_names
from host.lang.en.nicknames import goes_by
from host.lang.en.phrasing import PLACE
from host.lang.en.text import normalise
from host.understand import naming
from host.understand.commands import allowed, command
from host.understand.plain.meaning import AMBIGUOUS, UNLIKELY, Meaning, of_a_player
from host.understand.plain.sentence import Sentence
from host.understand.reading import Readings, each_with, taken
from host.understand.situation import Situation


def _of_several(key: str, in_person: str) -> Meaning:
    """One player or several, of whom the speaker may be one."""

    def meaning(sentence: Sentence, core: slice, now: Situation) -> Readings:
        names = sentence.together()
        if sentence.with_the_speaker:
            return command(in_person, now, *names)
        return command(key, now, *names) if names == sentence.meant() != () else of_a_player(key)(sentence, core, now)

    return meaning


def _of_the_speaker(key: str) -> Meaning:
    return lambda sentence, core, now: command(key, now, *sentence.together() * sentence.with_the_speaker)


def _back(sentence: Sentence, core: slice, now: Situation) -> Readings:
    if sentence.with_the_speaker:
        return command("i-am-back", now, *sentence.together())
    away = [name for name in sentence.players if name not in now.state.present]
    return command("back", now, *([name for name in sentence.together() if name in away] or away[:1])) if away else []


def _name_in(sentence: Sentence, core: slice) -> tuple[str, str]:
    """The core as a name, and how like a name it is."""
    given = sentence.as_given(core).replace("\u2019", "'").rstrip(".!?").removesuffix("'s")
    short = normalise(given) not in spoken_names() and normalise(given).removesuffix("s") in spoken_names()
    name = naming.name_in(given[:-1] if short and core.stop < len(sentence.parts) else given)  # "scotts playing"
    if name and normalise(name).split()[0] in spoken_names():
        return name, ""
    return name, "" if given.istitle() and core.start else AMBIGUOUS if given.istitle() else UNLIKELY


def _join(sentence: Sentence, core: slice, now: Situation) -> Readings:
    place, after = _place(sentence, now)
    core = slice(core.start, min(core.stop, place))
    if core.start >= core.stop:
        return []
    inside = [part.player for part in sentence.parts[core] if part.player]
    if inside and inside[0] not in now.state.present:
        return command("back", now, inside[0])
    name, likeness = _name_in(sentence, core)
    if not name or inside or name in now.state.names or "join" not in allowed(now):
        return []
    return taken(naming.newcomers(name, after), likeness)


def _place(sentence: Sentence, now: Situation) -> tuple[int, str | None]:
    """Where in the sentence a seat is named, and the player whom that seat comes after."""
    seats = now.state.names
    for n, part in enumerate(sentence.parts):
        if part.player and (found := PLACE.search(sentence.said(slice(0, n)))):
            previous = seats[seats.index(part.player) - 1]
            other = next((each.player for each in sentence.parts[n + 1 :] if each.player), "")
            before = found[0] == "before" or (found[0] == "between" and other == previous)
            return n - len(found[0].split()), previous if before else part.player
    return len(sentence.parts), None


def _sit(sentence: Sentence, core: slice, now: Situation) -> Readings:
    place, after = _place(sentence, now)
    mover = next((part.player for part in sentence.parts[:place] if part.player), _newcomer(now))
    if not after:
        return []
    return command("sit", now, mover, after) if mover else command("i-sit", now, after)


def _swap(sentence: Sentence, core: slice, now: Situation) -> Readings:
    names = sentence.meant()
    return command({1: "i-swap", 2: "swap"}.get(len(names), ""), now, *names)


def _i_first(sentence: Sentence, core: slice, now: Situation) -> Readings:
    return command("first", now, name) if (name := _newcomer(now)) else command("i-first", now)


def _newcomer(now: Situation) -> str:
    """Whoever has just given their name is taken to be still speaking."""
    return now.last.player.name if isinstance(now.last, moves.Join) else ""


def _nickname(sentence: Sentence, core: slice, now: Situation) -> Readings:
    name, likeness = _name_in(sentence, core)
    named = [part.player for part in (*sentence.parts[: core.start], *sentence.parts[core.stop :]) if part.player]
    player = next(iter(named), "") or goes_by(normalise(name), now.state.names, marked=True)
    if not name:
        return []
    return each_with(command("nickname", now, player, name) if player else command("call-me", now, name), likeness)


MEANINGS: dict[str, Meaning] = {
    "leave": _of_several("leave", "i-leave"),
    "away": _of_several("away", "i-am-away"),
    "water": _of_several("water", "i-am-on-water"),
    "back": _back,
    "i-leave": _of_the_speaker("i-leave"),
    "i-away": _of_the_speaker("i-am-away"),
    "i-water": _of_the_speaker("i-am-on-water"),
    "i-back": _of_the_speaker("i-am-back"),
    "join": _join,
    "nickname": _nickname,
    "first": of_a_player("first"),
    "i-first": _i_first,
    "swap": _swap,
    "sit": _sit,
}
