"""Which voice speaks, and what the table is told when it is the spare one."""

from pathlib import Path

from host.home import Home
from tests.host_voices import needs_piper
from tests.session.live.table import members, until

TABLE = ("--players", "Ann,Ben,Cy", "--deck", "KH,3H,6H")


def engines(host):
    commands = (Path(f"/proc/{pid}/cmdline").read_text().split("\0") for pid in members(host.mark))
    return [each[each.index("host.voice.worker") + 1] for each in commands if "host.voice.worker" in each]


@needs_piper
def test_the_natural_voice_needs_no_flag_and_a_choice_still_wins(card, start):
    for flags, engine in ((), "piper"), (("--voice", "en-gb"), "espeak"), ((), "espeak"):
        host = start(*TABLE, *flags)
        until(lambda heard_s=card.audible_s: card.audible_s > heard_s + 0.5)
        assert engines(host) == [engine] and "espeak" not in host.text
        host.close()
        card.wait_for_quiet()
    assert list((host.home / "voice").iterdir())


def test_without_the_model_it_plays_on_and_says_once_how_to_get_it(card, start, tmp_path, brisk):
    greetings = []
    for _ in range(2):
        before, host = card.audible_s, start(*TABLE, "--models", tmp_path)
        until(lambda before=before: card.audible_s > before + 1)
        card.wait_for_quiet(1.5)
        greetings.append(card.audible_s - before)
        assert engines(host) == ["espeak"] and host.text.count("models install piper") == 1
        host.close()
    assert greetings[0] > greetings[1] + 1.5
    assert Home(host.home).settings.voice is None
