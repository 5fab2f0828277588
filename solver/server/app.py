"""Listens, sends the table's files, and runs each route within the server's limits."""

import asyncio
import ipaddress
import json
import mimetypes
import re
import threading
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.params import Depends
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException as Refusal
from starlette.requests import ClientDisconnect

import solver

from ..messages import Message
from ..warning import collected, warn
from ..web.answers.asking import MAX_SECONDS, Progress
from ..web.routes import IN_JSON, NO_DEAL, ROUTES, Answer
from .connections import Connection, listen
from .origins import read_origin, sharing
from .schema import document

MAX_BODY = 256 << 10
MAX_SEARCHES = 4
MAX_CONNECTIONS = 256
WAIT_SECONDS = 0.5  # for a search to come free
BODY_SECONDS = 5
STOP_SECONDS = 5  # for the last replies to go out

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_FILE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}


def serve(
    host: str = "127.0.0.1",
    port: int = 8052,
    on_ready: Callable[[str], object] = print,
    *,
    allow_origins: Iterable[str] = (),
) -> None:
    """Serve the card table and the JSON routes until Ctrl-C. `on_ready` is given the page's address.

    The pages of `allow_origins`, such as `https://example.com`, may call the three public routes.
    """
    origins = list(map(read_origin, [allow_origins] if isinstance(allow_origins, str) else allow_origins))
    with listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        is_loopback = ipaddress.ip_address(bound).is_loopback
        if not is_loopback:
            exposed = (
                f"other machines can reach {host}. There is no password, so use it only on a network that you trust"
            )
            warn(Message(exposed, kind="exposed"))
        app = _make_app((*_LOOPBACK_NAMES, host.lower(), bound) if is_loopback else None)
        settings = uvicorn.Config(
            sharing(app, origins),
            http=Connection,
            lifespan="off",
            log_level="error",
            timeout_graceful_shutdown=STOP_SECONDS,
        )
        app.state.server = server = uvicorn.Server(settings)
        on_ready(f"http://{f'[{host}]' if ':' in host else host}:{port}/")
        server.run([listener])


def _make_app(hosts: tuple[str, ...] | None) -> FastAPI:
    async def admit(request: Request) -> None:
        # Another site can point its own name at this machine, but its page still sends that name. Starlette has such
        # a check, but it refuses with status 400 and plain text, where our callers are promised 403 and JSON.
        name = re.sub(r":\d+$", "", request.headers.get("host", "")).strip("[]").lower()
        if hosts and name not in hosts:
            raise HTTPException(403, "this server answers only at localhost")
        if len(app.state.server.server_state.connections) > MAX_CONNECTIONS:
            raise _busy(f"{MAX_CONNECTIONS} connections are open", Connection="close")

    app = FastAPI(openapi_url=None, dependencies=[Depends(admit)])
    app.add_exception_handler(Refusal, _refuse)
    searches = asyncio.Semaphore(MAX_SEARCHES)
    for path, route in ROUTES.items():
        app.post(path)(_answering(route, searches))
    schema, files = document(), StaticFiles(packages=[("solver.web", "static")], html=True)
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which a browser won't run
    app.get("/openapi.json")(lambda: _json(schema))

    @app.get("/{path:path}")  # a route, and not a mount, so that `admit` applies
    async def send_file(request: Request) -> Response:
        response = await files.get_response(files.get_path(request.scope), request.scope)
        response.headers.update(_FILE_HEADERS)
        return response

    return app


def _answering(route: Answer, searches: asyncio.Semaphore) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        body = await _read_body(request)
        try:
            await asyncio.wait_for(searches.acquire(), WAIT_SECONDS)
        except TimeoutError:
            raise _busy(f"{MAX_SEARCHES} searches are running") from None
        abandoned = threading.Event()
        watcher = asyncio.ensure_future(request.receive())  # after the body, all that can come is the disconnection
        watcher.add_done_callback(lambda _: abandoned.set())

        def stop_if_unwanted(_states: int) -> None:
            if request.app.state.server.should_exit:
                raise HTTPException(503, "the server is stopping")
            if abandoned.is_set():
                raise HTTPException(408, "the connection was closed")

        try:
            return _json(await run_in_threadpool(_search, route, body, stop_if_unwanted))
        finally:
            watcher.cancel()
            searches.release()

    return answer


def _search(route: Answer, body: dict[str, Any], progress: Progress) -> dict[str, Any]:
    if isinstance(timeout := body.get("timeout"), int | float) and timeout > MAX_SECONDS:
        raise HTTPException(400, f"timeout may be at most {MAX_SECONDS} seconds on this server")
    try:
        with collected() as warnings:
            reply = route(body, progress)
    except solver.DealError as error:
        raise HTTPException(400, error.message.told(IN_JSON)) from None
    except solver.Undecided as error:
        raise HTTPException(422, str(error)) from None
    return reply | {"warnings": warnings} if warnings else reply


async def _read_body(request: Request) -> dict[str, Any]:
    # Another site's page can send a form or plain text without asking, but not JSON.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "the body must be JSON, with the header Content-Type: application/json")
    data = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for part in request.stream():
                if len(data := data + part) > MAX_BODY:
                    raise HTTPException(413, f"the body is larger than the limit of {MAX_BODY >> 10} KiB")
        body = json.loads(data)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the body took more than {BODY_SECONDS} seconds to arrive") from None
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    if not isinstance(body, dict):
        raise HTTPException(400, NO_DEAL)
    return body


def _busy(cause: str, **headers: str) -> HTTPException:
    return HTTPException(503, f"busy: {cause} already. Try again in a moment", {"Retry-After": "1", **headers})


async def _refuse(_request: Request, error: Exception) -> Response:
    assert isinstance(error, Refusal)
    response = _json({"error": error.detail}, error.status_code)
    response.headers.update(error.headers or {})
    return response


def _json(content: object, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")  # in ASCII, whatever text was sent
