"""How well plain words are understood: typed, or spoken by synthetic voices in a simulated room.

LINES is tab-separated, with a header and these columns: kind (command, banter, rhyme or title), players, deck, flags,
before (script lines, joined by " | "), said, and same_as (for a command, the usual way to say it).
"""

import argparse
import csv
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from host.lang.en.sounds import pronounce
from host.lang.en.text import normalise
from tests.table import Table

FIGURES = {"command": "commands", "banter": "banter", "rhyme": "rhymes_and_titles", "title": "rhymes_and_titles"}


class Trial:
    """One row's moment, which can be reached again and again."""

    def __init__(self, row, folder, engine=None):
        self.row, self._folder, self._engine = row, folder, engine

    def table(self):
        row, home = self.row, Path(tempfile.mkdtemp(dir=self._folder))
        real = "--physical-deck" in row["flags"]
        table = Table(home, row["deck"], players=row["players"], engine=self._engine, physical_deck=real)
        table.say(*_lines(row["before"]))
        return table

    def outcome(self, say):
        """`say` puts the row's words to a table, and gives the reply."""
        table = self.table()
        before = table.state
        self.reply = say(table)
        asks = table.state["question"] not in (None, before["question"])
        if self.row["kind"] == "banter":
            return "wrong_move" if _facts(table.state) != _facts(before) else (
                "asked" if asks else "answered" if self.reply else "ignored" if table.state == before else "wrong_move"
            )  # fmt: skip
        if self.row["kind"] != "command":
            if not before["round"]:
                return "never_opened"
            taken = table.state["round"] and len(table.state["round"]["answers"]) > len(before["round"]["answers"])
            if table.state["drinks"] != before["drinks"]:
                return "wrong_move"
            return "at_once" if taken else "after_a_question" if asks else self._failure(table, before)
        reference = self.table()
        wanted = reference.say(*_lines(self.row["same_as"]))
        if _same(table.state, reference.state) and (reference.state != before or self.reply == wanted):
            return "at_once"
        # The one question may be a yes or no, or "Who's that?".
        reply = "yes" if asks else _named(self.row) if self.reply.endswith("Who's that?") else None
        if reply and _facts(table.state) == _facts(before):
            table.say(reply)
            return "after_a_question" if _same(table.state, reference.state) else "wrong_question"
        alike = table.state != before and _same(table.state, reference.state, words=len)
        return "misheard" if alike else self._failure(table, before)

    def _failure(self, table, before):
        return "missed" if table.state == before else "wrong_move"


def _lines(joined):
    return [line for line in joined.split(" | ") if line]


def _named(row):
    return next((name for name in row["players"].split(",") if name in row["same_as"]), None)


def _facts(state):
    return {key: value for key, value in state.items() if key not in ("question", "expects", "asked")}


def _sounds(texts):
    return [b"".join(way for word in normalise(text).split() for way in pronounce(word)[:1]) for text in texts]


def _same(state, other, words=_sounds):
    """But for the spelling of a rule or of a round's words. With `len`, whatever those words are."""

    def plain(state):
        held = state["round"] and state["round"] | {"topic": words([state["round"]["topic"]])}
        held = held and held | {"answers": words(held["answers"])}
        return state | {"house_rules": words(state["house_rules"]), "round": held}

    return plain(state) == plain(other)


def figures(counts):
    """In percent. Banter is right if the state stays as it was, so a question counts against it.

    "Misheard" is the right move with a wrong word in its rule, opening or answer. It is not counted as right.
    """
    found = {}
    for name, count in counts.items():
        right = ("ignored", "answered") if name == "banter" else ("at_once", "after_a_question")
        shares = {"right": sum(count[each] for each in right), **count}
        found[name] = {"trials": count.total()} | {key: round(100 * n / count.total(), 1) for key, n in shares.items()}
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lines", type=Path, metavar="LINES")
    parser.add_argument("--failures", action="store_true", help="also print each line that went wrong")
    parser.add_argument("--room", choices=["quiet", "table", "party"], help="speak the lines there, in place of typing")
    parser.add_argument("--voices", nargs="+", type=Path, help="Piper models, which take the lines in turn")
    options = parser.parse_args()
    if options.room and not options.voices:
        parser.error("--room needs --voices")
    with options.lines.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    speaker = None
    if options.room:
        from tests.benchmarks.scenes.plain import Speaker

        speaker = Speaker(options.room, options.voices)
    counts = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for row in rows:
            trial, said = Trial(row, folder, speaker and speaker.engine), row["said"]
            outcome = trial.outcome(speaker.saying(said) if speaker else lambda table, said=said: table.say(said))
            counts[FIGURES[row["kind"]]][outcome] += 1
            if options.failures and outcome not in ("at_once", "ignored"):
                print(outcome, row["before"], said, row["same_as"], trial.reply, sep=" // ")
    for name, figure in figures(counts).items():
        print(json.dumps({"figure": name, **figure}))


if __name__ == "__main__":
    main()
