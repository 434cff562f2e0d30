"""How long saving and resuming take as a game grows: uv run python -m tests.benchmarks.resume"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from host.game import moves
from host.game.book import shipped
from host.game.cards import shuffled
from host.game.game import Game
from host.game.state import Setup
from host.journal import Journal

PLAYERS = tuple(map(moves.Player, ("Ann", "Ben", "Cy", "Di", "Eve", "Flo")))
USUAL_ROUND = 8  # answers
RESUME = "import sys, pathlib, host.journal; assert host.journal.Journal(pathlib.Path(sys.argv[1])).load()"


def next_move(state, answers):
    task = state.task
    if task is None:
        return moves.Report("last", (state.turn,)) if state.reports else moves.Draw()
    if task.expects == "answer":
        return moves.Answer(f"word {len(task.answers)}") if len(task.answers) < answers else moves.Lose("pass")
    if task.expects == "player":
        return moves.Choose((state.after(task.player),))
    return moves.MakeRule("no pointing") if task.expects == "rule" else moves.Open("things")


def play(home, answers):
    """A whole deck, saved move by move. A deck cannot grow, so a longer game is one with longer rounds."""
    game = Game(Setup(shipped("official").with_options(ends="last-card"), shuffled(Random(1)), PLAYERS))
    journal, saves = Journal(home), []
    while not game.state.over:
        game.make(next_move(game.state, answers))
        saves.append(seconds(journal.save, game))
    return len(game.moves), statistics.median(saves)


def seconds(function, *args, clock=time.perf_counter):
    start = clock()
    function(*args)
    return clock() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        homes = [Path(folder, "usual"), Path(folder, "long")]
        usual = play(homes[0], USUAL_ROUND)
        rounds = 8  # the Nines and the Tens
        games = [usual, play(homes[1], USUAL_ROUND + round(9 * usual[0] / rounds))]
        # The two take turns, and the best run counts, so that other work on the machine weighs on neither.
        loads = [[seconds(Journal(home).load, clock=time.process_time) for home in homes] for _ in range(100)]
        starts = [
            [seconds(subprocess.check_call, [sys.executable, "-c", RESUME, home]) for home in homes] for _ in range(10)
        ]
        print("moves  bytes   save ms  load CPU ms  with start-up ms")
        for n, (count, save) in enumerate(games):
            size = next(homes[n].glob("games/*")).stat().st_size
            load, start = (min(run[n] for run in runs) for runs in (loads, starts))
            print(f"{count:<7}{size:<8}{save * 1000:<9.2f}{load * 1000:<13.1f}{start * 1000:.0f}")


if __name__ == "__main__":
    main()
