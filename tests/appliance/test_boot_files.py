from random import Random

import pytest

from host.home import Home
from host.session.boot import Boot
from host.session.options import Options

SETTINGS = "version = 1\nplayers = Zoë, Ben and Cy\nreal cards = yes\nspeaker = jack\nlight = off\nbutton = 23\n"
RULES = '[cards]\nQ = { title = "Café", say = "Order a round" }\n'


def rich(text):
    """As TextEdit saves a new document."""
    body = "".join(char if char.isascii() else f"\\'{char.encode('cp1252').hex()}" for char in text)
    body = body.replace("{", "\\{").replace("}", "\\}").replace("\n", "\\\n")
    head = "{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n{\\fonttbl\\f0\\fswiss\\fcharset0 Helvetica;}\n"
    return (
        head
        + "{\\colortbl;\\red255\\green255\\blue255;}\n{\\*\\expandedcolortbl;;}\n\\pard\\tx566\n\n\\f0\\fs24 \\cf0 "
        + body
        + "}"
    )


def curled(text):
    return text.replace(' "', " \u201c").replace('"', "\u201d")


WAYS = {
    "clean": ("{}.toml", str),
    "Notepad": ("{}.toml.txt", lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n")),
    "TextEdit, plain": ("kings-cup/{}.txt", curled),
    "TextEdit": ("{}.rtf", lambda text: rich(curled(text))),
}


@pytest.fixture
def boot(tmp_path):
    def boot(files):
        for name, text in files.items():
            (file := tmp_path / "boot" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
        found = Boot(tmp_path / "boot", home := Home(tmp_path / "home"), tmp_path)
        found.options = found.added_to(Options())
        found.setup = found.options.set_up(home.settings, Random())
        return found

    return boot


@pytest.mark.parametrize("way", WAYS)
def test_files_are_read_as_editors_save_them(boot, way):
    name, saved = WAYS[way]
    files = {name.format("Settings"): saved(SETTINGS), name.format("rules"): saved(RULES), "._rules.txt": b"\0\5"}
    found = boot(files | {"config.txt": "arm_64bit=1"})
    assert found.faults == []
    assert [each.name for each in found.setup.players] == ["Zoë", "Ben", "Cy"]
    assert (found.setup.real_cards, found.setup.book.cards["Q"][0].title) == (True, "Café")
    assert (found.speaker, found.pins) == ("Headphones", {"button": 23, "light": None})


def test_a_setting_is_read_as_people_type_it(boot):
    found = boot(
        {"settings.txt": "# ours\n  Draw_Word: \u201cCheers\u201d  # loud\nBANTER=No\nButton = GPIO 5\nvoice =\n"}
    )
    assert (found.faults, found.setup.draw_word, found.options.banter) == ([], "Cheers", "off")
    assert found.pins == {"button": 5, "light": 27}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("bantr = off", "line 2: there is no such setting. Did you mean banter?"),
        ("banter off", "line 2: write a setting, an equals sign and a value."),
        ("board = maybe", "write yes or no"),
        ("light = 40", "a GPIO number from 2 to 27"),
        ("light = 17", "the button and the light need a pin each"),
        ("real cards = no", "real cards is set twice"),
        ("players = Ann, Ben", "3 to 20 players, not 2"),
        ("draw word = undo", "already means something"),
        ("voice = piper:nobody", "no voice called"),
        ("version = 2", "only version 1"),
    ],
)
def test_a_fault_is_told_and_costs_only_its_line(boot, line, told):
    found = boot({"settings.txt": f"real cards = yes\n{line}\n"})
    ((file, text),) = found.faults
    assert (file, told in text, "--" in text, found.setup.real_cards) == ("settings", True, False, True)


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"rules.txt": "[cards]\nQ = flor"}, "line 2 (Q = flor): put words in quotes"),
        ({"rules.txt": RULES.encode("utf-16")}, "this is not plain UTF-8"),
        ({"rules.txt": RULES, "rules.rtf": rich(RULES)}, "there is more than one"),
        ({"settings.txt": SETTINGS.encode("cp1252")}, "this is not plain UTF-8"),
        ({"settings.txt": "#" * 30_000}, "it is over 20 kilobytes"),
    ],
)
def test_a_file_that_cannot_be_used_is_told_and_play_goes_on(boot, files, told):
    found = boot(files)
    assert [text.startswith(told) for _, text in found.faults] == [True]
    assert found.setup.book.cards["Q"] == ("question-master",)
