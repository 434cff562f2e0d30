"""How often the host makes a remark, and the talking time that this adds, in evenings of three typed games."""

import argparse
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from host.models import models_folder
from host.narrate.dial import Banter
from host.voice.speech import Voice
from tests.benchmarks.announcements import seconds
from tests.guests import Guests
from tests.table import Table

PLAYERS, GAMES = "Anna,Ben,Charlie,Dev", 3


def evening(voice, banter, seed):
    """For each game: its cards, those of them with a remark, and the seconds of talk."""
    with TemporaryDirectory() as home:
        table = Table(Path(home), players=PLAYERS, seed=seed, banter=banter)
        for game in range(GAMES):
            remarked, talk = set(), seconds(voice, table.speech)
            for _ in Guests(table, seed * GAMES + game).play():
                talk += seconds(voice, table.speech)
                remarked |= {table.state["cards_left"]} if table.remark else set()
            yield 52 - table.state["cards_left"], len(remarked), talk
            table.say("new game", "yes")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=10)
    parser.add_argument("--voice")
    parser.add_argument("--models", type=Path)
    asked = parser.parse_args()
    with TemporaryDirectory() as cache, closing(Voice(asked.voice, models_folder(asked.models), Path(cache))) as voice:
        games = {
            banter: np.array([game for seed in range(asked.evenings) for game in evening(voice, banter, seed)]).T
            for banter in Banter
        }
    plain = games[Banter.OFF][2]
    for banter, (cards, remarked, talk) in games.items():
        share = f"{remarked.sum() / cards.sum():.0%} of cards ({max(remarked / cards):.0%} at most)"
        added = f"{talk.sum() / plain.sum() - 1:+.0%} ({max(talk / plain) - 1:+.0%} at most)"
        print(f"{banter:5} a remark on {share}, {talk.mean():.0f} s of talk a game: {added}")


if __name__ == "__main__":
    main()
