"""Which rules the next game starts with."""

import pytest

from host.game.book import shipped
from host.home import Home

MINE = '[cards]\n3 = { title = "Toast" }'


@pytest.mark.parametrize("restart", [None, {"resume": True}, {"offer": True}])
def test_a_game_with_a_rules_file_leaves_the_remembered_rules_alone(table, tmp_path, restart):
    table().play("classic rules")
    game = table("3H", rules_file=MINE).play("draw -> Toast")
    if restart:
        game = table(players=None, **restart).play("yes" if "offer" in restart else "")
    game.play("tens are social\nwhat is a ten -> Social\nwhat is a three -> Toast")
    assert Home(tmp_path).settings.book == shipped("classic")


@pytest.mark.parametrize("restart", [{"resume": True}, {"offer": True}])
def test_a_resumed_game_with_the_tables_own_rules_goes_on_remembering(table, restart):
    table("3H").play("classic rules\ndraw")
    table(players=None, **restart).play("yes" if "offer" in restart else "").play("tens are social")
    table().play("what is a ten -> Social\nwhat is a six -> Chicks")
