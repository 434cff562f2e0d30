"""Taking a player's name from text, and telling when two sound alike."""

from host.game import moves
from host.game.moves import Move, Player
from host.game.state import State
from host.lang.en.names import sound_alike, spelled, spoken_names
from host.lang.en.phrasing import AND, NAME_LEAD, NOT_NAMES
from host.lang.en.script import piece
from host.lang.en.sounds import pronounce, respell
from host.lang.en.text import normalise
from host.understand.phrasebook import as_typed
from host.understand.situation import Situation

LONGEST_NAME = 3  # words


def typed(text: str, now: Situation) -> Move | None:
    """One name, a spelling, or a whole table's names with commas between."""
    state, tries = now.state, now.tries
    if letters := spelled(text):
        return join(as_it_sounded(letters, tries.sound), state)
    names = [name for part in AND.split(text) if (name := name_in(part))]
    if len(names) > 1 and not state.started:
        return moves.Seat((*state.players, *map(Player, names)))
    return join(Player(names[0]), state) if names else None


def newcomers(text: str, after: str | None = None) -> Move | None:
    """One, or several who sit down side by side."""
    names = [name for part in AND.split(text) if (name := name_in(part))]
    if len(names) < 2:
        return moves.Join(Player(names[0]), after) if names else None
    seats = (after, *(names[:-1] if after else [None] * (len(names) - 1)))
    return moves.Several(tuple(moves.Join(Player(name), seat) for name, seat in zip(names, seats, strict=True)))


def name_in(text: str) -> str:
    said = NAME_LEAD.sub("", normalise(text))
    if not said or len(said.split()) > LONGEST_NAME or NOT_NAMES.search(said):
        return ""
    name = as_typed(said, text)
    return spoken_names().get(name, name.title()) if name.islower() else name


def join(player: Player, state: State, after: str | None = None) -> moves.Join:
    return moves.Join(player, after or (state.invited.after if state.invited else None))


def alike(player: Player, others: tuple[Player, ...]) -> str:
    """The words for which of them the name sounds like, or "" if it is like none."""
    for other in others:
        same_name = normalise(other.name) == normalise(player.name)
        if not same_name and any(sound_alike(a, b) for a in _sounds(player) for b in _sounds(other)):
            return piece("sounds-like", player=player.name, other=other.name)
    return ""


def as_it_sounded(name: str, sound: bytes, listed: bool = False) -> Player:
    """Keeps the sound, unless it is too far from the name's own to be the name alone ("I'm Ann")."""
    own = pronounce(normalise(name))
    close = any(sound_alike(sound, way) for way in own)
    if len(sound) < 2 or sound in own[:1] or (listed and not close):
        return Player(name)
    return Player(name, sound, "" if close or normalise(name) in spoken_names() else respell(sound))


def _sounds(player: Player) -> tuple[bytes, ...]:
    return (player.sound,) if player.spoken else pronounce(normalise(player.name))
