"""A command's word that also rhymes, as "pause" does with "jaws". Only whoever said it knows which it was."""

from host.game import moves
from host.game.moves import Question
from host.game.play import Refusal
from host.game.step import step
from host.lang.en.rhyme import homophones
from host.understand.commands import Act, Intent, act_on
from host.understand.situation import Situation


def asked_which(act: Act, now: Situation) -> Act:
    """A question in place of such an answer, if the command is one that a table must always be able to give."""
    task, answer = now.state.task, _fair_reading(act)
    if not (answer and task and task.rhyming):
        return act
    for word, command in now.phrasebook.own_words.items():
        if command.value.keeps_word != "always" or command not in now.allowed or not _is(answer, word):
            continue
        move = act_on(Intent(command), now)
        if not isinstance(move, moves.Move) or not _possible(move, now):
            continue
        if answer.foul:
            return move
        # A table that does not reply may have walked away, and a pause costs nobody anything.
        return moves.Ask(Question.SAID, word, yes=move, no=answer, default=move == moves.Pause())
    return act


def _fair_reading(act: Act) -> moves.Answer | None:
    if isinstance(act, moves.Ask):
        return _fair_reading(act.no if act.kind is Question.REPEAT else act.yes)
    return act if isinstance(act, moves.Answer) else None


def _is(answer: moves.Answer, word: str) -> bool:
    """Typed, "paws" is not "pause"."""
    return homophones(answer.text, word) if answer.heard else answer.text == word


def _possible(move: moves.Move, now: Situation) -> bool:
    try:
        step(now.state, move)
    except Refusal:
        return move == moves.Undo()  # a state alone has no past
    return True
