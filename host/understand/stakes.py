"""What is at stake in an act, and when two acts come to the same."""

from collections.abc import Hashable
from enum import StrEnum, auto

from host.game import moves
from host.game.moves import PENALTIES, Question
from host.game.play import Refusal
from host.game.state import Phase
from host.game.step import step
from host.lang.en.rhyme import rime
from host.lang.en.sounds import pronounce
from host.lang.en.text import normalise
from host.understand.reading import CORRECTIONS, Act, Intent
from host.understand.situation import Situation

SURE = 0.9  # the least chance for a drink, whatever the costs say, and for "I" to be taken for a player


class Stake(StrEnum):
    """The rows of the table of costs."""

    REQUEST = auto()  # it changes nothing, only puts a question, or is a harmless yes or no
    ANSWER = auto()  # a fair one
    MOVE = auto()
    OPENING = auto()  # what is heard to open a round, a name or the end of a pause, which all that follows rests on
    DRINK = auto()  # or what is as hard to put right, such as the end of the game


def ends_the_game(act: Act) -> bool:
    return isinstance(act, moves.End | moves.NewGame)


def costly(act: Act) -> bool:
    if isinstance(act, moves.Several):
        return any(map(costly, act.moves))
    return isinstance(act, PENALTIES) or ends_the_game(act) or (isinstance(act, moves.Answer) and bool(act.foul))


def stake_in(act: Act, now: Situation) -> Stake:
    if isinstance(act, moves.Reply) and (question := now.state.question):
        final = act.yes and question.kind is Question.SWITCH_OFF
        return Stake.DRINK if final or costly(question.yes if act.yes else question.no) else Stake.REQUEST
    if isinstance(act, Intent) and act.command in CORRECTIONS:
        return Stake.MOVE
    only_asks = ends_the_game(act) or isinstance(act, moves.Challenge) or act == moves.Objection(disputed=True)
    if not isinstance(act, moves.Move) or only_asks or refused(act, now):
        return Stake.REQUEST
    if costly(act):
        return Stake.DRINK
    if isinstance(act, moves.Join | moves.Resume) or (isinstance(act, moves.Open) and act.heard):
        return Stake.OPENING
    return Stake.ANSWER if isinstance(act, moves.Answer) else Stake.MOVE


def refused(act: Act, now: Situation) -> bool:
    """Whether the game would only say why not. A state alone has no past, so it cannot tell for an undo."""
    if not isinstance(act, moves.Move) or isinstance(act, moves.Undo) or not now.state.started:
        return False
    try:
        step(now.state, act)
    except Refusal:
        return True
    return False


def upshot(act: Act, now: Situation) -> Hashable:
    """Equal for two acts after which the game goes on the same. A rule or a category is read back anyway."""
    match act:
        case None:
            return None
        case moves.Answer(foul=foul):
            return foul or "fair"
        case moves.Open(topic=topic):
            return "open", now.owed is Phase.WORD and rime(topic)
        case moves.MakeRule():
            return "rule"
        case moves.Join(player, after):
            return "join", pronounce(normalise(player.name))[:1], after
        case moves.Report(what, players) if what != "toilet" and not refused(act, now):
            return "drinks", players
        case Intent("correct" | "amend"):
            return "correct"
    return repr(act)
