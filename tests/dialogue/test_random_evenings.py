"""Random typed lines and waits, through a whole host."""

import json
from random import Random

import pytest

from host.game.cards import RANKS
from host.game.rules import RULES
from host.lang.en.commands import COMMANDS
from host.lang.en.phrasing import PHRASES
from host.lang.en.templates import wordings
from host.narrate.dial import Banter

NAMES = ("Ann", "Ben", "Cy", "Jack", "Zoë")
EXPECTS = {"draw", "player", "word", "category", "answer", "rule", "statement", "name", "yes-no", "nothing"}
OWED = {
    "draw": ["draw", "draw", "seven", "king", "nine of clubs", "Eve joins"], "player": [*NAMES, "nobody"],
    "word": ["cat", "you pick"], "category": ["animals", "odd {things}"], "rule": ["no {names}", "cancel rule one"],
    "answer": ["hat", "bat", "dog", "challenge", "objection", "@wait 10"], "statement": ["I never ski", "Ann has"],
    "name": [*NAMES, "done"], "yes-no": ["yes", "no", "@wait 8"], "nothing": ["resume", "new game", "undo"],
}  # fmt: skip
SLOTS = {
    "{player}": NAMES, "{player's}": [f"{name}'s" for name in NAMES], "{draw}": ["draw"], "{rule}": list(RULES),
    "{rank}": list(RANKS.values()), "{ranks}": ["threes", "sixes", "kings"], "{card}": ["seven", "two of clubs"],
    "{suited}": ["ace of spades"], "{letter}": ["K"], "{code}": ["9H"], "{number}": ["1", "2"], "{amount}": ["half"],
    "{group}": ["guys", "girls"], "{book}": ["classic", "official"], "*": [*NAMES, "cat", "rhyme and mate", "{0}"],
    "{option}": [option["say"][0] for option in PHRASES["options"]],
}  # fmt: skip
TEMPLATES = [templates for command in COMMANDS.values() for templates in (command.say, command.typed) if templates]


def any_phrase(random):
    words = random.choice(wordings(random.choice(random.choice(TEMPLATES)))).split()
    return " ".join(random.choice(SLOTS.get(word, [word])) for word in words)


@pytest.mark.parametrize("seed", range(8))
def test_the_host_always_has_the_words_and_the_game_resumes(table, seed):
    random = Random(seed)
    cards = "\n".join(f"cards.{rank} = {random.sample(list(RULES), 2)}" for rank in random.sample(list(RANKS), seed))
    game = table(players=None if seed % 3 else ",".join(NAMES), rules_file=cards, seed=seed, banter=Banter.LOTS)
    for _ in range(300):
        likely = random.choice(OWED[game.state["expects"]])
        other = random.choice(["undo", "no", "objection", f"@wait {random.choice([3, 70])}"])
        said = game.say(line := random.choices([likely, any_phrase(random), other], [5, 4, 1])[0])
        assert ("None" not in said or "none" in line) and "  " not in said and ".." not in said
        assert json.loads(json.dumps(game.state))["expects"] in EXPECTS
    assert table(players=None, resume=True).state == game.state
