"""Who may use the board: only its own pages, and on a network only those who have the code."""

import math
import secrets
import socket
import time
from collections import deque
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Wrong codes in one window. More would forgive more fumbling; with these, six hours of guessing has under a 1% chance.
WINDOW_S, GUESSES_EACH, GUESSES_IN_ALL = 60, 5, 20
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Lock:
    def __init__(self, code: str, clock: Callable[[], float] = time.monotonic) -> None:
        """With no code, it is open. A new `code` locks out everyone who came in with the last."""
        self.code, self._clock = code, clock
        self._wrong: deque[tuple[float, str, str]] = deque()  # when, from which address, and the guess
        self._admitted: set[str] = set()  # so that a stranger's guessing locks out nobody who is playing

    def check(self, address: str, guess: str) -> None:
        if not self.code:
            return
        if not guess:
            raise HTTPException(401, "Enter the code. Ask the host: what's the board address?")
        now = self._clock()
        while self._wrong and self._wrong[0][0] <= now - WINDOW_S:
            self._wrong.popleft()
        own = [wrong for _, source, wrong in self._wrong if source == address]
        crowded = len(self._wrong) >= GUESSES_IN_ALL and address not in self._admitted
        if len(own) >= GUESSES_EACH or crowded:  # the right code too, or the refusal would give it away
            wait = math.ceil(self._wrong[-1][0] + WINDOW_S - now)
            raise HTTPException(429, "Too many wrong codes: wait a minute.", {"Retry-After": str(wait)})
        if secrets.compare_digest(guess.encode(), self.code.encode()):
            self._admitted.add(address)
            return
        if guess not in own:  # a page that keeps offering an old code has made one guess
            self._wrong.append((now, address, guess))
        raise HTTPException(401, "That is not the code.")


class OwnPagesOnly:
    """Refuses another site's page, whether it calls this address or points its own name at it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = JSONResponse({"error": "Open the board at the address that the host gives."}, 403)
        await (self._app if self._is_own(Request(scope)) else refusal)(scope, receive, send_with_headers)

    def _is_own(self, request: Request) -> bool:
        host = request.headers.get("host", "").lower()
        name, reached_at = host.partition(":")[0], request.scope["server"][0]
        own_origin = f"http://{host}"
        return name in {*self._names, reached_at} and request.headers.get("origin", own_origin) == own_origin
