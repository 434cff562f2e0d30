"""The sound server of Raspberry Pi OS, which moves streams in its own way."""

import pytest

from host.audio.card import SoundCard
from host.errors import Problem
from tests.audio.listening import assert_hears, assert_speaks, listen, next_news


def test_it_hears_and_speaks_and_follows_a_restart(pipewire):
    with SoundCard(None, None) as card:
        assert_hears(card, pipewire)
        assert_speaks(card)
        pipewire.kill()
        assert next_news(card) == ["lost"]
        pipewire.start()
        assert next_news(card) == ["back"]
        assert_hears(card, pipewire)


@pytest.mark.parametrize(("speaker", "default"), [(None, "out"), ("hdmi", "out"), ("hdmi", "room")])
def test_an_unplugged_microphone_is_not_replaced_by_a_monitor(pipewire, speaker, default):
    pipewire.control("load-module " + pipewire.sink("hdmi", "HDMI"))
    pipewire.insist(f"set-default-sink {default}")
    with SoundCard(None, speaker) as card:
        pipewire.unplug_microphone()
        assert next_news(card) == ["lost"]
        listen(card, 3)
        assert (card.news(), list(card.devices)) == ([], ["speaker"])
        pipewire.plug_microphone()
        assert next_news(card) == ["back"]
        assert_hears(card, pipewire)


def test_with_no_microphone_it_does_not_start_on_a_monitor(pipewire):
    pipewire.control("load-module " + pipewire.sink("hdmi", "HDMI"))
    pipewire.unplug_microphone()
    with pytest.raises(Problem, match="No microphone was found"):
        SoundCard(None, "hdmi")


def test_a_real_speakers_monitor_is_passed_over_even_as_the_default(pipewire):
    card_like = pipewire.sink("hdmi", "HDMI").replace("device.description=HDMI", "device.api=alsa")
    pipewire.control("load-module " + card_like)
    pipewire.insist("set-default-source hdmi.monitor")
    with SoundCard(None, None) as card:
        assert_hears(card, pipewire)
    with pytest.raises(Problem, match="No microphone is called"):
        SoundCard("hdmi.monitor", None)
