"""A host on a slow machine: the ear's lane finishes its work only when a test lets it."""

import numpy as np
import pytest

from host.ear.recording import heard_by
from host.ear.segmenter import Utterance
from host.evidence import Evidence, Heard
from host.session.lane import InTurn
from host.understand.reading import Look
from tests.sounds import Sound
from tests.speech import RATE, chatter, hiss, in_quiet_room, over_talk, silence, spoken

BLOCK = 512
CANNOT = "can't keep up"


class Slow:
    def __init__(self):
        self.started, self._done = None, False

    @property
    def busy(self):
        return self.started is not None

    def start(self, work, then):
        self.started, self._done = (work, then), False

    def finish(self):
        self._done = True

    def collect(self):
        if self.started and self._done:
            (work, then), self.started = self.started, None
            then(work())


class Behind:
    def __init__(self, game):
        self.game, self.lane, self.ears = game, Slow(), game.session.ears
        self.ears.warm_up()
        self.ears.go_live(self.lane, InTurn())

    def hear(self, samples, lag_s=0):
        for at in range(0, len(samples), BLOCK):
            self.ears.hear(samples[at : at + BLOCK], lag_s=max(lag_s - at / RATE, 0))

    def catch_up(self):
        while self.lane.busy:
            self.lane.finish()
            self.ears.collect()


@pytest.fixture
def behind(table):
    return lambda *given, **options: Behind(table(*given, **options))


def alone(words):
    return in_quiet_room(spoken(words, "rms"))


@pytest.mark.parametrize("sound", [alone("draw"), over_talk(spoken("draw", "rms"))], ids=["alone", "over talk"])
def test_a_word_that_had_to_wait_is_obeyed_once(behind, sound):
    host = behind("3H,3S")
    host.hear(sound)
    assert host.game.state["cards_left"] == 52
    host.catch_up()
    assert host.game.state["cards_left"] == 51


def test_the_game_goes_on_while_the_ear_works_and_its_verdict_then_counts_for_nothing(behind):
    host = behind("3H,3S")
    host.hear(alone("draw"))
    assert host.lane.busy and "Three of hearts" in host.game.say("draw")
    host.catch_up()
    assert host.game.state["cards_left"] == 51


def test_no_question_is_asked_about_a_call_while_a_likelier_one_waits(behind, monkeypatch):
    host = behind("3H")
    doubtful, sure = (Sound(Evidence({"draw": 1}, {"jaw": rival}, talk=1e-6, noise=1e-9)) for rival in (300, 0))
    calls = iter([Heard(doubtful, 0.4, -25, -45, 0, 0.5, 5), Heard(sure, 0.4, -25, -45, 0, 0.9, 5)])
    monkeypatch.setattr("host.session.ears.heard_by", lambda *_: next(calls))
    cuts = iter([[Utterance(silence(1), 0.4, -25, -45, 0, call)] for call in (0.5, 0.9)])
    monkeypatch.setattr("host.ear.stream.Stream.finished", lambda *_: next(cuts, []))
    host.hear(silence(0.2))
    host.catch_up()
    host.game.shows(cards_left=51, question=None)


def test_a_word_said_twice_to_a_slow_host_draws_one_card(behind):
    host = behind("3H,3S")
    host.hear(alone("draw")[: -RATE // 4])
    host.hear(alone("draw")[: -RATE // 4])
    host.catch_up()
    assert host.game.state["cards_left"] == 51


@pytest.mark.parametrize("lag_s", [0, 1.9], ids=["waiting for the ear", "not yet read"])
def test_what_was_said_before_a_jack_is_not_its_rule(behind, lag_s):
    host, remark = behind("JH"), alone("nobody may point")
    if lag_s:
        host.ears.hear(remark[:BLOCK], lag_s=lag_s)
        host.game.say("draw")
    host.hear(remark, lag_s)
    if not lag_s:
        host.game.say("draw")
    host.catch_up()
    host.game.shows(expects="rule", question=None)
    host.hear(remark)
    host.catch_up()
    assert host.game.session.conversation.state.house_rules


def test_a_clock_does_not_run_out_on_an_answer_that_is_still_undecided(behind):
    host = behind("9H")
    host.game.say("draw", "light", "@wait 9")
    host.hear(np.concatenate([alone("night"), hiss(0.8, 0.001)]))
    host.game.shows(asked="Ben", question=None)
    host.catch_up()
    assert (host.game.state["asked"], host.game.drinks) == ("Cy", {})


def test_an_answer_that_was_never_reached_costs_no_drink(behind):
    host = behind("9H")
    host.game.say("draw", "light")
    host.hear(np.concatenate([alone("night"), hiss(11, 0.001)]))
    assert (host.game.state["question"]["kind"], host.game.drinks) == ("answered", {})


@pytest.mark.parametrize("lag_s", [0, 18], ids=["waiting for the ear", "not yet read"])
def test_a_draw_from_long_ago_is_not_obeyed_and_the_next_is(behind, lag_s):
    host = behind("3H")
    host.hear(np.concatenate([alone("draw"), hiss(18, 0.001)]), lag_s)
    host.catch_up()
    assert host.game.state["cards_left"] == 52 and CANNOT not in host.game.said
    host.hear(alone("draw"))
    host.catch_up()
    assert host.game.state["cards_left"] == 51


def test_a_host_that_cannot_keep_up_says_so_once(behind):
    host = behind("3H")
    for _ in range(8):
        host.hear(np.concatenate([alone("draw"), silence(3)]))
    assert host.game.said.count(CANNOT) == 1


def test_talk_that_is_only_noted_is_no_reason_to_complain(behind):
    host = behind("3H")
    for _ in range(20):
        host.hear(chatter(1, 0))
        host.catch_up()
    assert CANNOT not in host.game.said


def test_a_closer_look_is_given_up_half_way_when_its_time_is_needed(table, engine):
    conversation = table("3H").session.conversation

    def looks(allowed):
        """With time for this many of the networks' runs."""
        sentence = spoken("could somebody remind me whose go it is", "rms")
        heard = heard_by(engine, Utterance(sentence, len(sentence) / RATE, -25, -60, 5), lambda samples: "")
        left = iter([Look.ANY] * allowed)
        return conversation.brief(heard, 0).verdict(lambda: next(left, Look.NONE)).decision.looks

    assert (looks(4), looks(1000)) == (Look.NONE, Look.DRAFTS)
