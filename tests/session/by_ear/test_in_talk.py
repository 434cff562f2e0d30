"""A table that does not fall silent for the host."""

from itertools import cycle

import numpy as np
import pytest

from host.ear.stream import Stream
from host.lang.en.rhyme import rhymes, rime
from tests.speech import RATE, VOICES, between_talk, chatter, hiss, in_quiet_room, over_talk, silence, spoken
from tests.table import shortfall

FLITE_GAIN = np.float32(10 ** (8 / 20))  # its own level, at which the live tests speak, over that of `spoken`
MANNERS = pytest.mark.parametrize("amid", [between_talk, over_talk])


def said(words):
    return spoken(words, "rms")


@MANNERS
@pytest.mark.parametrize("first", range(3))
def test_draw_is_heard_once_inside_talk(table, amid, first):
    game = table("3H,3S")
    game.hear(amid(said("draw"), first))
    assert game.state["cards_left"] == 51


@MANNERS
def test_a_name_is_heard_inside_talk(table, amid):
    game = table("2H", players="Ann,Michael,Rachel")
    game.say("draw")
    game.hear(amid(said("Michael")))
    assert game.drinks == {"Michael": 1}


@MANNERS
def test_an_answer_inside_talk_moves_the_turn_by_one_seat(table, amid):
    game = table("10H")
    game.say("draw", "animals")
    game.hear(amid(said("giraffe")))
    state = game.state
    assert (state["round"]["answers"], state["asked"]) == (["giraffe"], "Cy")


def test_a_foul_inside_talk_is_put_to_the_table(table):
    game = table("10H")
    game.say("draw", "animals", "elephant")
    game.hear(between_talk(said("elephant")))
    assert (game.drinks, game.state["question"]["kind"]) == ({}, "repeat")


def test_a_jack_rule_is_taken_whole_from_a_raised_voice(table):
    game = table("JH")
    game.say("draw")
    game.hear(over_talk(said("everybody must drink with their left hand from now on") * 1.4))
    (rule,) = game.session.conversation.state.house_rules
    assert "must drink with their left hand from" in rule.text


def test_a_pause_for_thought_does_not_cut_a_rule_short(table):
    game = table("JH")
    game.say("draw")
    game.hear(in_quiet_room(said("from now on you have to"), silence(1.4), said("speak in a whisper")))
    (rule,) = game.session.conversation.state.house_rules
    assert rule.text.endswith("whisper")


@pytest.mark.parametrize("lines", [(), ("draw",), ("draw", "light")])
def test_talk_alone_moves_nothing_and_gets_no_reply(table, lines):
    game = table("9H")
    game.say(*lines)
    before = game.state
    assert not game.hear(in_quiet_room(chatter(9, 0)))
    assert game.state == before


def test_talk_neither_holds_a_clock_for_ever_nor_costs_a_drink(table):
    game = table("9H")
    game.say("draw", "light")
    game.hear(in_quiet_room(chatter(22, 0)))
    assert (game.drinks, game.state["question"]["kind"]) == ({}, "answered")


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(
    "words",
    ["drop", "drawing", "dry", "jaw", "I could never draw horses at school", "the match last night ended in a draw"],
)
def test_what_only_resembles_draw_draws_no_card(table, words, voice, request):
    if (words, voice) == ("drop", "awb"):
        request.applymarker(shortfall("the ear loses its p"))
    game = table("3H")
    game.hear(in_quiet_room(spoken(words, voice)))
    assert game.state["cards_left"] == 52


@pytest.mark.parametrize("voice", VOICES)
def test_rumble_louder_than_the_voice_does_not_hide_it(table, voice):
    room = in_quiet_room(spoken("draw", voice))
    hertz = np.fft.rfftfreq(len(room), 1 / RATE)
    rumble = np.fft.irfft(np.fft.rfft(hiss(len(room) / RATE, 1, seed=1)) * ((hertz > 25) & (hertz < 120)), len(room))
    game = table("3H")
    game.hear(room + 0.08 * rumble / rumble.std())
    assert game.state["cards_left"] == 51


@shortfall("a clear door is taken for talk, and gets no sign")
def test_a_near_miss_at_a_quiet_table_gets_a_sign(table):
    game = table("3H")
    game.hear(in_quiet_room(said("door")))
    assert (game.cues, game.state["cards_left"]) == (["puzzled"], 52)


def test_explain_says_what_each_sound_was_taken_for_and_why(table, capsys):
    game = table("3H", explain=True)
    game.hear(between_talk(said("draw")))
    lines = capsys.readouterr().err.splitlines()
    (draw,) = [line for line in lines if line.startswith('Took for "draw"')]
    assert all(part in draw for part in ("amid talk", 'odds: "draw"', "sounds like: dr"))
    assert any(line.startswith("Ignored") for line in lines)
    assert not list(game.session.home.folder.rglob("*.flac"))


def test_the_size_of_the_blocks_changes_no_call():
    def calls(block):
        stream, samples = Stream(), over_talk(said("draw"))
        frames = (frame for at in range(0, len(samples), block) for frame in stream.frames(samples[at : at + block]))
        return [each.samples.tobytes() for _ in frames for each in stream.finished(False) if each.call]

    assert calls(160) == calls(50_000) != []


def test_a_table_that_has_been_chatting_is_still_heard_but_gets_no_sign(table):
    game = table("9H")
    game.hear(in_quiet_room(chatter(8, 0)))
    assert not game.hear(in_quiet_room(said("door"))) and not game.cues
    game.say('"draw"', "light", '"night"')
    assert game.state["round"]["answers"] == ["night"]


@shortfall("it is not taken, but the host asks whether the player answered")
def test_a_sentence_of_chat_is_no_answer_at_a_table_that_has_been_chatting(table):
    game = table("10H")
    game.hear(in_quiet_room(chatter(8, 0)))
    game.say("draw", "words my uncle likes", '"a man of about forty years of age"')
    assert (game.state["round"]["answers"], game.state["question"]) == ([], None)


def test_recordings_played_back_to_back_are_not_one_stretch_of_talk(table):
    game = table("3H")
    game.hear(np.concatenate([silence(0.5), chatter(2, 0)]))
    game.hear(np.concatenate([silence(0.4), said("draw a card"), silence(0.1)]))
    assert game.state["cards_left"] == 51


def test_a_transcript_costs_no_drink_unasked_at_a_table_that_has_been_chatting(table):
    game = table("10H")
    game.hear(in_quiet_room(chatter(8, -3)))
    game.say("draw", "animals", '"I am going to have to pass on this one"')
    assert (game.drinks, game.state["question"]) == ({}, {"kind": "said", "text": "pass"})


class InTalk:
    """Players who speak over talk that never stops, as in ../live/test_games.py, but with nothing left to chance."""

    def __init__(self, game, decibels):
        self.game, self._talk, self._at, self._voices = game, chatter(400, decibels), 0, cycle(("slt", "rms", "awb"))

    def say(self, words):
        call = np.concatenate([silence(2), FLITE_GAIN * spoken(words, next(self._voices)), silence(1.5)])
        self._at += len(call)
        self.game.hear(call + np.roll(self._talk, len(call) - self._at)[: len(call)])
        print(f"> {words}\n  {self.game.said}")

    def insist(self, words, done):
        """Says it until that is so, and answers the questions on the way as an honest player would."""
        for _ in range(12):
            if done(state := self.game.state):
                return
            question = state["question"] or {"kind": None}
            if question["kind"] == "said":
                self.say("yes" if question["text"].lower() in words.lower() else "no")
            elif question["kind"] == "rhymes-with":
                self.say("yes" if rhymes(question["text"], words, True) else "no")
            elif question["kind"] in ("rhymes", "answered"):
                self.say("no" if words == "I give up" else "yes")
            else:
                self.say("no" if question["kind"] == "repeat" else words)
        assert done(self.game.state), words

    def draw(self):
        left = self.game.state["cards_left"]
        self.insist("draw", lambda state: state["cards_left"] < left)


def answers(state):
    return state["round"]["answers"] if state["round"] else []


@pytest.mark.parametrize(
    "decibels",
    [-5, pytest.param(0, marks=shortfall("an elephant is heard as a pelican"))],
    ids=["13 dB under", "8 dB under"],
)
def test_a_whole_game_in_talk_has_the_right_words_and_the_right_drinkers(table, decibels):
    patient = "[options]\nrhyme_seconds = 40\ncategory_seconds = 40\n"
    game = table("2H,10S,9H,KH,KS,KD,KC", players="Ann,Michael,Rachel", rules_file=patient)
    players = InTalk(game, decibels)
    players.draw()
    players.insist("Michael", lambda state: state["drinks"]["Michael"])
    players.draw()
    players.insist("animals", lambda state: state["round"])
    players.insist("elephant", answers)
    assert (game.state["round"]["topic"], answers(game.state)) == ("animals", ["elephant"])
    players.insist("I give up", lambda state: not state["round"])
    players.draw()
    players.insist("light", lambda state: state["round"])
    players.insist("night", answers)
    assert (rime(game.state["round"]["topic"]), len(answers(game.state))) == (rime("light"), 1)
    players.insist("I give up", lambda state: not state["round"])
    assert game.drinks == {"Ann": 1, "Michael": 2}
    for _ in range(4):
        players.draw()
    game.shows(over=True, cards_left=45)
