import os
import threading
import time
from contextlib import closing

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from host.appliance import button
from host.appliance.light import BLINKS, Light
from host.game import moves
from tests.session.live.table import until

ENTER, CONTROL, VOLUME_UP = 28, 29, 115


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", factory := MockFactory())
    yield factory
    factory.close()


@pytest.fixture
def presses(monkeypatch):
    """With what it has reported, in `made`."""
    monkeypatch.setattr(button, "HOLD_S", 0.5)
    made = []
    presses = button.Presses(made.append)
    presses.made = made
    return presses


def press(game, long=False):
    game.say("@wait 0")
    game.session.reply(game.session.conversation.press(long))
    return game.said


def test_a_button_on_a_pin_gives_one_press_for_a_double_tap_and_a_long_one_while_it_is_held(pins, presses):
    with closing(button.on_pin(17, presses)):
        pin = pins.pin(17)
        for _ in range(2):
            pin.drive_low()
            pin.drive_high()
        assert presses.made == [False]
        pin.drive_low()
        until(lambda: presses.made == [False, True])
        pin.drive_high()
        assert presses.made == [False, True]


def test_a_usb_button_may_come_late_and_type_several_keys_and_a_volume_key_is_none(presses, tmp_path, monkeypatch):
    monkeypatch.setattr(button, "DEVICES", tmp_path)
    monkeypatch.setattr(button, "SCAN_S", 0.05)
    reader = threading.Thread(target=button.follow_keys, args=[presses, stopped := threading.Event()])
    reader.start()
    os.mkfifo(tmp_path / "event3")
    keys = (VOLUME_UP, 1), (VOLUME_UP, 0), (CONTROL, 1), (ENTER, 1), (ENTER, 2), (ENTER, 0), (CONTROL, 0)
    with (tmp_path / "event3").open("wb", buffering=0) as device:
        try:
            device.write(b"".join(button.EVENT.pack(0, 0, 1, *each) for each in keys[:2]))
            time.sleep(0.3)
            assert presses.made == []
            device.write(b"".join(button.EVENT.pack(0, 0, 1, *each) for each in keys[2:]))
            until(lambda: presses.made)
        finally:
            stopped.set()
            reader.join()
    assert presses.made == [False]


@pytest.mark.parametrize("sign", BLINKS)
def test_the_light_blinks_for_each_sign_and_is_steady_while_listening(pins, sign):
    with closing(Light(27)) as light:
        pin = pins.pin(27)
        light.show(sign)
        until(lambda: [each.state for each in pin.states][-2:] == [True, False])
        light.show("listening")
        pin.clear_states()
        time.sleep(0.3)
        assert [each.state for each in pin.states] == [True]


def test_a_press_draws_answers_yes_and_resumes_and_a_long_one_pauses(table):
    game = table("3H,3S")
    assert "Three of hearts" in press(game)
    assert "Paused" in press(game, long=True)
    assert "Resumed" in press(game)
    game.say("end game")
    press(game)
    game.shows(over=True)
    assert "Start a new game?" in press(game)


@pytest.mark.parametrize("too_loud", [False, True])
def test_the_button_alone_gets_through_a_game_and_gives_nobody_a_penalty(table, too_loud):
    game = table("2H,8H,9H,10H,JH,KH,KS,KD,KC")
    game.tap(moves.Referee(by_ear=not too_loud))
    for _ in range(20):
        if not game.state["over"]:
            press(game)
    game.shows(over=True)
    assert list(game.drinks.values()) == [1]  # the cup
