"""The manual is true to the host."""

import json
import re
from fnmatch import fnmatch
from pathlib import Path

import pytest

from host.appliance import bootfiles
from host.game.moves import Player, Question
from host.game.state import Phase
from host.lang.en.commands import COMMANDS
from host.lang.en.text import normalise
from host.understand.phrasebook import phrasebook
from tests.docs.pages import PAGES, text

DOCS = Path(__file__).parents[2] / "docs"


def test_every_quoted_phrase_is_listened_for_and_can_be_typed():
    book = phrasebook(tuple(map(Player, ("Ann", "Ben", "Cy"))), "draw", frozenset())
    open_ended = [wording for wording in book.spoken if "*" in wording]
    quoted = re.findall('"(.+?)"', (DOCS / "players/what-to-say.md").read_text(encoding="utf-8"))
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


def test_the_readmes_transcript_is_real(table):
    game, transcript = table("9H"), re.search(r"(?s)```text\n(.*?)```", text("README.md"))[1].splitlines()
    assert [line for words in transcript[::2] for line in (words, f"  {game.say(words[2:])}")] == transcript


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!http)(.+?)\)", text(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        headings = re.findall(r"(?m)^#+ (.*)", text(target)) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], link


def test_the_pis_page_shows_every_setting_and_no_fault(tmp_path):
    (tmp_path / "settings").write_text(re.search(r"(?s)```ini\n(.*?)```", text("docs/players/raspberry-pi.md"))[1])
    found = bootfiles.read(tmp_path)
    assert (set(found.settings), found.faults) == (set(bootfiles.KEYS), [])
