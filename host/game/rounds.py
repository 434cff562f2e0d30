"""Rhyme and Categories. The ruling on each answer arrives with the move."""

from msgspec.structs import replace

from host.game import moves
from host.game.moves import Question
from host.game.play import Fact, Play, Refusal
from host.game.state import Phase, Said, Task


def open_round(play: Play, move: moves.Open) -> None:
    task = play.owed(Phase.WORD, Phase.CATEGORY, refusal="no-round")
    opening = Said(task.player, move.topic, move.heard, unsure=move.unsure)
    play.update_task(replace(task, expects=Phase.ANSWER, player=play.state.after(task.player), opening=opening))
    play.tell(f"{task.rule}-opened", text=move.topic, player=task.player)


def answer(play: Play, move: moves.Answer) -> None:
    task = play.owed(Phase.ANSWER, refusal="no-round")
    assert task.opening
    opening = replace(task.opening, text=move.topic) if move.topic else task.opening
    said = Said(task.player, move.text, move.heard, typed=move.typed)
    answers = (*task.answers, said)
    moved_on = replace(task, player=play.state.after(task.player), opening=opening, answers=answers)
    text = said.quoted if move.sure or not move.heard or move.foul == "repeat" else ""
    if move.foul:
        earlier = next((each.quoted for each in task.used if each.text == move.earlier), move.earlier)
        lose_round(play, task.player, move.foul, moved_on, text=earlier or text, first=move.first)
    else:
        play.update_task(moved_on)
        play.set(ruling=None)
        play.tell("answered", text=text, player=task.player)


def lose(play: Play, move: moves.Lose) -> None:
    if move.reason in ("challenged", "repeated"):
        task, last = _last_answer(play)
        lose_round(play, play.present(last.player), move.reason, task, text=last.quoted)
    else:
        task = play.owed(Phase.WORD, Phase.CATEGORY, Phase.ANSWER, refusal="no-round")
        lose_round(play, task.player, move.reason, task)


def lose_round(play: Play, loser: str, reason: str, reopens: Task, **facts: Fact) -> None:
    play.finish_task()
    topic = reopens.opening.text if reopens.opening else ""
    fair = len(reopens.answers) - ("text" in facts)
    play.tell(f"lost-{reason}", player=loser, topic=topic, round=reopens.rule, count=fair, **facts)
    play.rule_against(loser, reopens=reopens)


def challenge(play: Play, move: moves.Challenge) -> None:
    play.present(_last_answer(play)[1].player)
    if move.repeat:
        play.set(question=moves.Ask(Question.REPEAT, yes=moves.Lose("repeated")))
    else:
        play.set(question=moves.Ask(Question.FITS, no=moves.Lose("challenged"), default=True))


def _last_answer(play: Play) -> tuple[Task, Said]:
    task = play.owed(Phase.ANSWER, refusal="no-round")
    if not task.answers:
        raise Refusal("no-answer-yet")
    return task, task.answers[-1]
