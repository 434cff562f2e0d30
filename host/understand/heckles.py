"""What becomes of a word that one player owes, when it may have come in another's voice."""

from host.game import moves
from host.game.moves import Move, Question
from host.game.state import Phase
from host.tuning import Heckles
from host.understand.commands import Act
from host.understand.referee import Referee
from host.understand.situation import Situation
from host.understand.transcript import in_words


def owed_move(act: Act, now: Situation) -> Move | None:
    """The move that this act makes or asks about, if it is for the player who is up to make."""
    if not now.state.task or now.state.table_referees or now.owed is Phase.NAME:
        return None
    match act:
        case moves.Answer() | moves.Open() | moves.Choose() | moves.MakeRule() | moves.Lose("pass"):
            return act
        case moves.Ask(kind=Question.SAID, yes=command, no=moves.Answer()):  # anyone may say "pause"
            return owed_move(command, now)
        case moves.Ask(yes=yes, no=no):  # its default is the fair reading
            return owed_move(yes if act.default else no, now) or owed_move(no if act.default else yes, now)
    return None


def words_of(move: Move) -> set[str]:
    """What may have been said. Two tries at one word have some in common."""
    match move:
        case moves.Answer(text=text, heard=heard) | moves.Open(topic=text, heard=heard):
            return {text, *(word for word, chance in heard if chance > Heckles.SAME_WORD)}
        case moves.MakeRule(text=text):
            return set(text.lower().split())
    return {repr(move)}


def vetted(act: Act, move: Move, odds: float, now: Situation) -> Act:
    """`odds` are those of the voice alone, for the player who is up. None is a heckle."""
    fair = act if isinstance(act, moves.Answer) and not act.foul else None
    if fair and Referee(now).accepts(fair.text):
        return act
    if odds < Heckles.IGNORED:
        return None
    if odds > (Heckles.TAKEN if fair else Heckles.PENALISED) or isinstance(act, moves.Open | moves.MakeRule):
        return act  # an opening and a rule are read back
    return _checked(act, move)


def _checked(act: Act, move: Move) -> Act:
    match act:
        case moves.Choose() | moves.Lose():
            return moves.Ask(Question.SAID, in_words(act, ""), yes=act)
        case moves.Answer() | moves.Ask(kind=Question.REPEAT | Question.RHYMES) if isinstance(move, moves.Answer):
            return moves.Ask(Question.ANSWERED, yes=act, default=not (isinstance(act, moves.Answer) and act.foul))
    return act
