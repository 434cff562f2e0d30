"""One move in progress: the state so far, what has happened, and the means to refuse."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from host.game.state import Phase, Ruling, State, Task

Fact = str | int | tuple[str, ...]


@dataclass(frozen=True)
class Event:
    """Something to tell the table. Its kind names a line in the host's script, and its facts fill that line."""

    kind: str
    facts: dict[str, Fact] = field(default_factory=dict)


class Refusal(Exception):
    """A move that cannot be made now. It changes nothing."""

    def __init__(self, reason: str, **facts: Fact) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts


class Play:
    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def set(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def tell(self, kind: str, **facts: Fact) -> None:
        self.events.append(Event(kind, facts))

    def seated(self, name: str) -> str:
        if name not in self.state.names:
            raise Refusal("not-playing", player=name)
        return name

    def present(self, name: str) -> str:
        if self.seated(name) not in self.state.present:
            raise Refusal("is-away", player=name)
        return name

    def owed(self, *expects: Phase, refusal: str) -> Task:
        """The current task, which must be of one of these kinds."""
        task = self.state.task
        if task is None or task.expects not in expects:
            raise Refusal(refusal)
        return task

    def add_task(self, task: Task) -> None:
        self.set(tasks=(*self.state.tasks, task))

    def update_task(self, task: Task) -> None:
        self.set(tasks=(task, *self.state.tasks[1:]))

    def finish_task(self) -> None:
        self.set(tasks=self.state.tasks[1:])

    def drink(self, names: Iterable[str], count: int = 1) -> tuple[str, ...]:
        """One event: these players drink, their mates follow, and nobody is counted twice."""
        present = self.state.present
        drinkers = [name for name in dict.fromkeys(names) if name in present]
        named = len(drinkers)
        for name in drinkers:  # grows as it goes, along each chain of mates
            for partner, mate in self.state.mates:
                if partner == name and mate in present and mate not in drinkers:
                    drinkers.append(mate)
        self.count(drinkers, count)
        if followers := tuple(drinkers[named:]):
            self.tell("mates-drink", players=followers)
        return tuple(drinkers)

    def count(self, names: Iterable[str], count: int) -> None:
        drinks = self.state.drinks
        self.set(drinks=drinks | {name: drinks[name] + count for name in names})

    def rule_against(self, name: str, count: int = 1, reopens: Task | None = None, report: str = "") -> None:
        """A drink that the table may object to, or give to someone else."""
        self.set(ruling=Ruling(name, count, self.drink([name], count), reopens, report))
