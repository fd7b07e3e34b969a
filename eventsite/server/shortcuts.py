"""Quicker ways through Twisted, which would otherwise spend as long on a small request as the search does."""

import asyncio
import time
from typing import Any

from daphne.server import Server  # isort: skip  # noqa: F401  # Installs the reactor, so it comes before Twisted.
from daphne.http_protocol import WebRequest
from twisted.web.http import HTTPChannel


class DirectRequest(WebRequest):
    """Sends a plain reply to the socket in one piece, where Twisted would wait for the loop's next turn."""

    _held_start: dict[str, Any] | None = None

    def handle_reply(self, message: dict[str, Any]) -> None:
        start, self._held_start = self._held_start, None
        if start is None and message.get("status") == 200 and not self._response_started:
            self._held_start = message  # Twisted too writes the head only with the first of the body.
        elif start is None:
            super().handle_reply(message)
        elif not self._send_whole(start, message):
            super().handle_reply(start)
            super().handle_reply(message)

    def _send_whole(self, start: dict[str, Any], message: dict[str, Any]) -> bool:
        """False, with nothing sent, for any reply that needs more than its head and body one after the other."""
        is_whole = message["type"] == "http.response.body" and not message.get("more_body")
        if not is_whole or self.method != b"GET" or self.finished or not (self.channel and self.channel.persistent):
            return False
        body = message.get("body", b"")
        lines = [b"HTTP/1.1 200 OK", *map(b": ".join, start.get("headers", ())), b"Server: daphne", b"", b""]
        head = b"\r\n".join(lines)
        has_stray_line_ends = not head.count(b"\r") == head.count(b"\n") == len(lines) - 1
        if has_stray_line_ends or b"Content-Length: %d" % len(body) not in lines or unsent(self.transport):
            return False
        reply = head + body
        sent = self.transport.writeSomeData(reply)
        self.transport.write(reply[sent:] if isinstance(sent, int) else reply)  # Twisted deals with a failure.
        self._response_started = self.startedWriting = True
        self.finish()
        return True


class OneTimerChannel(HTTPChannel):
    """Twisted would cancel the idle timer and make another for each request. This looks at the clock when it fires."""

    timeOut: float | None
    _timer: asyncio.TimerHandle | None = None
    _active_at = 0.0

    def resetTimeout(self) -> None:
        self._active_at = time.monotonic()

    def setTimeout(self, period: float | None) -> float | None:
        previous, self.timeOut = self.timeOut, period
        self.resetTimeout()
        if period and not self._timer:
            self._check_idleness()
        return previous

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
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
