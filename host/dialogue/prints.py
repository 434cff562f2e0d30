"""The evening's voice prints, learned from play. They are held in memory, and never written."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from host.evidence import Print
from host.game.game import Game
from host.game.play import Event
from host.tuning import Voices
from host.understand.speakers import Example, Speakers, odds_of

# The events that tell who spoke, and how far: anyone may say "draw" or a name for a friend.
LESSONS = {
    "named": Voices.FOR_A_FRIEND, "drew": Voices.FOR_A_FRIEND,
    "answered": 1.0, "rhyme-opened": 1.0, "categories-opened": 1.0, "rule-made": 1.0, "stated": 1.0,
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class _Lesson:
    """It holds for as long as its event stays in the game's story."""

    example: Example
    story: list[Event]
    place: int
    event: Event
    corrects: "_Lesson | None" = None

    @property
    def stands(self) -> bool:
        return self.place < len(self.story) and self.story[self.place] is self.event


class Prints:
    def __init__(self) -> None:
        self.speakers = Speakers([])
        self._lessons: list[_Lesson] = []
        self._offered: tuple[Callable[[], Print], str] | None = None
        self._story: list[Event] = []
        self._seen: list[Event] = []

    @property
    def examples(self) -> list[Example]:
        corrected = {each.corrects for each in self._lessons}
        return [each.example for each in self._lessons if each not in corrected]

    @property
    def offered(self) -> Callable[[], Print] | None:
        """Makes and keeps the print that `follow` may want."""
        return self._offered[0] if self._offered else None

    def offer(self, voice: Callable[[], Print], player: str = "") -> None:
        """It is learned if the move that it asked for is made: as this player's, or else as the move's."""
        self._offered = voice, player

    def withdraw(self) -> None:
        self._offered = None

    def follow(self, game: Game) -> None:
        """Learns from what has happened since the last time, and forgets what was undone and who has left."""
        story, state, before = game.story, game.state, self._lessons
        if story is not self._story:
            self._story, self._seen = story, []
        if story[-1:] != self._seen[-1:] or len(story) != len(self._seen) or self._offered:
            self._lessons = [each for each in before if each.stands and each.example.player in state.names]
            for place, event in enumerate(story):
                if place >= len(self._seen) or event is not self._seen[place]:
                    self._learn(event, place, state.present)
            self._seen = list(story)
        if not state.question:
            self.withdraw()
        if self._lessons != before:
            self.speakers = Speakers(self.examples)

    def _learn(self, event: Event, place: int, present: tuple[str, ...]) -> None:
        if event.kind in LESSONS and self._offered:
            (voice, player), self._offered = self._offered, None
            example = Example(player or str(event.facts["player"]), voice(), LESSONS[event.kind])
            if example.weight == 1 or not self._said_by_a_friend(example, present):
                self._add(_Lesson(example, self._story, place, event))
        elif event.kind == "answer-reassigned" and self._lessons:
            last = self._lessons[-1]
            since = {each.kind for each in self._story[last.place + 1 : place]}
            if last.story is self._story and last.event.kind in ("answered", event.kind) and "answered" not in since:
                example = last.example._replace(player=str(event.facts["player"]))
                self._add(_Lesson(example, self._story, place, event, corrects=last))

    def _said_by_a_friend(self, example: Example, present: tuple[str, ...]) -> bool:
        fits = {name: self.speakers.fit(name, example.print) for name in {*present, example.player}}
        return odds_of(example.player, fits) < Voices.NOT_LEARNED

    def _add(self, lesson: _Lesson) -> None:
        lessons = [*self._lessons, lesson]
        if Counter(each.example.player for each in lessons)[lesson.example.player] > Voices.KEPT:
            lessons.remove(next(each for each in lessons if each.example.player == lesson.example.player))
        self._lessons = lessons
