"""Taking a player's name: by ear, then by spelling, and settling two that sound alike."""

import re

from host.game import moves
from host.game.moves import Move, Player
from host.game.state import MAX_NAME, MAX_PLAYERS, State
from host.talk.english import best, normalised
from host.talk.expecting import name_shares, spoken_names
from host.talk.phrasebook import PHRASES, as_typed
from host.talk.situation import Act, Remark
from host.talk.spelling import hear_spelling
from host.talk.tries import Tries
from host.words.crude import is_crude
from host.words.evidence import Evidence, Heard
from host.words.names import sound_alike, spelled
from host.words.sounds import pronounce, respell
from host.words.text import normalise

SURE_NAME = 0.9  # it is read back in any case, and "no" corrects it
UNLISTED_NAME = 0.01  # the weight of any other sound against the listed names. Higher offers more made-up spellings
GUESSES = 2  # before the host asks for a spelling
LONGEST_NAME = 3  # words
NOT_NAMES = re.compile(
    r"\b(?:he|she|it|they|we|you|i|who|what|if|when|(?:no|any|some|every) ?(?:one|body)|yes|no|um|uh)\b"
)
_NAME_LEAD = re.compile(rf"^(?:(?:{'|'.join([*PHRASES['name_leads'], *PHRASES['leads'], 'i am', 'im'])}) )+")


def typed(text: str, state: State, tries: Tries) -> Act:
    """One name, a spelling, or a whole table's names with commas between."""
    if letters := spelled(text):
        return join(_as_it_sounded(letters, tries.sound), state)
    names = [name for part in re.split(r"[,;]|\band\b", text) if (name := name_in(part))]
    if len(names) > 1 and not state.started:
        return _seat((*state.players, *map(Player, names)), len(state.players))
    return join(Player(names[0]), state) if names else None


def name_in(text: str) -> str:
    said = _NAME_LEAD.sub("", normalise(text))
    if not said or len(said.split()) > LONGEST_NAME or NOT_NAMES.search(said):
        return ""
    name = as_typed(said, text)
    return spoken_names().get(name, name.title()) if name.islower() else name


def join(player: Player, state: State, after: str | None = None) -> Move:
    move = moves.Join(player, after or (state.invited.after if state.invited else None))
    alike = _alike(player, state.players)
    return moves.Ask("alike", alike, yes=move, default=True) if alike else move


def _seat(players: tuple[Player, ...], seated: int) -> Move:
    """On a "no", those before the name in doubt are seated, so that a nickname takes its place."""
    for n, player in enumerate(players[:MAX_PLAYERS]):
        if n >= seated and (alike := _alike(player, players[:n])):
            return moves.Ask("alike", alike, yes=moves.Seat(players), no=moves.Seat(players[:n]), default=True)
    return moves.Seat(players)


def _alike(player: Player, others: tuple[Player, ...]) -> str:
    for other in others:
        same_name = normalise(other.name) == normalise(player.name)
        if not same_name and any(sound_alike(a, b) for a in _sounds(player) for b in _sounds(other)):
            return f"{player.name} sounds like {other.name}"
    return ""


def name_weights(evidence: Evidence) -> dict[str, float]:
    """Common names weigh more. The key "" is a name that no list holds."""
    ranks = name_shares()
    listed = {name: fit * ranks[name] for name, fit in evidence.words.items() if name in ranks}
    return listed | {"": UNLISTED_NAME * evidence.talk}


def by_ear(heard: Heard, evidence: Evidence, state: State, tries: Tries) -> Act:
    if len(tries.rejected) >= GUESSES:
        name = hear_spelling(heard, tries)
        if not name or name in tries.rejected:
            return Remark("spell-it")
        return moves.Ask("said", name, yes=join(_as_it_sounded(name, tries.sound), state))
    tries.sound = evidence.sound
    tries.add(name_weights(evidence))
    player, sure = guess(evidence, tries.rejected)
    if player is None:
        return Remark("name-again")
    return join(player, state) if sure else moves.Ask("said", player.name, yes=join(player, state))


def guess(evidence: Evidence, rejected: set[str]) -> tuple[Player | None, bool]:
    """The likeliest name that the table has not turned down, and whether it is sure."""
    refused = {sound for name in rejected for sound in pronounce(normalise(name))}
    weights = name_weights(evidence)
    chances = normalised({name: weights[name] for name in weights if refused.isdisjoint(pronounce(name))})
    if chances and (name := best(chances)):
        alike = sum(chance for other, chance in chances.items() if other and pronounce(other)[0] in pronounce(name))
        return _as_it_sounded(spoken_names()[name], evidence.sound, listed=True), alike > SURE_NAME
    spelling = respell(evidence.sound).replace("-", "").title() if len(evidence.sound) > 1 else ""
    if not spelling or spelling in rejected or is_crude(spelling) or len(spelling) > MAX_NAME:
        return None, False
    return Player(spelling, evidence.sound, respell(evidence.sound)), False


def _as_it_sounded(name: str, sound: bytes, listed: bool = False) -> Player:
    """Keeps the sound, unless it is too far from the name's own to be the name alone ("I'm Ann")."""
    own = pronounce(normalise(name))
    close = any(sound_alike(sound, way) for way in own)
    if len(sound) < 2 or sound in own or (listed and not close):
        return Player(name)
    return Player(name, sound, "" if close or normalise(name) in spoken_names() else respell(sound))


def _sounds(player: Player) -> tuple[bytes, ...]:
    return (player.sound,) if player.spoken else pronounce(normalise(player.name))
