"""What uvicorn leaves undone for a connection: replies that aren't held back, and a deadline for each request."""

import asyncio
import socket

from uvicorn.protocols.http.h11_impl import H11Protocol

HEADER_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    listener = socket.create_server(address, family=family)
    # Connections inherit this. Without it, a reply's body waits until the client has acknowledged its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


class Connection(H11Protocol):
    """Closes if a request's headers don't come in time. uvicorn times only the silence that follows a reply.

    It has no setting for this, and a middleware sees nothing before the headers, so its protocol class is extended.
    """

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(HEADER_SECONDS, self._close_if_idle)

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._deadline = self.loop.call_later(HEADER_SECONDS, self._close_if_idle)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        if self.cycle and self.cycle.more_body:  # a stop doesn't wait for the rest of a request
            self.transport.close()
        else:
            super().shutdown()

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
