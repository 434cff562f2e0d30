import re

import pytest

from host.narrate.dial import Banter
from tests.voice.evening import DECK, PLAYERS, Card, Evening, SlowVoice

PI_4, LAPTOP = 0.8, 0.15  # seconds for a second of speech


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def played(table, rate, seed):
    card = Card()
    game = table(DECK, players=PLAYERS, banter=Banter.LOTS, seed=seed)
    return Evening(game, SlowVoice(card, rate, seed), card, seed).play()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_slow_voice_with_an_empty_cache_hardly_stalls(table, seed):
    evening = played(table, PI_4, seed)
    assert len(evening.stalls) <= 0.03 * evening.moves, evening.stalls


def test_the_greeting_waits_to_start_rather_than_break_off(table):
    card = Card()
    evening = Evening(table(), SlowVoice(card, 1.5, 1), card, 1)
    assert len(evening.replies[0][1]) > 3 and not evening.stalls


def test_a_fast_voice_says_every_sentence_as_it_is_written(table):
    evening = played(table, LAPTOP, 1)
    assert not evening.stalls
    for written, said in evening.replies:
        assert said == [part.text for part in written]


@pytest.mark.parametrize("rate", [PI_4, 5])
def test_however_slow_the_voice_it_says_the_card_the_names_the_topic_and_the_question(table, rate):
    needed = [*PLAYERS.split(","), "Two", "Three", "Six", "Nine", "Ten", "light", "ring", "colours", "animals"]
    for written, said in played(table, rate, 1).replies:
        plain = " ".join(part.text for part in written if not part.remark)
        assert words(plain) & words(" ".join(needed)) <= words(" ".join(said)), (plain, said)
        assert said and (said[-1].endswith("?") or not plain.startswith(("Did", "Does", "Was", "Shall")))
