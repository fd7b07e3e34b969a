"""A short way through Twisted for a plain GET of a lean view. The long way costs as much as the search itself.

It takes only one whole request with no body, on a connection that stays open. Twisted reads everything else.
"""

import asyncio
import logging
import time
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from twisted.web.http import HTTPChannel

from eventsite.lib.lean import is_lean

logger = logging.getLogger(__name__)

LONGEST_HEAD = 4096
_END_OF_HEAD = b"\r\n\r\n"
_STATUS_LINES = {status.value: f"HTTP/1.1 {status.value} {status.phrase}".encode() for status in HTTPStatus}


class _Exchange:
    """Collects a request from the parser, and then its reply from the application."""

    def __init__(self) -> None:
        self.target = b""
        self.headers: list[tuple[bytes, bytes]] = []
        self.is_complete = self.is_received = False
        self.messages: list[dict[str, Any]] = []

    def on_url(self, target: bytes) -> None:
        self.target += target

    def on_header(self, name: bytes, value: bytes) -> None:
        if b"_" not in name:  # As Daphne does: Django could not tell it from the name with a hyphen.
            self.headers.append((name.lower(), value.rstrip(b" \t")))

    def on_message_complete(self) -> None:
        self.is_complete = True

    async def receive(self) -> dict[str, Any]:
        if self.is_received:
            await asyncio.Future()  # Django waits here to hear of a hang-up, and gives up once it has answered.
        self.is_received = True
        return {"type": "http.request"}

    async def send(self, message: dict[str, Any]) -> None:
        self.messages.append(message)

    def reply(self) -> bytes:
        start, *parts = self.messages
        body = b"".join([part.get("body", b"") for part in parts])
        lines = [_STATUS_LINES[start["status"]], *map(b": ".join, start["headers"])]
        length = b"Content-Length: %d" % len(body)
        if length not in lines and start["status"] not in (204, 304):
            lines.append(length)
        return b"\r\n".join([*lines, b"Server: daphne", b"", body])


class LeanChannel(HTTPChannel):
    transport: Any
    timeOut: Any
    _timer: asyncio.TimerHandle | None = None
    _active_at = 0.0
    _early: bytes | None = None
    """What has arrived while a lean request is being answered; None at other times."""

    def connectionMade(self) -> None:
        super().connectionMade()
        client, server = self.transport.getPeer(), self.transport.getHost()
        self._scope = {"type": "http", "asgi": {"version": "3.0"}, "http_version": "1.1", "method": "GET"}
        self._scope |= {"scheme": "http", "client": (client.host, client.port), "server": (server.host, server.port)}

    def dataReceived(self, data: bytes) -> None:
        if self._early is not None:
            self._early += data
            self.transport.pauseProducing()
        elif not (self._is_between_requests() and self._begin(data)):
            super().dataReceived(data)

    def _is_between_requests(self) -> bool:
        return bool(self.persistent) and not (self.requests or self._buffer or self._waitingForTransport)

    def _begin(self, data: bytes) -> bool:
        """Whether the data was a request for this way, which is then being answered."""
        if not (exchange := _plain_get(data)):
            return False
        raw_path, _, query_string = exchange.target.partition(b"?")
        if not is_lean(path := unquote(raw_path.decode())):
            return False
        request = {"path": path, "raw_path": raw_path, "query_string": query_string, "headers": exchange.headers}
        self._early = b""
        self.factory.server.lean_requests[self] = asyncio.create_task(self._answer(self._scope | request, exchange))
        return True

    async def _answer(self, scope: dict[str, Any], exchange: _Exchange) -> None:
        server, timeout = self.factory.server, self.setTimeout(None)
        try:
            await server.application(scope, exchange.receive, exchange.send)
            # Other waiting requests go first: sending wakes the client, which empties the processor's caches.
            await asyncio.sleep(0)
            self._send(exchange.reply())
        except Exception:
            logger.exception("A request for %s got no reply.", scope["path"])
            self.transport.abortConnection()
            return
        finally:
            del server.lean_requests[self]
        early, self._early = self._early, None
        if self.transport.connected:
            self.setTimeout(timeout)
            if early:
                if not self._waitingForTransport:
                    self.transport.resumeProducing()
                self.dataReceived(early)

    def _send(self, reply: bytes) -> None:
        """Straight to the socket. Twisted keeps whatever does not fit, and deals with a failure."""
        sent = self.transport.writeSomeData(reply) if self.transport.connected and not unsent(self.transport) else 0
        self.transport.write(reply[sent:] if isinstance(sent, int) else reply)

    # Twisted would cancel its idle timer and make another for each request. This one reads the clock when it fires.

    def resetTimeout(self) -> None:
        self._active_at = time.monotonic()

    def setTimeout(self, period: float | None) -> float | None:
        previous: float | None = self.timeOut
        self.timeOut = period
        self.resetTimeout()
        if period and not self._timer:
            self._check_idleness()
        return previous

    def connectionLost(self, reason: Any = None) -> None:
        super().connectionLost(reason)
        self.stop_timer()

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _check_idleness(self) -> None:
        self._timer = None
        if self.timeOut and (left := self._active_at + self.timeOut - time.monotonic()) > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._check_idleness)
        elif self.timeOut:
            self.timeoutConnection()


def unsent(transport: Any) -> int:
    """How many bytes wait in a connection's buffer. Twisted has no public way to ask this."""
    if transport is None or not transport.connected:
        return 0
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _plain_get(data: bytes) -> _Exchange | None:
    is_one_head = len(data) <= LONGEST_HEAD and data.find(_END_OF_HEAD) == len(data) - len(_END_OF_HEAD)
    if not (data.startswith(b"GET /") and is_one_head and data.isascii()):
        return None
    parser = HttpRequestParser(exchange := _Exchange())
    try:
        parser.feed_data(data)
    except (HttpParserError, HttpParserUpgrade):
        return None
    # The parser forgets whether to keep the connection once it has finished, so the header is read here.
    stays_open = all(value.lower() == b"keep-alive" for name, value in exchange.headers if name == b"connection")
    return exchange if exchange.is_complete and stays_open and parser.get_http_version() == "1.1" else None
