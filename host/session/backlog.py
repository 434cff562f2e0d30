"""The utterances that wait for the ear: which is next, what is left out for it, and which are too old."""

from dataclasses import dataclass
from enum import Enum, auto

from host.evidence import Heard
from host.tuning import Pace
from host.understand.reading import Look


class Stage(Enum):
    CLOSED = auto()
    LULL = auto()  # it has fallen silent, and the question is how long to wait for more
    GLIMPSE = auto()  # a call that seems to have ended. Unless it is taken at once, it comes again as closed


@dataclass(eq=False)
class Waiting:
    heard: Heard
    stage: Stage
    since: float  # on the game's clock
    dropped: bool = False  # the ear may still be at work on it, but in vain

    @property
    def promise(self) -> float:
        return self.heard.call or 1

    @property
    def matters(self) -> bool:
        """The talk that calls are cut from is only noted."""
        return self.heard.call != 0 and not self.dropped


class Backlog:
    def __init__(self) -> None:
        self.now = 0.0  # on the game's clock, and ahead of it by whatever sound is still to be read
        self.current: Waiting | None = None  # in the ear
        self._queue: tuple[Waiting, ...] = ()  # never changed in place, since the ear's thread looks at it

    @property
    def undecided_s(self) -> float | None:
        """The age of the oldest speech that may yet come to something."""
        return self._age(self._pending)

    def add(self, waiting: Waiting) -> None:
        """A call takes the place of any glimpse of it."""
        outdone = Stage.GLIMPSE if waiting.heard.call else None
        self._queue = (*(each for each in self._queue if each.stage is not outdone), waiting)

    def next(self) -> Waiting | None:
        """The likeliest call. Those that silence has cut go first, and keep their order, which the room goes by."""
        left = [each for each in self._queue if not each.dropped]
        self.current = max(left, key=lambda each: each.promise, default=None)
        self._queue = tuple(each for each in left if each is not self.current)
        return self.current

    def drop(self, everything: bool) -> list[Waiting]:
        """Or else only what its speaker has given up on. Gives those that mattered."""
        dropped = [each for each in self._pending if everything or self._is_overdue(each)]
        mattered = [each for each in dropped if each.matters]
        for each in dropped:
            each.dropped = True
        return mattered

    def outranks(self, waiting: Waiting) -> bool:
        """Whether a likelier call is waiting."""
        return any(each.matters and each.promise > waiting.promise for each in self._queue)

    def put_back(self, waiting: Waiting) -> None:
        self._queue = (waiting, *self._queue)

    def affordable(self, waiting: Waiting) -> Look:
        """The closer looks for which there is time. The ear asks before each one, and all through it."""
        if waiting.dropped or self.outranks(waiting):
            return Look.NONE
        if (behind_s := self._age(self._queue)) is None:
            return Look.ANY
        looks = Look.ANY & ~(Look.GLANCE | Look.DRAFTS) if waiting.heard.chatty else Look.ANY
        for look, limit_s in (Look.OPINION, Pace.OPINION_S), (Look.VOICE, Pace.VOICE_S):
            looks &= ~look if behind_s > limit_s else Look.ANY
        return looks

    @property
    def _pending(self) -> tuple[Waiting, ...]:
        return (*self._queue, self.current) if self.current else self._queue

    def _age(self, pending: tuple[Waiting, ...]) -> float | None:
        return max((self.now - each.since for each in pending if each.matters), default=None)

    def _is_overdue(self, waiting: Waiting) -> bool:
        return self.now - waiting.since > Pace.OVERDUE_S * (1 + waiting.heard.seconds)
