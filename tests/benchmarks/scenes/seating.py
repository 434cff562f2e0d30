"""Six players give their names. They say no to a wrong one, and spell when asked."""

from collections import Counter
from contextlib import closing
from statistics import mean

from host import voice
from host.lang.en.rhyme import homophones
from host.models import models_folder
from host.voice.speech import Voice
from tests.speech import RATE, VOICES, spoken

TABLES = ["Emma Liam Priya Marcus Siobhan DJ", "Sofia Omar Hannah Nguyen Tyler Grace"]
AS_SAID = {"Siobhan": "Shivawn", "Nguyen": "Win", "DJ": "D J", "Priya": "Preeya"}  # flite cannot read these
TURN_S = 0.8  # the closing silence, and the moment before a player speaks
MOST_TURNS = 8


def seating(stage):
    count, times = Counter(), []
    with closing(Voice(None, models_folder(None))) as host:
        for names in TABLES:
            for speaker in VOICES:
                table = stage.table("", "no", players=None)
                times.append(0)

                def say(text, table=table, speaker=speaker):
                    dry = spoken(text, speaker)
                    times[-1] += len(dry) / RATE + TURN_S + len(host.render(stage.play(table, dry))) / voice.RATE

                for name in names.split():
                    count.update(["trials", _seat(table, name, say)])
    stage.notes["seconds_for_six"] = round(mean(times))
    return count


def _seat(table, name, say):
    seats, wrong, spelling = len(table.state["players"]), 0, False
    for _ in range(MOST_TURNS):
        question, seated = table.state["question"], table.state["players"][seats:]
        if seated and homophones(seated[0], name):
            return "spelled" if spelling else "after_a_wrong_guess" if wrong else "first_guess"
        if question or seated:
            right = question and (question["kind"] == "alike" or homophones(question["text"], name))
            wrong += not right
            say("yes" if right else "no")
        else:
            spelling |= "Spell" in table.said
            say(", ".join(name.upper()) if spelling else AS_SAID.get(name, name))
    return "failed"
