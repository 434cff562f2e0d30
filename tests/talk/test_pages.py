"""The pages on what to say and on script mode are true to the host."""

import json
import re
from fnmatch import fnmatch
from pathlib import Path

from host.game.moves import Player
from host.talk.lines import SCRIPT
from host.talk.phrasebook import PHRASES, phrasebook
from host.words.text import normalise

DOCS = Path(__file__).parents[2] / "docs"


def test_every_quoted_phrase_is_listened_for_and_can_be_typed():
    book = phrasebook(tuple(map(Player, ("Ann", "Ben", "Cy"))), "draw", frozenset())
    open_ended = [wording for wording in book.spoken if "*" in wording]
    quoted = re.findall('"(.+?)"', (DOCS / "what-to-say.md").read_text(encoding="utf-8"))
    assert len(quoted) > 80
    for phrase in quoted:
        said = normalise(phrase)
        assert said in book.spoken or any(fnmatch(said, wording) for wording in open_ended), phrase
        assert book.read(phrase, PHRASES["intents"]), phrase


def test_the_script_page_shows_a_real_reply_and_every_key_and_question(table):
    page = (DOCS / "script-mode.md").read_text(encoding="utf-8")
    example = json.loads(re.search("(?s)```json(.*?)```", page)[1])
    game = table("9H")
    assert (game.say("draw", "went", "bent"), game.state) == (" ".join(example["said"]), example["state"])
    kinds = {line.removeprefix("ask-") for line in SCRIPT["lines"] if line.startswith("ask-")} - {"said-draw"}
    assert [name for name in (*game.state, *kinds) if f"`{name}`" not in page] == []
