"""Which other sites' pages may call the server, and where."""

import re

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from solver import DealError

from ..web.routes import PUBLIC

_ORIGIN = re.compile(r"(https?)://([\w.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?([/?#].*)?", re.ASCII)
_USUAL_PORTS = {"http": 80, "https": 443}


def read_origin(text: str) -> str:
    """An origin as a browser spells it, since no other spelling would ever match."""

    def refusal(cause: str) -> DealError:
        return DealError(f"can't allow the origin {text!r}: {cause}")

    lowered = text.strip().lower()
    if "*" in lowered:
        raise refusal("a wildcard would let strangers' pages use this server. Name each site, as https://example.com")
    if lowered == "null" or lowered.startswith("file:"):
        raise refusal("a page opened from a file has no origin of its own. Serve it, as at http://localhost:8000")
    if not lowered.startswith(("http://", "https://")):
        raise refusal("it must start with its scheme, http:// or https://")
    match = _ORIGIN.fullmatch(lowered)
    if not match or int(match[3] or 0) > 65535:
        raise refusal("after the scheme comes one host, in ASCII, and perhaps a port, as in http://localhost:8000")
    scheme, host, port, path = match.groups()
    origin = f"{scheme}://{host}" + (f":{int(port)}" if port and int(port) != _USUAL_PORTS[scheme] else "")
    if path not in (None, "/"):
        raise refusal(f"an origin has no path. To allow all that site's pages, write {origin}")
    return origin


def sharing(app: ASGIApp, origins: list[str]) -> ASGIApp:
    """`app`, with the public routes open to the pages of `origins`."""
    shared = CORSMiddleware(app, allow_origins=origins, allow_methods=["POST"], expose_headers=["Retry-After"])

    async def choose(scope: Scope, receive: Receive, send: Send) -> None:
        await (shared if origins and scope.get("path") in PUBLIC else app)(scope, receive, send)

    return choose
