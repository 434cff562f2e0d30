import threading

import pytest

from host.errors import Problem
from host.evidence import Heard
from host.session.backlog import Backlog, Stage, Waiting
from host.session.lane import Threaded
from host.understand.reading import Look


def call(chance, stage=Stage.CLOSED, chatty=1):
    return Waiting(Heard(None, 0.4, -25, -45, 0, chance, chatty=chatty), stage, since=0)


def holding(*waiting):
    backlog = Backlog()
    for each in waiting:
        backlog.add(each)
    return backlog


def test_the_likeliest_call_goes_first_and_what_silence_has_cut_keeps_its_order():
    faint, talk, likely, alone = waiting = call(0.1), call(0), call(0.8), call(None)
    assert list(iter(holding(*waiting).next, None)) == [talk, alone, likely, faint]


def test_a_call_takes_the_place_of_its_glimpse():
    whole = call(0.5)
    assert list(iter(holding(call(0.9, Stage.GLIMPSE), whole).next, None)) == [whole]


def test_the_least_needed_looks_are_shed_first():
    backlog = holding(call(0.8))
    current = backlog.next()
    shed = [~backlog.affordable(current)]
    backlog.add(call(0.3))
    for tenths in range(20):
        backlog.now = tenths / 10
        shed.append(~backlog.affordable(current))
    sentences = Look.GLANCE | Look.DRAFTS
    order = [Look.NONE, sentences, sentences | Look.OPINION, sentences | Look.OPINION | Look.VOICE]
    assert list(dict.fromkeys(shed)) == order


def test_every_look_gives_way_to_a_likelier_call():
    backlog = holding(call(0.2))
    current = backlog.next()
    backlog.add(call(0.6, Stage.GLIMPSE))
    assert backlog.affordable(current) == Look.NONE


def test_nothing_is_shed_for_talk_that_is_only_noted():
    backlog = holding(call(0.8))
    current = backlog.next()
    backlog.add(call(0))
    backlog.now = 2
    assert backlog.affordable(current) == Look.ANY


def test_work_runs_beside_the_loop_and_its_result_on_it():
    go, woken, threads = threading.Event(), threading.Event(), []
    lane = Threaded(woken.set)
    lane.start(
        lambda: go.wait() and threading.get_ident(), lambda worker: threads.extend([worker, threading.get_ident()])
    )
    lane.collect()
    assert lane.busy and not threads
    go.set()
    woken.wait()
    lane.collect()
    assert not lane.busy and threads[0] != threads[1] == threading.get_ident()


def test_a_fault_on_a_lane_is_raised_on_the_loop():
    def work():
        raise Problem("The model is missing.")

    woken = threading.Event()
    lane = Threaded(woken.set)
    lane.start(work, print)
    woken.wait()
    with pytest.raises(Problem, match="missing"):
        lane.collect()
