"""Slow work, one piece at a time, so that the loop need not wait for it."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")


class Lane(Protocol):
    """Only the loop calls it, and `then` runs on the loop."""

    @property
    def busy(self) -> bool: ...

    def start(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None: ...

    def collect(self) -> None:
        """Hands on the result of work that has been finished."""


class InTurn:
    """For virtual time, which waits. The same sound then always gives the same game."""

    busy = False

    def start(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        then(work())

    def collect(self) -> None:
        pass


class Threaded:
    """Its thread is a daemon, which an executor's is not: the host must be able to end in mid-work."""

    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` is called, on the lane's thread, when there is something to collect."""
        self._wake = wake
        self._work: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._started: tuple[Future[Any], Callable[[Any], None]] | None = None
        threading.Thread(target=self._run, name="lane", daemon=True).start()

    @property
    def busy(self) -> bool:
        return self._started is not None

    def start(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        self._started = Future(), then
        self._work.put((work, self._started[0]))

    def collect(self) -> None:
        if self._started and self._started[0].done():
            (future, then), self._started = self._started, None
            then(future.result())

    def _run(self) -> None:
        while True:
            _fulfil(*self._work.get())
            self._wake()


def _fulfil(work: Callable[[], Result], future: Future[Result]) -> None:
    try:
        future.set_result(work())
    except Exception as error:  # the loop raises it
        future.set_exception(error)
