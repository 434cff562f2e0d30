"""How long the host talks, in the default voice: uv run python -m tests.benchmarks.announcements"""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from host.game.book import BOOKS, shipped
from host.game.rules import RULES
from host.models import models_folder
from host.narrate.lines import Say
from host.voice import RATE
from host.voice.cues import CUES, cue
from host.voice.speech import Voice
from tests.table import Table

PLAYERS = "Anna,Ben,Charlie"


def seconds(voice, speech):
    sounds = [
        voice.render(part.text) if isinstance(part, Say) else cue(part.name)
        for part in speech
        if isinstance(part, Say) or part.name in CUES
    ]
    return sum(map(len, sounds)) / RATE


def later_announcements(home, rule):
    """In every pairing of wordings. A rule sits on its own card or, if no book has it, on a Seven."""
    rank = next((rank for book in BOOKS for rank, rules in shipped(book).cards.items() if rule in rules), "7")
    table = Table(home, f"{rank}H,{rank}S,{rank}D", players=PLAYERS, rules_file=f'cards.{rank} = "{rule}"')
    conversation = table.session.conversation
    table.say("draw", "skip")
    for turn in range(24):
        yield conversation.read("draw")
        table.say(*(["skip", "draw"] if turn % 5 == 4 else []))
        while table.state["cards_left"] < 51:
            table.say("undo")


def main():
    with TemporaryDirectory() as folder, closing(Voice(None, models_folder(None))) as voice:
        home, acknowledgement = Path(folder), len(cue("ack")) / RATE
        for rule in RULES:
            times = [(acknowledgement + seconds(voice, speech), speech) for speech in later_announcements(home, rule)]
            longest, speech = max(times, key=lambda each: each[0])
            print(f"{rule:22} {longest:4.1f} s  {' '.join(part.text for part in speech if isinstance(part, Say))}")
        for book in BOOKS:
            for real in (False, True):
                conversation = Table(home, players=PLAYERS, rules=book, physical_deck=real).session.conversation
                opening, rules = (seconds(voice, conversation.read(line)) for line in ("say again", "rules"))
                print(f"{book}{', real cards' * real}: opening {opening:.1f} s, rules {rules:.1f} s")


if __name__ == "__main__":
    main()
