import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from host.errors import Problem
from host.game.book import BOOKS, Options, OwnRule, shipped
from host.game.cards import RANKS
from host.game.rules import RULES
from host.rulesfile import book_data, book_from, dump_book, load_book, template
from host.rulesfile.read import MAX_BYTES

HOUSE = Path(__file__).with_name("house.toml")
HOUSE_BOOK = replace(
    shipped("classic")
    .with_card("10", "social")
    .with_card("J", "never-have-i-ever")
    .with_card("Q", "question-master", "thumb-master")
    .with_card("6", OwnRule("Santé", "Raise a glass, and say why.", "everyone"))
    .with_options(rhyme_seconds=7.5, category_seconds=15, rule_penalty=3, rhymes="exact", split_cup=True),
    groups={"guys": ("Ben", "José"), "girls": ("Ann", "Di")},
)


@pytest.fixture
def load(tmp_path):
    def load(content):
        file = tmp_path / "mine.toml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_book(str(file))

    return load


def test_a_rules_file_changes_only_what_it_names():
    assert load_book(str(HOUSE)) == HOUSE_BOOK


def test_an_empty_file_is_the_official_book(load):
    assert load("") == shipped("official")


def test_a_shipped_book_loads_in_any_case_and_needs_nothing_heavy():
    code = (
        "import sys, host.rulesfile; assert host.rulesfile.load_book(' CLASSIC').name == 'classic';"
        "assert not {'numpy', 'rich', 'tomli_w', 'host.lang.en.crude'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("é", "e\u0301"),
        lambda text: text.replace("\n", " \t\n\n  ").replace(" = ", "=").replace('="', '=" '),
    ],
)
def test_how_it_was_saved_makes_no_difference(load, saved):
    assert load(saved(HOUSE.read_text(encoding="utf-8"))) == HOUSE_BOOK


def test_how_it_was_typed_makes_no_difference(load):
    typed = """
        Version = "1"
        EXTENDS = "Classic"
        [Cards]
        ten = "SOCIAL"
        Jacks = "Never Have I Ever"
        q = "Question Master, thumb_master"
        Sixes = [{ Title = "Santé", SAY = "Raise a glass,  and say why.", Drinks = "Everybody" }]
        King = "King\u2019s Cup"
        [OPTIONS]
        Rhyme-Seconds = "7.5"
        "category seconds" = 15.0
        rulePenalty = " 3 "
        rhymes = "Exact"
        split_cup = "Yes"
        mutual_mates = "no"
        center = "Cup"
        ends = "Fourth King"
        [groups]
        Guys = "Ben, José"
        Chicks = ["Ann", "Di"]
    """
    assert load(typed) == HOUSE_BOOK


def test_any_rule_goes_on_any_card_under_its_name_in_words():
    for rule in RULES:
        cards = {name.title(): rule.replace("-", " ").title() for name in RANKS.values()}
        assert book_from({"cards": cards}).cards == dict.fromkeys(RANKS, (rule,))
    assert book_from({"cards": {"Queen": "Chicks"}}).cards["Q"] == ("girls",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[cards]\nQeen = "me"', 'cards: "Qeen" is not a card; did you mean "Q"?'),
        ('[cards]\nQueen = "thumbmastr"', 'cards.Queen: "thumbmastr" is not a rule; did you mean "thumb-master"?'),
        ('[cards]\nQ = "question"', '"question" is not a rule'),
        ('[cards]\n4 = "Everyone does a dance"', '; or write your own, as in { title = "Toast", '),
        ("[cards]\nQ = true", 'cards.Q: "true" is not a rule; choose from waterfall, '),
        ('[cards]\nQ = [["me"]]', "cards.Q: a list is not a rule"),
        ('[cards]\n10 = "me"\nten = "you"', 'cards: "10" and "ten" are the same thing'),
        ("[cards]\nQ = []", "cards.Q: this card has no rule"),
        ('[cards]\nQ = " "', "cards.Q: this card has no rule"),
        ('[cards]\nQ = ["me", "Me"]', 'cards.Q: "me" is there twice'),
        (f"[cards]\nQ = {json.dumps([*RULES][:9])}", "cards.Q: this card has 9 rules"),
        ('[cards]\n6 = { say = "Hi" }', "cards.6: your own rule needs a title"),
        ('[cards]\n6 = { titel = "Hi" }', 'did you mean "title"?'),
        ('[cards]\n6 = { title = "Hi", drinks = "evryone" }', 'did you mean "everyone"?'),
        (f'[cards]\n6 = {{ title = "{"x" * 41}" }}', "has 41 characters; shorten it to 40"),
        (f'[cards]\n6 = {{ title = "Hi", say = "{"x" * 301}" }}', "cards.6.say: "),
        ('[cards]\n6 = { title = "\\u001b[2J" }', 'cards.6.title: "\\x1b[2J" holds a control character'),
        ('[cards]\n4 = { title = "Whores" }', "cards.4.title: the official book prohibits crude card names"),
        ('[titles]\nguys = "D1cks"', "titles.guys: the official book prohibits crude card names"),
        ("[options]\nrhyme_secs = 8", 'options: "rhyme_secs" is not an option; did you mean "rhyme_seconds"?'),
        ('[options]\nrhymes = "exat"', 'options.rhymes: "exat" is not one of its choices; did you mean "exact"?'),
        *(
            (f"[options]\nrhyme_seconds = {bad}", "from 1 to 120")
            for bad in (0, -5, "nan", "inf", "1e9", "true", '"7,5"')
        ),
        ("[options]\nrule_penalty = 1.5", "options.rule_penalty: write a whole number"),
        ("[options]\nwaterfall_count = 500", "options.waterfall_count: write a number from 0 to 30"),
        ('[options]\nsplit_cup = "maybe"', "options.split_cup: write true or false"),
        ('[groups]\nguys = ["José"]\ngirls = ["JOSE"]', 'groups: "JOSE" is in both groups'),
        ('[groups]\nguys = [""]', 'groups.guys: "" is not a name'),
        ('extends = "clasic"', 'extends: "clasic" is not a book; did you mean "classic"?'),
        ("[optoins]", 'did you mean "options"?'),
        ("cards = 3", "cards: this must be a section"),
        ('Q = "me"', 'move the line for "Q" under [cards]'),
        ('[groups]\nrhymes = "exact"', 'move the line for "rhymes" under [options]'),
        ('[cards]\nextends = "classic"', 'move the line for "extends" to the top'),
        ("[jokers]\n[cards]\n[Cards]", '"jokers" is not a part of a rules file'),
        ("jokers = 2\nversion = 2", "version: these rules are in format 2"),
        ("[cards]\nQ = \u00abme\u00bb\n", "line 2 (Q = \u00abme\u00bb): it has curly quotes"),
        ("[cards]\r\n\r\nK = King's Cup\r\n", "line 3 (K = King's Cup): put words in quotes"),
        ("[cards]\nQ = [floor, me]", "put words in quotes"),
        ("[options]\nsplit_cup = True # yes", "line 2 (split_cup = True # yes): write true or false, in small letters"),
        ("[options]\nrhyme seconds = 8", "a key has no spaces"),
        ("[options]\nrhyme_seconds = 8 s", "write the number alone"),
        ("[options]\nrhyme_seconds: 8", "write a key, = and a value"),
        ('[cards]\nQ = "me\nJ = "me"', 'line 2 (Q = "me): a quote is not closed'),
        ('[cards]\nQ = "me"\nQ = "you"', 'line 3 (Q = "you"): this is in the file twice'),
        ('[cards]\nQ = "me", "you"', "put a list in square brackets"),
        ('[cards]\nQ = ["me" "you"]', "put a comma"),
        ('[cards]\nQ = ["me", "you"\n\n', "line 2 "),
        ('[cards]\nQ = { title = "Hi",\n say = "Hi" }', "on one line"),
        ('[cards]\nQ = { title = "Say "hi" now" }', "the quotes end too early"),
        ('[cards]\nQ\u200b= "me"', "an invisible character"),
        ("```toml\n[cards]\n```", "line 1 (```toml): this belongs to the page"),
        ("[cards", "write a section's name alone"),
        ('extends = "classic"'.encode("utf-16"), "save it as plain text with the encoding UTF-8"),
        ('extends = "classic"'.encode("utf-16-le"), "UTF-8"),
        ('[groups]\nguys = ["José"]'.encode("cp1252"), "UTF-8"),
        pytest.param("a = " + "[" * 5000, "not a rules file", id="deep brackets"),
        pytest.param("a." * 5000 + "a = 1", "line 1 has over 200 full stops", id="deep key"),
        pytest.param('"="' + ".a" * 2000 + " = 1", "line 1 has over 200 full stops", id="deep quoted key"),
        pytest.param("\nx = {" + "a." * 2000 + "a = 1}", "line 2 has over 200 full stops", id="deep inner key"),
        pytest.param("".join(f"k{n}{'.a' * 200}=1\n" for n in range(99)), "10,000 full stops", id="many deep keys"),
        pytest.param("version = 0x" + "f" * 3600, "not a rules file", id="long version"),
        pytest.param("[cards]\nQ = 0o" + "7" * 5000, "not a rules file", id="long rule"),
        (
            "{\\rtf1\\ansi\\deff0 {\\fonttbl}\n\\f0 extends = classic\\par\n}",
            "line 1 (extends = classic): put words in quotes",
        ),
    ],
)
def test_a_mistake_is_explained(load, content, message):
    with pytest.raises(Problem) as problem:
        load(content)
    assert "mine.toml: " in str(problem.value)
    assert message in str(problem.value)
    assert str(problem.value).isprintable()


def test_the_size_limit_is_checked_before_reading(load, monkeypatch):
    assert load("#" * MAX_BYTES) == shipped("official")
    monkeypatch.delattr(Path, "read_text")
    with pytest.raises(Problem, match="200 kB at most"):
        load("#" * (MAX_BYTES + 1))


def test_the_largest_book_and_a_wordy_file_are_within_the_limits(load):
    own = [{"title": f"{n}{'🍺' * 39}", "say": "🍺" * 300} for n in range(8)]
    groups = {group: [f"{group[1]}{n:02}{'é' * 37}" for n in range(100)] for group in ("guys", "girls")}
    book = book_from({"cards": dict.fromkeys(RANKS, own), "groups": groups})
    assert load(dump_book(book)) == book
    assert load(f"# {'.' * 118}\n# {'We agreed this in 2019... Or so. ' * 40}\n" * 30) == shipped("official")


def test_what_is_not_a_file_is_refused_unopened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for source in (tmp_path / "pipe", tmp_path, os.devnull):
        with pytest.raises(Problem, match="folder, pipe or device"):
            load_book(str(source))


def test_a_missing_file_may_be_a_misspelt_book():
    with pytest.raises(Problem, match='ofical: there is no such book or file; did you mean "official"'):
        load_book("ofical")


def test_the_template_and_each_of_its_examples_load(load):
    assert load(template()) == shipped("official")
    examples = re.findall(r"(?m)^# (\w+ = .*)$", template())
    for example in examples:
        assert load(template().replace(f"# {example}", example)) != shipped("official")
    assert load(re.sub(r"(?m)^# (?=\w+ = )", "", template())).options.split_cup
    assert set(Options.__struct_fields__) <= {example.split()[0] for example in examples}
    assert all(rule in template() for rule in RULES)


@pytest.mark.parametrize(
    "book", [*map(shipped, BOOKS), HOUSE_BOOK, replace(shipped("classic"), titles={"me": "Moi"}, groups={"guys": ()})]
)
def test_a_dumped_book_loads_back(load, book):
    assert load(dump_book(book)) == book
    assert book_from(json.loads(json.dumps(book_data(book)))) == book


AWKWARD = st.text(st.sampled_from("\"'\\#=[]{},.\n\t <>&%$é🍺q1") | st.characters(), max_size=30)
DRINKS = st.sampled_from(get_args(OwnRule.__annotations__["drinks"]))
OWN_RULES = st.fixed_dictionaries({"title": AWKWARD.map("T{}".format), "say": AWKWARD, "drinks": DRINKS})


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(OWN_RULES | st.sampled_from([*RULES]), min_size=1, max_size=3), AWKWARD)
def test_users_text_stays_text(rules, name):
    try:
        book = book_from({"cards": {"2": rules}, "groups": {"guys": [f"Z{name}"]}})
    except Problem:
        assume(False)
    assert book_from(tomllib.loads(dump_book(book))) == book


KEYS = st.sampled_from(
    ["cards", "options", "groups", "titles", "version", "extends", "Q", "title", "guys", "rhymes", "me"]
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | AWKWARD | KEYS
DATA = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(DATA)
def test_any_data_gives_a_book_or_a_problem(data):
    try:
        assert book_from(data).cards.keys() == RANKS.keys()
    except Problem as problem:
        assert str(problem).isprintable()
