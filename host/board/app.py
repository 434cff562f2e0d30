"""The routes."""

import io
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
import segno
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from host.board.access import Lock, OwnPagesOnly
from host.board.feed import Feed
from host.board.table import Refused, Table
from host.board.taps import read_tap
from host.errors import Problem

STATIC = Path(__file__).parent / "static"
MAX_BODY = 64 * 1024  # bytes: room for a book full of the table's own cards
COOKIE, COOKIE_S = "kings-cup-code", 365 * 24 * 3600


class Entry(msgspec.Struct):
    code: Annotated[str, msgspec.Meta(pattern=r"^[0-9 ]{0,20}\Z")]


def board_app(table: Table, feed: Feed, lock: Lock, link: Callable[[], str]) -> Starlette:
    """`link` gives what the QR code holds, or nothing when there is no network to invite."""

    def admit(request: Request, code: str | None = None) -> None:
        assert request.client
        lock.check(request.client.host, request.cookies.get(COOKIE, "") if code is None else code)

    async def page(request: Request) -> Response:
        return FileResponse(STATIC / "index.html")

    async def enter(request: Request) -> Response:
        try:
            code = msgspec.json.decode(await _json_body(request), type=Entry).code.replace(" ", "")
        except (ValueError, msgspec.DecodeError, RecursionError):
            raise Problem("The code is digits alone.") from None
        admit(request, code)
        response = JSONResponse({})
        response.set_cookie(COOKIE, code, COOKIE_S, path="/api", httponly=True, samesite="strict")
        return response

    async def state(request: Request) -> Response:
        admit(request)
        return Response(feed.latest, media_type="application/json")

    async def events(request: Request, with_hearing: bool = False) -> Response:
        admit(request)
        code = lock.code

        async def while_admitted() -> AsyncIterator[bytes]:
            async for event in feed.events(with_hearing):
                if lock.code != code:  # the next picture holds the new one
                    return
                yield event

        return StreamingResponse(while_admitted(), media_type="text/event-stream")

    async def move(request: Request) -> Response:
        admit(request)
        tap = read_tap(await _json_body(request))
        return JSONResponse({"said": await run_in_threadpool(table.tap, tap)})

    async def books(request: Request) -> Response:
        admit(request)
        return JSONResponse(await run_in_threadpool(table.rule_books))

    async def recording(request: Request) -> Response:
        admit(request)
        if sound := await run_in_threadpool(table.recording, request.path_params["clip"]):
            return Response(sound, media_type="audio/wav")
        raise HTTPException(404, "That rule has no recording.")

    async def qr_code(request: Request) -> Response:
        admit(request)
        if not link():
            raise HTTPException(404, "The board is not on a network.")
        drawing = io.BytesIO()
        segno.make_qr(link()).save(drawing, kind="svg", light="#fff", omitsize=True)
        return Response(drawing.getvalue(), media_type="image/svg+xml")

    return Starlette(
        routes=[
            Route("/", page),
            Route("/tv", page),
            Mount("/static", StaticFiles(directory=STATIC)),
            Route("/api/code", enter, methods=["POST"]),
            Route("/api/state", state),
            Route("/api/events", events),
            Route("/api/move", move, methods=["POST"]),
            Route("/api/page/events", partial(events, with_hearing=True)),
            Route("/api/page/books", books),
            Route("/api/page/recordings/{clip}", recording),
            Route("/api/page/qr.svg", qr_code),
        ],
        middleware=[Middleware(OwnPagesOnly)],
        exception_handlers=dict.fromkeys((HTTPException, Problem, TimeoutError), _explain),
    )


async def _json_body(request: Request) -> bytes:
    """No form can send this type, and another site's script would have to ask first."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "Send application/json.")
    too_long = HTTPException(413, f"That is too long: send {MAX_BODY // 1024} KiB at most.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:  # Starlette's own limit would answer in plain text
        raise too_long
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            raise too_long
    return bytes(body)


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, TimeoutError):
        return JSONResponse({"error": "The host is busy: try again."}, 503)
    return JSONResponse({"error": str(error)}, 409 if isinstance(error, Refused) else 400)
