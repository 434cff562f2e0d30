"""What the conversation knows when someone speaks, and what it can make of their words."""

from dataclasses import dataclass
from typing import NamedTuple

from host.game.moves import Move, Sighting
from host.game.state import State
from host.game.view import expects
from host.talk.phrasebook import Intent, Phrasebook
from host.words.categories import Categories


class Remark(NamedTuple):
    """A line to say, which changes nothing."""

    line: str


# A move, a request that is no move ("rules", "louder"), a remark, or nothing for talk that is not meant for the host.
Act = Move | Intent | Remark | None


@dataclass(frozen=True)
class Situation:
    state: State
    phrasebook: Phrasebook
    categories: Categories
    last: Move | None = None  # the move that "no" would correct
    idle_s: float = 0  # since the host last spoke
    talking: bool = False  # the host is in mid-sentence
    unnamed: Sighting | None = None  # what someone has owned up to, while the host waits for their name

    def names_who_spoke(self, said: str) -> bool:
        """Whether these words are that name, and so no word for a round."""
        return bool(self.unnamed) and any(way.intent.name == "pick" for way in self.phrasebook.spoken.get(said, ()))

    @property
    def owed(self) -> str:
        """What the game waits for, apart from any open question."""
        state = self.state
        if state.paused or not state.question:
            return expects(state)
        if not state.started or state.invited:
            return "name"
        if state.table_referees or state.question.kind in ("accept", "resume") or state.over:
            return "yes-no"
        return state.task.expects if state.task else "draw"
