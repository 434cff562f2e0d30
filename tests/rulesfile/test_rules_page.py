import re
import tomllib

from host.game.book import Options, shipped
from host.game.rules import RULES
from host.rulesfile import book_from
from tests.rulesfile.card_table import PAGE, fresh_page

TEXT = PAGE.read_text(encoding="utf-8")


def test_the_card_table_is_up_to_date():
    assert fresh_page() == TEXT, "run: uv run python -m tests.rulesfile.card_table"


def test_every_rule_and_option_has_a_row():
    rows = re.findall(r"(?m)^\| (`.*?`) \|", TEXT.partition("<!-- end of books -->")[2])
    assert {*RULES, *Options.__struct_fields__} <= set(re.findall("`(.*?)`", " ".join(rows)))


def test_every_example_loads():
    examples = re.findall(r"(?s)```toml\n(.*?)```", TEXT)
    assert examples
    for example in examples:
        assert book_from(tomllib.loads(example)) != shipped("official")
