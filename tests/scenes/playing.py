"""Plays a scene of table talk to a host, and judges it by the state that it leaves. The scenes are model-labelled.

| Key | Holds |
|---|---|
| `players`, `deck`, `real_cards`, `setup` | The table, and typed lines that set the stage |
| `talk` | `[speaker, words, meant]`, or a script line alone |
| `meant` | The reply to any question: yes, no, the word or names, or for a dispute `stands` or `overturn` |
| `repeat` | The reply to "Has that been said?" |
| `typed` | It cannot be spoken |
| `then` | The state at the end, where it is not as the set-up left it. `ignored` wants silence, or only a question |
"""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from host.lang.en.text import normalise
from tests.table import Table

UNCHANGED = ("players", "away", "turn", "card", "mates", "paused", "over", "expects")
MOST_QUESTIONS = 3  # about one line


class Outcome(NamedTuple):
    faults: list[str]
    wrong_drink: bool
    questions: int
    transcript: list[str]


def scenes_in(name):
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))["scene"]


def typed(table, speaker, words):
    table.say(f"@as {speaker} {words}" if speaker else words)


def play(scene, home, say=typed, engine=None):
    """`say` puts a line to the table. Replies to questions are always typed."""
    real = scene.get("real_cards", False)
    table = Table(home, scene.get("deck", ""), players=scene.get("players"), physical_deck=real, engine=engine)
    table.say(*["no"] * bool(table.state["question"]), *scene.get("setup", ()))
    before, wanted, faults, transcript, questions = table.state, scene["then"], [], [], 0
    for line in scene["talk"]:
        if len(line) == 1:
            table.say(*line)
            continue
        speaker, words, meant = line
        say(table, speaker, words)
        transcript.append(f"{speaker}: {words} -> {table.said}")
        if wanted.get("ignored") and table.said and not table.state["question"]:
            faults.append("it was not ignored")
        for _ in range(MOST_QUESTIONS):
            if not (reply := _reply(table, speaker, meant, scene)):
                break
            questions += 1
            transcript.append(f"{reply} -> {table.say(reply)}")
    wrong_drink = any(count > wanted.get("drinks", _had(before)).get(name, 0) for name, count in table.drinks.items())
    return Outcome(faults + _differences(table, before, wanted), wrong_drink, questions, transcript)


def _had(state):
    return {name: count for name, count in state["drinks"].items() if count}


def _reply(table, speaker, meant, scene):
    question, names_something = table.state["question"], meant not in ("yes", "no", "stands", "overturn")
    if table.said.endswith("Who's that?"):
        return speaker if meant != "no" else None
    if not question:
        return meant if names_something and re.search(r"(?i)\bwho\b[^.]*\?$", table.said) else None
    if not table.said:
        return None
    kind, guess = question["kind"], question.get("text", "")
    if kind == "broke-rule" and not guess and names_something:
        return meant
    truths = {"repeat": scene.get("repeat", False), "alike": True, "too-few": False, "overturn": meant == "overturn"}
    shared = set(normalise(meant).split()) & set(normalise(guess).split()) - {"and"}
    return "yes" if truths.get(kind, bool(shared or not guess) if names_something else meant != "no") else "no"


def _differences(table, before, wanted):
    state, options = table.state, table.session.conversation.state.book.options
    whole = {key: before[key] for key in UNCHANGED} | {"drinks": _had(before)} | wanted
    if state["over"]:
        del whole["turn"]
    found = state | {"drinks": table.drinks, "ignored": True, "answers": (state["round"] or {}).get("answers", [])}
    found["options"] = {name: getattr(options, name) for name in wanted.get("options", ())}
    whole = {"house_rules": before["house_rules"], "answers": (before["round"] or {}).get("answers", [])} | whole
    if not state["round"]:
        whole["answers"] = wanted.get("answers", [])
    return [f"{key} is {found[key]}, not {value}" for key, value in whole.items() if not _holds(key, found[key], value)]


def _holds(key, found, wanted):
    if key in ("answers", "house_rules"):  # each by a word of it
        return len(found) == len(wanted) and all(
            normalise(word) in normalise(text) or text == "(unheard)" for word, text in zip(wanted, found, strict=True)
        )
    return sorted(found) == sorted(wanted) if key == "away" else found == wanted
