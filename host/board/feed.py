"""Live updates. Only the latest picture is kept, so a stalled phone queues nothing and holds up nobody."""

import asyncio
from collections.abc import AsyncIterator

import msgspec

HEARTBEAT_S = 10  # a page that hears nothing for much longer connects afresh


class Feed:
    """For the server's own thread."""

    def __init__(self) -> None:
        self.latest = b"{}"
        self._changed = asyncio.Event()

    def publish(self, picture: object) -> None:
        self.latest = msgspec.json.encode(picture)
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def events(self) -> AsyncIterator[bytes]:
        """Server-sent events. Each is the whole picture, so a page that missed some has lost nothing."""
        while True:
            changed = self._changed
            yield b"data: " + self.latest + b"\n\n"
            try:
                await asyncio.wait_for(changed.wait(), HEARTBEAT_S)
            except TimeoutError:
                continue
