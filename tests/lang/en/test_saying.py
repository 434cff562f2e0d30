# ruff: noqa: RUF001
import pytest

from host.lang.en.names import first_names
from host.lang.en.phones import encode, unstressed
from host.lang.en.saying import saying
from host.lang.en.sounds import respell
from host.understand.naming import as_it_sounded
from host.voice.piper import clauses


def said(name, heard=""):
    """What Piper is given for a player who was heard to say their name so."""
    player = as_it_sounded(name, unstressed(encode(heard)))
    way = saying(player.name, player.sound, player.spoken).get(name)
    return clauses(f"[[{way[0]}]]" if way else name, "en")[0].rstrip(".")


@pytest.mark.parametrize(
    ("name", "heard", "sound"),
    [
        ("Ben", "", "bˈɛn"),
        ("Ben", "P EH N", "bˈɛn"),  # a slip of the ear
        ("Cillian", "", "kˈɪliən"),
        ("Andrea", "AE N D R IY AH", "ˈandɹiə"),
        ("Andrea", "AA N D R EY AH", "ˌɒndɹˈeɪə"),
        ("Hamish", "HH EY M IH SH", "hˈeɪmɪʃ"),  # the dictionary has it wrong
        ("Dzintars", "Z IH N T AA R S", "zˈɪntɑːs"),
        ("Xolwe", "K AH L W EY", "kəlwˈeɪ"),
    ],
)
def test_a_name_is_said_as_its_owner_said_it(name, heard, sound):
    assert said(name, heard) == sound


def test_the_possessive_and_the_spare_voice_follow():
    heard = unstressed(encode("K AH L W EY"))
    ways = saying("Xolwe", heard, respell(heard))
    assert ways == {"Xolwe": ("k|@|l|w|'eI", "kull-way"), "Xolwe's": ("k|@|l|w|'eI|z", "kull-way's")}


@pytest.mark.parametrize("name", [*first_names()[::100], "李", "R2 [[D2]]", "Mary Jo"])
def test_any_name_gives_only_phonemes(name):
    for phonemes, _ in saying(name).values():
        assert phonemes and not set(phonemes) & set("[] ")
