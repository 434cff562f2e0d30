"""Putting a ruling right: "objection" and "that was Cy"."""

from msgspec.structs import replace

from host.game import moves
from host.game.moves import Question
from host.game.play import Play, Refusal
from host.game.state import Ruling


def objection(play: Play, move: moves.Objection) -> None:
    state, ruling = play.state, play.state.ruling
    if ruling is None:
        raise Refusal("no-ruling")
    if not ruling.count:
        play.set(house_rules=state.house_rules[:-1])
        play.tell("rule-struck")
    elif (move.disputed or ruling.player in state.overturned) and not move.agreed:
        play.set(question=moves.Ask(Question.OVERTURN, ruling.player, yes=moves.Objection(agreed=True), default=True))
        return
    else:
        _take_back(play, ruling)
        play.set(overturned=(*state.overturned, ruling.player))
    if ruling.reopens:
        play.set(tasks=(ruling.reopens, *state.tasks), over=False)
    if ruling.report:
        play.set(reports=(ruling.report, *state.reports))
    play.set(ruling=None)


def reassign(play: Play, move: moves.Reassign) -> None:
    name, ruling, task = play.present(move.player), play.state.ruling, play.state.task
    if ruling and ruling.count:
        if name == ruling.player:
            raise Refusal("already-theirs", player=name)
        play.count(ruling.drinkers, -ruling.count)
        play.tell("drink-reassigned", player=name, other=ruling.player)
        play.rule_against(name, ruling.count, ruling.reopens, ruling.report)
    elif task and task.answers:
        last = task.answers[-1]
        if name == last.player:
            raise Refusal("already-theirs", player=name)
        was_up, player = last.in_turn_of or last.player, play.state.after(name)
        if move.turn_back and name != was_up:
            player = was_up if was_up in play.state.present else task.player
        answers = (*task.answers[:-1], replace(last, player=name, in_turn_of=was_up))
        play.update_task(replace(task, answers=answers, player=player))
        play.tell("answer-reassigned", player=name)
    else:
        raise Refusal("nothing-to-reassign")


def _take_back(play: Play, ruling: Ruling) -> None:
    play.count(ruling.drinkers, -ruling.count)
    play.set(confessed=tuple(name for name in play.state.confessed if name != ruling.player))
    play.tell("overturned", player=ruling.player)
