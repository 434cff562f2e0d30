"""The web server, which runs on whichever thread calls it."""

import asyncio
import os
import socket
from collections.abc import Callable
from functools import partial
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from host.board.access import Lock
from host.board.address import Address, network_ip
from host.board.app import board_app
from host.board.connections import Connections
from host.board.feed import Feed
from host.board.scene import Hearing, Scene, picture
from host.board.table import Table
from host.errors import Problem

LOOPBACK = "127.0.0.1"
QUEUE = 2048  # connections that wait in the kernel, where they cost the game nothing
NETWORK_CHECK_S = 5  # Wi-Fi may come up, or change, after the host has started


class Server:
    def __init__(self, table: Table, scene: Scene, port: int, code: str) -> None:
        """With a code it listens on the network, and without one on loopback."""
        try:
            self._socket = socket.create_server(("0.0.0.0" if code else LOOPBACK, port), backlog=QUEUE)
        except OSError as error:
            reason = os.strerror(error.errno or 0).lower()
            raise Problem(f"The board cannot use port {port} ({reason}): give it another --board-port.") from None
        self._scene, self._feed, self._loop = scene, Feed(), asyncio.new_event_loop()
        self._address = Address(LOOPBACK, self._socket.getsockname()[1], code)
        self._lock, self._new_code = Lock(code), asyncio.Event()
        self._app = board_app(table, self._feed, self._lock, lambda: self._address.link if code else "")

    def show(self, scene: Scene) -> None:
        """For any thread. It returns at once."""
        self._loop.call_soon_threadsafe(self._publish, scene)

    def show_hearing(self, hearing: Hearing) -> None:
        """For any thread. It returns at once."""
        self._loop.call_soon_threadsafe(self._feed.publish_hearing, hearing)

    def change_code(self, code: str) -> None:
        """For any thread. Nobody who has only the last code sees a scene that is shown after this."""
        self._loop.call_soon_threadsafe(self._relock, code)

    def run(self, announce: Callable[[Address], None]) -> None:
        """Returns only if it fails. `announce` is given the address, and again whenever that changes."""
        with self._socket:
            self._loop.run_until_complete(self._serve(announce))

    async def _serve(self, announce: Callable[[Address], None]) -> None:
        connections = Connections(self._app)
        config = uvicorn.Config(
            connections,
            log_config=None,
            log_level="critical",  # the terminal is the game's transcript
            lifespan="off",
            ws="none",
            proxy_headers=False,  # or a guesser could name a fresh address for each guess
            server_header=False,
        )
        server = uvicorn.Server(config)
        accepting = connections.accept(self._socket, partial(H11Protocol, config, server.server_state, {}))
        serving = asyncio.gather(server.serve(sockets=[]), accepting, connections.sweep())
        announced = None
        while not serving.done():
            if self._address.code:
                self._address = Address(network_ip() or LOOPBACK, self._address.port, self._address.code)
            if self._address != announced:
                self._publish(self._scene)
                announce(announced := self._address)
            self._new_code.clear()
            relocked = asyncio.ensure_future(self._new_code.wait())
            either: list[asyncio.Future[Any]] = [serving, relocked]
            await asyncio.wait(either, timeout=NETWORK_CHECK_S, return_when=asyncio.FIRST_COMPLETED)
            relocked.cancel()
        serving.result()

    def _relock(self, code: str) -> None:
        self._lock.code, self._address = code, Address(self._address.ip, self._address.port, code)
        self._new_code.set()

    def _publish(self, scene: Scene) -> None:
        self._scene, address = scene, self._address
        self._feed.publish(picture(scene, address.short if address.code else "", address.code))
