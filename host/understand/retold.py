"""A table tells the host most things twice. One breach is one drink, however many people saw it."""

from dataclasses import replace

from msgspec.structs import replace as amended

from host.game import moves
from host.game.rules import RACES
from host.lang.en.phrasing import ANEW
from host.lang.en.text import normalise
from host.tuning import Priors
from host.understand.reading import Reading, Readings, Remark, Said
from host.understand.situation import Penalty, Situation

RETOLD = "it may be the one that was just reported"
_FOR_ANYTHING = ("lost", "ruled")


def once(readings: Readings, said: Said, now: Situation) -> Readings:
    return [_once(each, each.act, said, now) if isinstance(each.act, moves.Report) else each for each in readings]


def _once(reading: Reading, report: moves.Report, said: Said, now: Situation) -> Reading:
    earlier = {
        each.player: each for each in now.penalties if each.player in report.players and _is_it(report, each, now)
    }
    if not earlier or ANEW.search(normalise(said.text or reading.words)):
        return reading
    ago_s = min(each.ago_s for each in earlier.values())
    if not (ago_s or said.heard or said.speaker):  # one keyboard, and no time between: a script that means both
        return reading
    if others := tuple(name for name in report.players if name not in earlier):
        return replace(reading, act=amended(report, players=others))
    if ago_s > Priors.RETOLD_S[0]:
        return replace(reading, doubt=RETOLD)
    return replace(reading, act=Remark("already-reported"), doubt="")


def _is_it(report: moves.Report, penalty: Penalty, now: Situation) -> bool:
    kinds, task = {report.what, penalty.what}, now.state.task
    due = now.state.reports or (task and task.is_round)
    if report.what in ("has", "toilet") or (due and report.what in (*RACES, "lost")):
        return False
    if report.number and penalty.number and report.number != penalty.number:
        return False
    return len(kinds) == 1 or kinds <= set(RACES) or not kinds.isdisjoint(_FOR_ANYTHING)
