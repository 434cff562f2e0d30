from contextlib import closing
from types import SimpleNamespace

import pytest

from host.appliance import bluetooth
from host.appliance.hotspot import ACTIVATED, DISCONNECTED, Hotspot
from host.session import speakers
from tests.appliance.conftest import ADAPTER, DEVICE, PHONE, TV


@pytest.fixture
def room(bluez, monkeypatch):
    """A host's keeper of speakers, with a card that plays on whatever is connected, and no waiting."""
    for name, seconds in {"ROUND_S": 0.01, "SEARCH_S": 0.03}.items():
        monkeypatch.setattr(bluetooth, name, seconds)
    for name in "LOOK_S", "CALL_BACK_S", "READY_S":
        monkeypatch.setattr(speakers, name, 0)

    def room(named=None, speaker="Headphones"):
        card = SimpleNamespace(
            names={"speaker": named}, devices={"speaker": speaker} if speaker else {}, used=[], told=[]
        )
        card.use = lambda role, name: card.used.append(name)
        card.keeper = speakers.Speakers(card, lambda line, **facts: card.told.append((line, *facts.values())))
        return card

    return room


def pair(card):
    card.keeper.pair()
    card.keeper.step()
    card.keeper.step()


def is_paired(bluez, path):
    return bluez.properties(path, DEVICE)["Paired"]


def test_the_nearest_speaker_is_paired_and_no_tv_or_phone(bluez, room):
    others = bluez.add("Telly", TV, -30), bluez.add("Phone", PHONE, -30), bluez.add("Hall", dbm=-70)
    ours = bluez.add("Boom 3")
    pair(card := room())
    assert (card.told, card.used) == ([("paired", "Boom 3")], [None])
    assert [is_paired(bluez, each) for each in (ours, *others)] == [True, False, False, False]
    assert bluez.properties(ours, DEVICE)["Trusted"]
    adapter = bluez.properties(ADAPTER, "org.bluez.Adapter1")
    assert not (adapter["Pairable"] or adapter["Discovering"])


def test_a_speaker_next_door_is_left_alone(bluez, room):
    theirs = bluez.add("Next door", dbm=-88)
    pair(card := room())
    assert (card.told, is_paired(bluez, theirs)) == ([("no-speaker-found",)], False)


def test_it_comes_back_by_itself_next_time_and_the_named_speaker_stands_in(bluez, room):
    ours = bluez.add("Boom 3")
    pair(room())
    bluez.switch_off(ours)
    card = room(named="HDMI")
    card.keeper.step()
    assert card.used == []
    bluez.switch_on(ours)
    card.keeper.step()
    card.keeper.step()
    assert card.used == [None]
    bluez.switch_off(ours)
    card.keeper.step()
    assert (card.used, card.told) == ([None, "HDMI"], [])


def test_a_new_speaker_takes_the_place_of_the_old_and_can_be_forgotten(bluez, room):
    bluez.add("Old", dbm=-40)
    pair(card := room())
    bluez.add("Newer", dbm=-60)
    pair(card)
    assert len(bluez.calls(ADAPTER, "RemoveDevice")) == 1
    for _ in range(2):
        card.keeper.forget()
        card.keeper.step()
    assert card.told[1:] == [("paired", "Newer"), ("speaker-forgotten",), ("no-speaker-paired",)]


@pytest.mark.parametrize(("speaker", "pairs"), [("Headphones", False), (None, True)])
def test_only_a_host_with_no_speaker_pairs_unasked(bluez, room, monkeypatch, speaker, pairs):
    ours = bluez.add("Boom 3")
    monkeypatch.setattr(speakers, "NO_SPEAKER_S", 0)
    card = room(speaker=speaker)
    card.keeper.step()
    monkeypatch.setattr(speakers, "CALL_BACK_S", 60)
    card.keeper.step()
    assert is_paired(bluez, ours) == pairs


def test_a_pairing_that_fails_is_told_and_leaves_the_pi_closed(bluez, room):
    refusal = "raise dbus.DBusException('no', name='org.bluez.Error.AuthenticationFailed')"
    bluez.does(bluez.add("Boom 3"), f"{DEVICE}.Pair", "", "", refusal)
    pair(card := room())
    assert card.told == [("bluetooth-fault",)]
    assert not bluez.properties(ADAPTER, "org.bluez.Adapter1")["Pairable"]


def test_with_no_network_one_hotspot_starts_which_is_locked_and_not_stored(network):
    network.add("eth0", 20)
    network.add("wlan0", DISCONNECTED)
    with closing(Hotspot()) as hotspot:
        assert hotspot.provide("12345678") and hotspot.provide("12345678")
    ((settings, _, _, options),) = network.hotspots()
    security = settings["802-11-wireless-security"]
    assert (security["key-mgmt"][1], security["psk"][1], security["proto"][1]) == ("wpa-psk", "12345678", ["rsn"])
    assert (settings["802-11-wireless"]["mode"][1], options["persist"][1]) == ("ap", "volatile")


@pytest.mark.parametrize("connected", ["eth0", "wlan0"])
def test_a_pi_that_is_on_a_network_stays_on_it(network, connected):
    for kind in "eth0", "wlan0":
        network.add(kind, ACTIVATED if kind == connected else DISCONNECTED)
    with closing(Hotspot()) as hotspot:
        assert not hotspot.provide("12345678")
    assert network.hotspots() == []


def test_no_radio_is_an_error(network):
    with closing(Hotspot()) as hotspot, pytest.raises(OSError, match="no Wi-Fi"):
        hotspot.provide("12345678")
