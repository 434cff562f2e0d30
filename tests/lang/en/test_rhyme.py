import pytest

from host.lang.en.accents import arguable
from host.lang.en.lexicon import lexicon
from host.lang.en.rhyme import family, homophones, rhymes


def pairs(text):
    return [pair.strip().split("/") for pair in text.split(",")]


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        "cat/hat, cat/acrobat, dog/log, frog/cog, lawn/don, draw/saw, money/honey, rabbit/habit, near/here,"
        "fire/higher, flower/hour, read/bed, read/seed, day/holiday, poet/know it, cat/top hat, blorp/warp, cat/zat"
    ),
)
def test_exact_rhymes(a, b):
    assert rhymes(a, b, exact=True) and rhymes(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        "time/line, time/mind, cat/cap, cat/cats, cat/bad, day/days, day/played, love/enough, table/maple, baby/crazy,"
        "tiger/spider, me/harmony, heart/park, home/alone, girl/world"
    ),
)
def test_near_rhymes(a, b):
    assert rhymes(a, b) and rhymes(b, a)
    assert not rhymes(a, b, exact=True)


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        "cat/calm, cat/can't, cat/man, cat/cut, cat/dog, time/tiger, time/tie, car/core, for/her, cough/though,"
        "day/cake, cat/batter, nose/road, bee/happy, hot/heart, cat/李, 李/王"
    ),
)
def test_misses(a, b):
    assert not rhymes(a, b) and not rhymes(b, a)


@pytest.mark.parametrize(("word", "exact"), [("time", False), ("day", True), ("blorp", False), ("silly", False)])
def test_a_family_is_all_that_rhymes_commonest_first(word, exact):
    common = lexicon().words[:4000]
    expected = [other for other in common if rhymes(word, other, exact)]
    assert expected
    assert list(family(word, exact)[: len(expected)]) == expected
    assert all(rhymes(word, other, exact) for other in family(word, exact))


def test_what_cannot_be_said_has_no_family():
    assert family("李") == ()


def test_homophones():
    assert all(homophones(*pair) for pair in pairs("night/knight, two/too, red/read, Blorp/blorp, 李/李, fone/phone"))
    assert not any(homophones(*pair) for pair in pairs("cat/hat, cat/cats, are/or, 李/王"))


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        "lorry/sorry, quarry/sorry,"
        " door/law, car/spa, farm/calm, water/quarter, beer/idea, sauce/horse, grass/farce, laugh/scarf, poor/paw,"
        "pasta/faster, father/rather, book/luck, good/food, pen/pin"
    ),
)
def test_what_rhymes_in_a_major_accent_is_a_near_rhyme(a, b):
    assert rhymes(a, b) and rhymes(b, a) and b in family(a)
    assert not rhymes(a, b, exact=True)


@pytest.mark.parametrize(
    ("a", "b"), pairs("drunk/chipmunk, orange/door hinge, orange/porridge, money/twenty, love/move, scone/gone")
)
def test_arguable(a, b):
    assert not rhymes(a, b) and arguable(a, b) and arguable(b, a)


@pytest.mark.parametrize(("a", "b"), pairs("light/table, cough/though, cat/dog, cat/light, blue/green, money/table"))
def test_plain_misses(a, b):
    assert not rhymes(a, b) and not arguable(a, b) and not arguable(b, a)
