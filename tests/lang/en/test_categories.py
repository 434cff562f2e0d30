from collections import defaultdict
from pathlib import Path

import pytest

from host.lang.en.answers import sounds_like_talk
from host.lang.en.categories import SHIPPED, Categories
from host.lang.en.lists import other_names
from host.lang.en.text import normalise

KNOWN = Categories()
PUBS = {"red lion": "Red Lion", "lion": "Red Lion", "cafe oto": "Café Oto", "seven stars": "7 Stars"}


def own(folder, content, name="pubs.txt"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Categories(folder)


def test_every_name_finds_a_category_and_no_two_lists_share_one():
    assert len(KNOWN.titles) >= 64
    assert [name for name in KNOWN.names if not KNOWN.find(name)] == []
    names = [normalise(name) for path in SHIPPED.iterdir() for name in (path.stem, *other_names(path))]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("Animals", "animals"),
        ("um, animal", "animals"),
        ("types of dog", "dog breeds"),
        ("different kinds of cheese", "cheeses"),
        ("brands of cereal", "cereals"),
        ("cereal brands", "cereals"),
        ("makes of car", "car makes"),
        ("colors", "colours"),
        ("candy", "sweets"),
        ("the category is capital cities", "capitals"),
        ("Pokémon", "Pokemon"),
        ("U.S. states", "US states"),
    ],
)
def test_find(said, title):
    assert KNOWN.find(said).title == title


def test_an_unlisted_category_is_not_found():
    assert KNOWN.find("things in Ben's car") is KNOWN.find("") is None


def test_aliases_plurals_and_articles_are_one_answer():
    countries, animals = KNOWN.find("countries"), KNOWN.find("animals")
    assert countries.key("USA") == countries.key("um, America") == countries.key("the U.S.A.") != countries.key("UK")
    assert animals.key("hippos") == animals.key("a hippopotamus") != animals.key("rhino")
    assert animals.key("the blorps") == "blorp"
    assert KNOWN.find("bands").members["beatles"] == "The Beatles"


@pytest.mark.parametrize("title", KNOWN.titles)
def test_no_member_repeats_another_or_is_taken_for_talk(title):
    category, by_key = KNOWN.find(title), defaultdict(set)
    for form, member in category.members.items():
        by_key[category.key(form)].add(member)
    assert [members for members in by_key.values() if len(members) > 1] == []
    assert list(filter(sounds_like_talk, category.members)) == []


def test_the_manual_lists_every_category():
    manual = " ".join((Path(__file__).parents[3] / "docs/players/house-rules.md").read_text(encoding="utf-8").split())
    assert ", ".join(sorted(KNOWN.titles, key=str.casefold)) in manual


@pytest.mark.parametrize(
    "content",
    [
        "Red Lion = Lion\nCafé Oto\n7 Stars",
        "\ufeffRed Lion, Lion\r\n\r\nCafé Oto\r\n7 Stars\r\n",
        "# ours\nPubs\n- Red Lion=Lion # the best\n* Café Oto (closed Mondays)\n• 7 Stars,\n",
        "Near us:\n1. Red Lion; Lion\n2) Café Oto\n3. 7 Stars",
        "1 Red Lion\tLion\n2 Café Oto\n3 7 Stars\n",
        '  "Red  Lion","Lion"\r"Café Oto"\r---\r7 Stars\r',
    ],
)
def test_a_list_as_people_type_it(tmp_path, content):
    assert own(tmp_path, content).find("pubs").members == PUBS


def test_a_list_is_named_by_its_file_and_its_also_line(tmp_path):
    categories = own(tmp_path, "Red Lion\nAlso: locals, bars\nCrown", "Our_local-pubs.TXT.txt")
    assert categories.find("a bar") is categories.find("our local pubs")
    assert "Our local pubs" in categories.titles and "locals" in categories.names


def test_a_list_with_a_shipped_name_extends_it(tmp_path):
    categories = own(tmp_path, "Narnia\nBlighty = England", "Country.txt")
    countries = categories.find("countries")
    assert categories.titles == KNOWN.titles
    assert {"narnia", "france"} <= set(countries.members)
    assert countries.key("Blighty") == countries.key("England")
    assert "narnia" not in KNOWN.find("countries").members


def test_a_missing_folder_and_stray_files_change_nothing(tmp_path):
    assert Categories(tmp_path / "none").titles == KNOWN.titles
    for name in "._pubs.txt", "~$pubs.docx", "pubs.txt~", "#pubs.txt#", "Thumbs.db", "desktop.ini":
        categories = own(tmp_path, b"\0\xff", name)
    assert (categories.titles, categories.problems) == (KNOWN.titles, [])


@pytest.mark.parametrize("name", ["pubs.csv", "pubs.md", "pubs.docx", "pubs", "pubs.txt.rtf", "ours/pubs.txt"])
def test_a_list_that_is_not_a_text_file_in_the_folder_gets_a_notice(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    categories = own(tmp_path, "Swan\nBell\n", name)
    [problem] = categories.problems
    assert str(tmp_path / Path(name).parts[0]) in problem and ".txt" in problem
    assert categories.titles == KNOWN.titles


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# ours\nRed Lion, Crown, Swan\n", "line 2 could be several members"),
        ("Pubs\nRed Lion, Crown\n", "line 2 could be several members"),
        ("Bell\na, b, c, d, e, f\n", "line 2 could be several members"),
        ("Bell\n" + "very " * 30, "shorten line 2"),
        ("# nothing\n", "at least one member"),
        ("Bell\nCafé".encode("cp1252"), "UTF-8 text: line 2"),
        ("Bell".encode("utf-16"), "UTF-8"),
        ("Bell".encode("utf-16-le"), "UTF-8"),
        ("{\\rtf1 Bell}", "plain"),
        pytest.param("Bell\n" * 200_001, "1 MB", id="too big"),
    ],
)
def test_mistakes_name_the_file_and_the_cause(tmp_path, content, message):
    own(tmp_path, "Mill Lane", "streets.txt")
    categories = own(tmp_path, content)
    [problem] = categories.problems
    assert message in problem and "pubs.txt" in problem
    assert categories.titles == (*KNOWN.titles, "streets")


def test_a_file_in_place_of_the_folder_is_a_problem(tmp_path):
    (tmp_path / "lists").touch()
    assert "a folder of lists" in Categories(tmp_path / "lists").problems[0]
