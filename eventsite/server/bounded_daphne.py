"""Daphne, with a bound on the memory that one client can make it hold.

Left to itself it buffers without limit: a request's body, replies that the client does not read, and
messages that the application has not got to.
"""

import asyncio
import json
import socket
import time
from functools import partial
from typing import Any

from daphne.server import Server  # isort: skip  # Installs the reactor, so it comes before Twisted.
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

from eventsite.lib import uploads
from eventsite.lib.query_strings import longest_parameter
from eventsite.server.lean_channel import LeanChannel, unsent
from eventsite.server.listener import BACKLOG

LARGEST_MESSAGE = 1024 * 1024
MOST_UNSENT_BYTES = 64 * 1024
MOST_UNREAD_MESSAGES = 4
STALL_SECONDS = 30
LINGER_SECONDS = 5


class BoundedServer(Server):
    def __init__(self, application: Any) -> None:
        super().__init__(
            application,
            endpoints=["given to accept_on"],
            signal_handlers=False,
            request_buffer_size=256 * 1024,
            websocket_max_message_size=LARGEST_MESSAGE,
            websocket_max_frame_size=LARGEST_MESSAGE,
        )
        self.endpoints: list[str] = []  # Daphne's own way to adopt a socket is for IPv4 only.
        self.lean_requests: dict[LeanChannel, asyncio.Task[None]] = {}

    def accept_on(self, listener: socket.socket) -> Any:
        """Call this once the server runs. Returns Twisted's port."""
        self.ws_factory.protocol = BoundedSocket
        # Autobahn rounds its one second down, and so can reset a connection before its last frame is read.
        self.ws_factory.closeHandshakeTimeout = LINGER_SECONDS
        port = reactor.adoptStreamPort(listener.fileno(), listener.family, BoundedFactory(self))
        listener.listen(BACKLOG)  # Twisted has just lowered it to 50.
        listener.close()
        return port

    def is_answering(self) -> bool:
        """Whether any HTTP request is still being worked on."""
        return bool(self.lean_requests) or any(
            isinstance(protocol, WebRequest) and "disconnected" not in details
            for protocol, details in self.connections.items()
        )

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> asyncio.Queue[Any]:
        inbox: asyncio.Queue[Any] = asyncio.Queue()
        receive = protocol.receive if isinstance(protocol, BoundedSocket) else inbox.get
        scope["asgi"] = {"version": "3.0"}
        self.connections[protocol]["application_instance"] = asyncio.create_task(self._answer(protocol, scope, receive))
        return inbox

    async def _answer(self, protocol: Any, scope: dict[str, Any], receive: Any) -> None:
        await self.application(scope, receive, partial(self.handle_reply, protocol))
        if isinstance(protocol, WebRequest) and protocol.finished:
            del self.connections[protocol]  # Daphne frees requests once a second, when that costs more.

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if unsent(protocol.transport) > MOST_UNSENT_BYTES:
            await _wait_for_reader(protocol.transport)
        await super().handle_reply(protocol, message)


class BoundedRequest(WebRequest):
    received = 0
    is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)  # Django parses forms.

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._check_size(self.received)
        if not self.is_refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self.is_refused:
            super().process()
        if self.transport is None and self.channel:
            # It has become a socket. The channel's timer would hold all of it in memory for a minute, even once closed.
            self.channel.stop_timer()

    def _check_size(self, size: int) -> None:
        if size > uploads.LARGEST_BODY and not self.is_refused:
            largest = uploads.largest_body((self.getCookie(uploads.COOKIE.encode()) or b"").decode("latin-1"))
            if size > largest:
                self.is_refused = True
                self.requestHeaders.removeHeader(b"Expect")
                _refuse(self.transport, "413 Content Too Large", f"A request can be at most {largest >> 20} MB.")


class BoundedChannel(LeanChannel):
    requestFactory = BoundedRequest
    is_refused = False

    def dataReceived(self, data: bytes) -> None:
        if not self.is_refused:
            super().dataReceived(data)

    def lineLengthExceeded(self, line: bytes) -> None:
        """Twisted would hang up without a word."""
        self.is_refused = True
        query_string = "" if self.requests else line.decode("latin-1").partition("?")[2]
        message = f"A request's line and headers can be at most {self.totalHeadersSize >> 10} KB."
        _refuse(self.transport, "400 Bad Request", message, longest_parameter(query_string) or None)


class BoundedFactory(HTTPFactory):
    def buildProtocol(self, addr: Any) -> BoundedChannel:
        channel = BoundedChannel()
        channel.factory, channel.timeOut = self, self.timeOut
        return channel

    def log(self, request: WebRequest) -> None:
        """Twisted would format an access log's line, only to throw it away."""


class BoundedSocket(WebSocketProtocol):
    is_paused = False

    def connectionMade(self) -> None:
        self.transport.unregisterProducer()  # Lets go of the HTTP channel that this connection began as.
        super().connectionMade()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() > MOST_UNREAD_MESSAGES and not self.is_paused:
            self.is_paused = True
            self.transport.pauseProducing()

    async def receive(self) -> Any:
        if self.is_paused and self.application_queue.empty():
            self.is_paused = False
            self.transport.resumeProducing()
        return await self.application_queue.get()

    def onPing(self, payload: bytes) -> None:
        if unsent(self.transport) <= MOST_UNSENT_BYTES:
            super().onPing(payload)


def _refuse(transport: Any, status: str, message: str, param: str | None = None) -> None:
    body = json.dumps({"error": {"message": message, "param": param}})
    head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
    transport.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}".encode())
    # Hanging up while the client still sends would reset the connection before it reads this.
    asyncio.get_running_loop().call_later(LINGER_SECONDS, transport.abortConnection)


async def _wait_for_reader(transport: Any) -> None:
    """Hold the sender back until the client catches up, and hang up on one that has stopped reading."""
    least, progressed = unsent(transport), time.monotonic()
    while (waiting := unsent(transport)) > MOST_UNSENT_BYTES:
        stalled = time.monotonic() - progressed
        if waiting < least:
            least, progressed = waiting, time.monotonic()
        elif stalled > STALL_SECONDS:
            transport.abortConnection()
        await asyncio.sleep(min(stalled, 0.25))
