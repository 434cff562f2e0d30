"""Learning voices and using them, with made-up prints and an ear that is sure of every word."""

from dataclasses import dataclass
from random import Random
from zlib import crc32

import numpy as np
import pytest

from host.evidence import Draft, Evidence, Heard
from tests.table import overhear

NAMES = ["Ann", "Ben", "Cy", "Di"]
WORDS = """apple table window garden pencil monkey river candle pillow rocket button forest jacket ladder mirror napkin
    orange pocket rabbit saddle ticket violin wallet zebra basket carpet dragon engine finger guitar hammer island"""
TABLES = "[cards]\n" + "".join(f'{rank} = "categories"\n' for rank in range(2, 9))


@dataclass
class Sound:
    text: str
    print: np.ndarray
    prints_made: int = 0

    def weigh(self, expected):
        return Evidence({self.text: 1.0} if self.text in expected.phrases else {}, {self.text: 1.0}, talk=1e-9)

    def transcribe(self):
        return self.text

    def drafts(self, leaning):
        return (Draft(self.transcribe(), 1.0),)

    def then(self, rest):
        return Sound(f"{self.text} {rest.text}", self.print)

    def voice(self):
        self.prints_made += 1
        return self.print


class Party:
    def __init__(self, game):
        self.game, self.words, self.rng = game, iter(WORDS.split() * 9), np.random.default_rng(0)
        self.conversation = game.session.conversation

    @property
    def speakers(self):
        return self.conversation.evening.voices.prints.speakers

    def sound(self, text, *people):
        """Several people make a voice that is between theirs."""
        voice = sum(np.random.default_rng(crc32(person.encode())).normal(size=128) for person in people)
        voice = voice / np.sqrt(len(people)) + self.rng.normal(size=128)
        return Sound(text, voice / np.linalg.norm(voice))

    def speak(self, person, text=None):
        sound = self.sound(text or next(self.words), *person.split("+"))
        overhear(self.conversation, Heard(sound, 0.5, -20, -50, 5))
        self.game.say("@wait 2.1")
        return sound

    def new_round(self, category="things my uncle likes"):
        self.game.say("skip", "draw", category)

    def laps(self, count, voice_of=lambda name: name):
        for _ in range(count):
            self.new_round()
            for _ in self.game.state["players"]:
                self.speak(voice_of(self.game.state["asked"]))
                if self.game.state["question"]:
                    self.game.say("yes")

    def call_on(self, name, category="things my uncle likes"):
        self.new_round(category)
        while self.game.state["asked"] != name:
            self.game.say(next(self.words))


@pytest.fixture
def party(table):
    deck = ",".join(rank + suit for rank in "2345678" for suit in "HSDC")
    return Party(table(deck, players=",".join(NAMES), rules_file=TABLES))


def test_a_heckle_is_passed_over_once_the_voices_are_known(party):
    party.laps(4)
    party.call_on("Ben")
    party.speak("Cy")
    party.game.shows(asked="Ben", question=None)
    party.speak("Ben")
    party.game.shows(asked="Cy", question=None)


def test_a_word_that_is_said_again_counts(party):
    party.laps(4)
    party.call_on("Ben")
    party.speak("Cy", "kettle")
    party.speak("Cy", "kettle")
    party.game.shows(asked="Cy")


def test_a_second_doubt_in_one_turn_is_a_question_that_an_answer_settles(party):
    party.laps(4)
    party.call_on("Ben")
    party.speak("Cy")
    party.speak("Di")
    party.game.shows(asked="Ben", question={"kind": "answered"})
    party.speak("Ben")
    party.game.shows(asked="Cy", question=None)


def test_a_repeat_in_another_voice_never_costs_a_drink_by_itself(party):
    party.laps(4)
    party.call_on("Ben")
    party.speak("Ben", "kettle")
    party.speak("Ann", "kettle")
    party.speak("Ann", "kettle")
    party.game.shows(question={"kind": "answered"}, asked="Cy").say("@wait 17")
    assert party.game.drinks == {}


def test_a_listed_member_outweighs_the_voice(party):
    party.laps(4)
    party.call_on("Ben", "animals")
    party.speak("Cy", "giraffe")
    party.game.shows(asked="Cy", question=None)


def test_a_strange_voice_is_asked_about_and_not_ignored(party):
    party.laps(2)
    party.call_on("Ben")
    party.speak("Ben with a cold")
    party.game.shows(question={"kind": "answered"}).play("yes -> Cy?")


@pytest.mark.parametrize("people", [["Ann"], ["Ann", "Ben"], NAMES])
def test_it_stops_trying_when_any_voice_speaks_for_any_player(party, people):
    random = Random(1)
    party.laps(6, lambda _: random.choice(people))
    assert not party.speakers.told_apart


def test_two_who_sound_alike_and_a_newcomer_are_taken_at_their_word(party):
    party.laps(4, lambda name: "Ben" if name == "Cy" else name)
    party.game.say("Eve joins after Cy")
    party.call_on("Ben")
    for voice in "Ben", "Ben", "Eve":
        party.speak(voice)
    party.game.shows(asked="Di", question=None)


def test_undo_and_that_was_cy_correct_what_was_learned(party):
    party.laps(1)
    party.call_on("Ben")
    for line in "undo", "that was Cy":
        party.speak("Cy")
        party.game.say(line)
    owners = [each.player for each in party.conversation.evening.voices.prints.examples]
    assert sorted(owners) == sorted([*NAMES, "Cy"])


def test_a_leaver_is_forgotten_and_a_new_game_forgets_nobody(party):
    party.laps(3)
    party.game.say("Di leaves", "new game", "yes")
    assert [name for name in NAMES if party.speakers.knows(name)] == ["Ann", "Ben", "Cy"]


def test_a_draw_is_answered_before_its_print_is_made_and_a_friends_is_not_learned(party):
    party.laps(4)
    prints = party.conversation.evening.voices.prints
    for friend in False, True:
        party.game.say("skip", "@wait 3")
        turn, known = party.game.state["turn"], len(prints.examples)
        sound = party.sound("draw", NAMES[NAMES.index(turn) - friend])
        assert overhear(party.conversation, Heard(sound, 0.4, -20, -50, 5)) and not sound.prints_made
        party.game.say("@wait 1")
        assert len(prints.examples) == known + (not friend)


def test_i_is_put_to_the_table_for_a_sure_voice_and_asked_about_otherwise(party):
    party.laps(4)
    party.game.say("skip", "threes are floor", "draw")
    party.speak("Ben+Cy", "i was last")
    assert party.game.drinks == {}
    party.speak("Cy", "i was last")
    assert party.game.shows(question={"kind": "said", "text": "Cy was last"}).drinks == {}
    assert party.game.play("yes").drinks == {"Cy": 1}


def test_a_doubtful_i_was_last_costs_no_drink_however_sure_the_voice(party):
    party.laps(4)
    party.game.say("skip", "threes are floor", "draw")
    sound = party.sound("i was last", "Cy")
    sound.weigh, sound.transcribe = lambda _: Evidence({"i was last": 1.0}, talk=4e-4), lambda *_: "I was lost"
    overhear(party.conversation, Heard(sound, 1.7, -20, -50, 5))
    assert party.game.drinks == {}


def test_turned_off_it_forgets_and_makes_no_print(party):
    party.laps(4)
    party.game.say("skip", "forget our voices")
    party.call_on("Ben")
    assert not party.speak("Cy").prints_made
    party.game.shows(asked="Cy")


def test_a_faint_word_is_taken_in_the_voice_of_the_player_who_is_up(party):
    party.laps(4)

    def faintly(person):
        sound = party.sound("kettle", person)
        sound.weigh = lambda expected: Evidence({}, {"kettle": 1.0}, talk=1e-9, noise=0.01)
        overhear(party.conversation, Heard(sound, 0.5, -20, -28, 5))
        party.game.say("@wait 2.1")

    party.call_on("Ben")
    faintly("Eve")
    party.game.shows(asked="Ben", question=None)
    faintly("Ben")
    party.game.shows(asked="Cy", question=None)
