"""Listens, sends the table's files, and runs each route within the server's limits."""

import asyncio
import ipaddress
import json
import re
import socket
import threading
import warnings
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.params import Depends
from starlette.exceptions import HTTPException as Refusal

import solver

from ..web.document import script_hash
from ..web.table import asset
from .routes import ROUTES, Route

MAX_BODY = 256 << 10
MAX_SEARCHES = 4
MAX_CONNECTIONS = 256
WAIT_SECONDS = 0.5  # for a search to come free
BODY_SECONDS = 5

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_MODULES = ("main", "dom", "server", "picker", "rules", "editor", "tens", "open", "board", "game")
_ASSETS = {"/": ("index.html", "text/html")}
_ASSETS |= {f"/{name}.css": (f"{name}.css", "text/css") for name in ("theme", "table", "app")}
_ASSETS |= {f"/{name}.js": (f"{name}.js", "text/javascript") for name in _MODULES}

_warnings: ContextVar[list[str]] = ContextVar("warnings")


def serve(host: str = "127.0.0.1", port: int = 8052, on_ready: Callable[[str], object] = print) -> None:
    """Serve the card table and the JSON routes until Ctrl-C. `on_ready` is given the page's address."""
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    with socket.create_server(address, family=family) as listener, warnings.catch_warnings():
        bound, port = listener.getsockname()[:2]
        is_loopback = ipaddress.ip_address(bound).is_loopback
        if not is_loopback:
            exposed = (
                f"other machines can reach {host}. There is no password, so use it only on a network that you trust"
            )
            warnings.warn(solver.DealWarning(exposed), stacklevel=2)
        # A warning is for whoever sent the request.
        warnings.simplefilter("always", solver.DealWarning)
        warnings.showwarning = lambda message, *_origin, **_more: _warnings.get([]).append(str(message))
        app = _make_app((*_LOOPBACK_NAMES, host.lower(), bound) if is_loopback else None)
        on_ready(f"http://{f'[{host}]' if ':' in host else host}:{port}/")
        settings = uvicorn.Config(
            app, log_level="error", limit_concurrency=MAX_CONNECTIONS, timeout_graceful_shutdown=1
        )
        uvicorn.Server(settings).run([listener])


def _make_app(hosts: tuple[str, ...] | None) -> FastAPI:
    async def check_host(request: Request) -> None:
        # Another site can point its own name at this machine, but its page still sends that name.
        name = re.sub(r":\d+$", "", request.headers.get("host", "")).strip("[]").lower()
        if hosts and name not in hosts:
            raise HTTPException(403, "this server answers only at localhost")

    app = FastAPI(
        title="patience-solver", version=solver.__version__, openapi_url=None, dependencies=[Depends(check_host)]
    )
    app.add_exception_handler(Refusal, _refuse)
    searches = asyncio.Semaphore(MAX_SEARCHES)
    for route in ROUTES:
        app.post(route.path, **route.documentation())(_answering(route, searches))
    for path, (name, kind) in _ASSETS.items():
        app.get(path, include_in_schema=False)(_sending(asset(name), kind))
    app.get("/openapi.json", include_in_schema=False)(_sending(json.dumps(app.openapi()), "application/json"))
    return app


def _sending(text: str, kind: str) -> Callable[[], Awaitable[Response]]:
    policy = (
        f"default-src 'self'; script-src 'self' '{script_hash()}'; style-src 'self' 'unsafe-inline'; "
        "img-src data:; frame-ancestors 'none'"
    )

    async def send() -> Response:
        return Response(text, media_type=kind, headers={"Content-Security-Policy": policy, "Cache-Control": "no-cache"})

    return send


def _answering(route: Route, searches: asyncio.Semaphore) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        body = await _read_body(request)
        try:
            await asyncio.wait_for(searches.acquire(), WAIT_SECONDS)
        except TimeoutError:
            busy = f"busy: {MAX_SEARCHES} searches are running already. Try again in a moment"
            raise HTTPException(503, busy, {"Retry-After": "1"}) from None
        abandoned = threading.Event()
        watcher = asyncio.ensure_future(request.receive())  # after the body, all that can come is the disconnection
        watcher.add_done_callback(lambda _: abandoned.set())
        try:
            return _json(await run_in_threadpool(_search, route, body, abandoned))
        finally:
            watcher.cancel()
            searches.release()

    return answer


def _search(route: Route, body: dict[str, Any], abandoned: threading.Event) -> dict[str, Any]:
    def stop_if_abandoned(_states: int) -> None:
        if abandoned.is_set():
            raise HTTPException(408, "the connection was closed")

    heard: list[str] = []
    _warnings.set(heard)
    try:
        reply = route.answer(body, stop_if_abandoned)
    except solver.DealError as error:
        raise HTTPException(400, str(error)) from None
    except solver.Undecided as error:
        raise HTTPException(422, str(error)) from None
    return reply | {"warnings": list(dict.fromkeys(heard))} if heard else reply


async def _read_body(request: Request) -> dict[str, Any]:
    # Another site's page can send a form or plain text without asking, but not JSON.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "the body must be JSON, with the header Content-Type: application/json")
    data, has_more = b"", True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while has_more:
                part = await request.receive()
                data, has_more = data + part.get("body", b""), part.get("more_body", False)
                if len(data) > MAX_BODY:
                    raise HTTPException(413, f"the body is larger than the limit of {MAX_BODY >> 10} KiB")
        body = json.loads(data)
    except TimeoutError:
        raise HTTPException(408, f"the body took more than {BODY_SECONDS} seconds to arrive") from None
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    if not isinstance(body, dict) or "deal" not in body:
        raise HTTPException(400, 'the body must be an object with a "deal", as in {"deal": "random:1"}')
    return body


async def _refuse(_request: Request, error: Exception) -> Response:
    assert isinstance(error, Refusal)
    response = _json({"error": error.detail}, error.status_code)
    response.headers.update(error.headers or {})
    return response


def _json(content: object, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")  # in ASCII, whatever text was sent
