import pytest

from host.audio.devices import Device, choose, without_card_number
from host.doctor.choosing import settle
from host.errors import Problem


def devices(card):
    names = [
        "HDMI 0: MAI PCM (hw:0,0)",
        f"USB Microphone: Audio (hw:{card},0)",
        "USB Camera: Audio (hw:5,0)",
        "default",
    ]
    return [Device("microphone", without_card_number(name), name, name == "default") for name in names]


@pytest.mark.parametrize("name", ["usb  MICRO", " USB Microphone: Audio ", "USB Microphone: Audio (hw:1,0)"])
def test_a_name_still_finds_its_device_when_card_numbers_change(name):
    assert choose(devices(2), "microphone", name).address == "USB Microphone: Audio (hw:2,0)"


@pytest.mark.parametrize("card", [1, 2])
def test_of_two_cards_with_one_name_play_opens_the_one_that_the_doctor_saved(card, capsys):
    twins = devices(1) + devices(2)[1:2]
    address = f"USB Microphone: Audio (hw:{card},0)"
    for given in address, f"hw:{card}":
        assert choose(twins, "microphone", settle(twins, "microphone", given, None)).address == address
    assert address in capsys.readouterr().out  # or the list would show two equal lines


def test_a_monitor_never_stands_in_for_a_missing_default():
    monitor, real = Device("microphone", "Monitor", "a", False, monitor=True), Device("microphone", "USB", "b", False)
    assert choose([monitor, real], "microphone", None) == real


def test_no_name_means_the_default():
    assert choose(devices(1), "microphone", None).name == "default"


@pytest.mark.parametrize(
    ("role", "name", "message"),
    [
        ("microphone", "usb", "More than one microphone"),
        ("microphone", "0", "by name"),
        ("microphone", "usb mikrophone", "USB Microphone: Audio"),
        ("speaker", None, "No speaker was found"),
    ],
)
def test_a_bad_choice_says_what_to_do(role, name, message):
    with pytest.raises(Problem, match=message):
        choose(devices(1), role, name)
