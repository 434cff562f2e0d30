"""Listens for forbidden words. Nobody waits for that, so it has the spare lane and is the first work to be shed."""

from collections.abc import Callable
from functools import partial

from host.dialogue.conversation import Conversation
from host.ear.protocol import Engine, Samples
from host.ear.spotter import Search, Spotter
from host.evidence import Spot
from host.session.lane import InTurn, Lane
from host.tuning import Pace


class Lookout:
    def __init__(self, engine: Engine | None) -> None:
        self.lane: Lane = InTurn()
        self._spotter = Spotter(engine) if engine else None
        self._next: Callable[[], None] | None = None  # starts the latest search. One that it replaces is shed

    def reset(self) -> None:
        self._next = None
        self.drop()

    def take(self, frame: Samples, speaking: bool, talking: bool, at: Conversation, behind_s: float | None) -> None:
        if self._spotter:
            for search in self._spotter.take(frame, speaking, () if talking else at.watch.words(at.state)):
                if (behind_s or 0) < Pace.OPINION_S:
                    self._search(search, at)

    def close(self, at: Conversation) -> None:
        """There is a break in the sound."""
        for search in self._spotter.close() if self._spotter else ():
            self._search(search, at)

    def drop(self) -> None:
        if self._spotter:
            self._spotter.drop()

    def collect(self) -> None:
        self.lane.collect()
        if self._next and not self.lane.busy:
            start, self._next = self._next, None
            start()

    def _search(self, search: Search, at: Conversation) -> None:
        ended, told_apart = at.time.now, at.evening.voices.prints.speakers.told_apart

        def work() -> list[Spot]:
            spots = search()
            for spot in spots if told_apart else ():
                spot.voice()  # which is kept
            return spots

        def then(spots: list[Spot]) -> None:
            for spot in spots:
                at.watch.hear(spot, ended, at.state)

        self._next = partial(self.lane.start, work, then)
        self.collect()
