"""Taking a player's name: by ear, then by spelling, and settling two that sound alike."""

from host.evidence import Evidence, Heard
from host.game import moves
from host.game.moves import Move, Player, Question
from host.game.state import MAX_NAME, MAX_PLAYERS, State
from host.lang.en.crude import is_crude
from host.lang.en.names import sound_alike, spelled, spoken_names
from host.lang.en.phrasing import AND, NAME_LEAD, NOT_NAMES
from host.lang.en.script import piece
from host.lang.en.sounds import pronounce, respell
from host.lang.en.text import normalise
from host.tuning import Names
from host.understand.acts import Remark
from host.understand.commands import Act
from host.understand.odds import best, name_shares, normalised
from host.understand.phrasebook import as_typed
from host.understand.situation import Situation
from host.understand.speech.spelling import hear_spelling

LONGEST_NAME = 3  # words


def typed(text: str, now: Situation) -> Act:
    """One name, a spelling, or a whole table's names with commas between."""
    state, tries = now.state, now.tries
    if letters := spelled(text):
        return join(_as_it_sounded(letters, tries.sound), state)
    names = [name for part in AND.split(text) if (name := name_in(part))]
    if len(names) > 1 and not state.started:
        return _seat((*state.players, *map(Player, names)), len(state.players))
    return join(Player(names[0]), state) if names else None


def name_in(text: str) -> str:
    said = NAME_LEAD.sub("", normalise(text))
    if not said or len(said.split()) > LONGEST_NAME or NOT_NAMES.search(said):
        return ""
    name = as_typed(said, text)
    return spoken_names().get(name, name.title()) if name.islower() else name


def join(player: Player, state: State, after: str | None = None) -> Move:
    move = moves.Join(player, after or (state.invited.after if state.invited else None))
    alike = _alike(player, state.players)
    return moves.Ask(Question.ALIKE, alike, yes=move, default=True) if alike else move


def _seat(players: tuple[Player, ...], seated: int) -> Move:
    """On a "no", those before the name in doubt are seated, so that a nickname takes its place."""
    for n, player in enumerate(players[:MAX_PLAYERS]):
        if n >= seated and (alike := _alike(player, players[:n])):
            return moves.Ask(Question.ALIKE, alike, yes=moves.Seat(players), no=moves.Seat(players[:n]), default=True)
    return moves.Seat(players)


def _alike(player: Player, others: tuple[Player, ...]) -> str:
    for other in others:
        same_name = normalise(other.name) == normalise(player.name)
        if not same_name and any(sound_alike(a, b) for a in _sounds(player) for b in _sounds(other)):
            return piece("sounds-like", player=player.name, other=other.name)
    return ""


def name_weights(evidence: Evidence) -> dict[str, float]:
    """Common names weigh more. The key "" is a name that no list holds."""
    ranks = name_shares()
    listed = {name: fit * ranks[name] for name, fit in evidence.words.items() if name in ranks}
    return listed | {"": Names.UNLISTED_NAME * evidence.talk}


def by_ear(heard: Heard, evidence: Evidence, now: Situation) -> Act:
    state, tries = now.state, now.tries
    if len(tries.rejected) >= Names.GUESSES:
        name = hear_spelling(heard, tries)
        if not name or name in tries.rejected:
            return Remark("spell-it")
        return moves.Ask(Question.SAID, name, yes=join(_as_it_sounded(name, tries.sound), state))
    tries.sound = evidence.sound
    tries.add(name_weights(evidence))
    player, sure = guess(evidence, tries.rejected)
    if player is None:
        return Remark("name-again")
    return join(player, state) if sure else moves.Ask(Question.SAID, player.name, yes=join(player, state))


def guess(evidence: Evidence, rejected: set[str]) -> tuple[Player | None, bool]:
    """The likeliest name that the table has not turned down, and whether it is sure."""
    refused = {sound for name in rejected for sound in pronounce(normalise(name))}
    weights = name_weights(evidence)
    chances = normalised({name: weights[name] for name in weights if refused.isdisjoint(pronounce(name))})
    if chances and (name := best(chances)):
        alike = sum(chance for other, chance in chances.items() if other and pronounce(other)[0] in pronounce(name))
        return _as_it_sounded(spoken_names()[name], evidence.sound, listed=True), alike > Names.SURE_NAME
    spelling = respell(evidence.sound).replace("-", "").title() if len(evidence.sound) > 1 else ""
    if not spelling or spelling in rejected or is_crude(spelling) or len(spelling) > MAX_NAME:
        return None, False
    return Player(spelling, evidence.sound, respell(evidence.sound)), False


def _as_it_sounded(name: str, sound: bytes, listed: bool = False) -> Player:
    """Keeps the sound, unless it is too far from the name's own to be the name alone ("I'm Ann")."""
    own = pronounce(normalise(name))
    close = any(sound_alike(sound, way) for way in own)
    if len(sound) < 2 or sound in own[:1] or (listed and not close):
        return Player(name)
    return Player(name, sound, "" if close or normalise(name) in spoken_names() else respell(sound))


def _sounds(player: Player) -> tuple[bytes, ...]:
    return (player.sound,) if player.spoken else pronounce(normalise(player.name))
