import pytest

from host.lang.en.names import first_names, sound_alike, spelled
from host.lang.en.phones import phone_names
from host.lang.en.sounds import pronounce
from host.lang.en.text import normalise


def test_names_are_listed_once_and_as_written():
    assert {"Siobhan", "Nguyen", "DJ", "José"} <= set(first_names())
    assert len(set(map(normalise, first_names()))) == len(first_names()) > 1400


@pytest.mark.parametrize(
    ("name", "sound"),
    [("Siobhan", "SH AH V AO N"), ("Nguyen", "W IH N"), ("AJ", "EY JH EY"), ("Niamh", "N IY V"), ("Tadhg", "T AY G")],
)
def test_hard_names(name, sound):
    assert phone_names(pronounce(name)[0]) == sound.split()


@pytest.mark.parametrize(
    ("names", "alike"),
    [(pair, True) for pair in ("Ann Anne", "Jon John", "Ben Ken", "Dan Don", "Ann Dan", "Tim Kim", "Mary Harry")]
    + [(pair, False) for pair in ("Ann Ben", "Amy Andy", "Di Eve", "Ann Anna", "Tom Sarah", "Jack Jill")],
)
def test_sound_alike(names, alike):
    a, b = (pronounce(name)[0] for name in names.split())
    assert sound_alike(a, b) == sound_alike(b, a) == alike


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("s i o b h a n", "Siobhan"),
        ("S-I-O-B-H-A-N.", "Siobhan"),
        ("ess eye oh", "Sio"),
        ("bee eye double l", "Bill"),
        ("oh double you ee en", "Owen"),
        ("it's spelled capital z, e, d as in dog", "Zed"),
        ("dee jay", "DJ"),
        ("j o s e", "José"),
        ("j o hyphen a n n", "Jo-Ann"),
        ("Siobhan", None),
        ("Jay", None),
        ("see you later", None),
        ("b e double", None),
        ("", None),
    ],
)
def test_spelled(text, name):
    assert spelled(text) == name
