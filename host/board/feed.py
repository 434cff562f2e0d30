"""Live updates. Only the latest of each is kept, so a stalled phone queues nothing and holds up nobody."""

import asyncio
from collections.abc import AsyncIterator

import msgspec

HEARTBEAT_S = 10  # a page that hears nothing for much longer connects afresh


class Feed:
    """For the server's own thread."""

    def __init__(self) -> None:
        self.latest, self._hearing = b"{}", b"null"
        self._changed = asyncio.Event()

    def publish(self, picture: object) -> None:
        self.latest = msgspec.json.encode(picture)
        self._wake()

    def publish_hearing(self, hearing: object) -> None:
        """It changes many times a second, so it travels apart from the picture."""
        self._hearing = msgspec.json.encode(hearing)
        self._wake()

    async def events(self, with_hearing: bool) -> AsyncIterator[bytes]:
        """Server-sent events. Each picture is whole, so a page that missed some has lost nothing."""
        clock = asyncio.get_running_loop().time
        picture, hearing, due = None, None, 0.0
        while True:
            changed = self._changed
            if picture is not self.latest or clock() >= due:
                picture, due = self.latest, clock() + HEARTBEAT_S
                yield b"data: " + picture + b"\n\n"
            if with_hearing and hearing != self._hearing:
                hearing = self._hearing
                yield b"event: hearing\ndata: " + hearing + b"\n\n"
            try:
                await asyncio.wait_for(changed.wait(), due - clock())
            except TimeoutError:
                continue

    def _wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
