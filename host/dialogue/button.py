"""What the table's one button means, as the game stands. It alone can get through a whole game."""

from host.game import moves
from host.game.moves import Question
from host.game.state import Phase, State
from host.understand import questions
from host.understand.reading import Act, Intent
from host.understand.transcript import in_words


def meaning(state: State, long: bool) -> Act:
    if long:
        nothing_to_pause = state.paused or state.over or not state.started or state.asks(Question.RESUME)
        return Intent("switch-off") if nothing_to_pause else moves.Pause()
    if state.paused:
        return moves.Resume()
    if state.question:
        return moves.Reply(True)
    if state.over:
        return questions.first(moves.NewGame(), state)
    if state.task and not state.table_referees and state.phase is not Phase.NAME:
        # It may be too loud to say what is owed, and a draw would only be refused.
        return questions.ask(Question.SAID, in_words(moves.Skip(), ""), moves.Skip())
    return moves.Draw()
