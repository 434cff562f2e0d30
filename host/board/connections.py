"""Takes connections one at a time, and drops the idle and the surplus: they share the game's file handles."""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST = 100  # each may have a file open as well, and macOS allows a process 256 handles
IDLE_S = 15  # longer than an event stream's heartbeat, and than a move's wait for the loop
SWEEP_S, RETRY_S = 1, 0.1
Ends = tuple[tuple[str, int], tuple[str, int]]  # the address and port of the caller, and of this machine


@dataclass
class Connection:
    socket: socket.socket
    address: str
    transport: asyncio.Transport | None = None
    served: bool = False  # it has sent a whole request
    active: float = field(default_factory=time.monotonic)


class Connections:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open: dict[Ends, Connection] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The app. Only whole requests and replies count as activity, so a trickle of bytes keeps nothing open."""

        def note() -> None:
            if connection := self._open.get((scope["client"], scope["server"])):
                connection.served, connection.active = True, time.monotonic()

        async def noting_receive() -> Message:
            message = await receive()
            if not message.get("more_body"):
                note()
            return message

        async def noting_send(message: Message) -> None:
            await send(message)
            note()

        await self._app(scope, noting_receive, noting_send)

    async def accept(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        """asyncio's own server would accept thousands before any could be turned away."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                line, peer = await loop.sock_accept(listener)
                self._make_room()
                connection = self._open[peer, line.getsockname()] = Connection(line, peer[0])
                connection.transport, _ = await loop.connect_accepted_socket(protocol, line)
            except OSError:  # the caller hung up, or there is no handle for it: the others wait in the kernel's queue
                await asyncio.sleep(RETRY_S)

    async def sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_S)
            for ends in [ends for ends, each in self._open.items() if each.active < time.monotonic() - IDLE_S]:
                self._drop(ends)

    def _make_room(self) -> None:
        """The stalest of the largest crowd goes, so a device that opens hundreds pushes out only its own."""
        self._open = {ends: each for ends, each in self._open.items() if each.socket.fileno() >= 0}
        if len(self._open) >= MOST:
            crowds = Counter((each.address, each.served) for each in self._open.values())
            ranked = ((-crowds[each.address, each.served], each.active, ends) for ends, each in self._open.items())
            self._drop(min(ranked)[2])

    def _drop(self, ends: Ends) -> None:
        connection = self._open.pop(ends)
        if connection.transport and connection.socket.fileno() >= 0:
            connection.transport.abort()
