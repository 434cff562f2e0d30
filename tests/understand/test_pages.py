"""The pages on what to say and on script mode are true to the host."""

import json
import re
from fnmatch import fnmatch
from pathlib import Path

from host.game.moves import Player, Question
from host.game.state import Phase
from host.lang.en.commands import COMMANDS
from host.lang.en.text import normalise
from host.understand.phrasebook import phrasebook

DOCS = Path(__file__).parents[2] / "docs"


def test_every_quoted_phrase_is_listened_for_and_can_be_typed():
    book = phrasebook(tuple(map(Player, ("Ann", "Ben", "Cy"))), "draw", frozenset())
    open_ended = [wording for wording in book.spoken if "*" in wording]
    quoted = re.findall('"(.+?)"', (DOCS / "what-to-say.md").read_text(encoding="utf-8"))
    assert len(quoted) > 60
    for phrase in quoted:
        said = normalise(phrase)
        assert said in book.spoken or any(fnmatch(said, wording) for wording in open_ended), phrase
        assert book.read(phrase, COMMANDS), phrase


def test_the_script_page_shows_a_real_reply_and_every_key_and_question(table):
    page = (DOCS / "script-mode.md").read_text(encoding="utf-8")
    example = json.loads(re.search("(?s)```json(.*?)```", page)[1])
    game = table("9H")
    assert (game.say("draw", "went", "bent"), game.state) == (" ".join(example["said"]), example["state"])
    assert [name for name in (*game.state, *Question, *Phase) if f"`{name}`" not in page] == []
