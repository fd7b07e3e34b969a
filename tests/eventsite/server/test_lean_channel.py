"""The short way must answer as Twisted does, and leave to it whatever is not one plain request."""

import asyncio
import socket
from http.client import parse_headers

import pytest

from eventsite.server.lean_channel import LeanChannel

SEARCH = b"GET /api/events/search HTTP/1.1\r\nHost: localhost\r\n"
LARGE = b"GET /api/openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n"


class Connection:
    def __init__(self, site):
        self.socket = socket.create_connection(("127.0.0.1", site.port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.file.close()
        self.socket.close()

    def ask(self, *pieces):
        for piece in pieces:
            self.socket.sendall(piece)
        return self.read()

    def read(self):
        status = int(self.file.readline().split()[1])
        headers = {name.lower(): value for name, value in parse_headers(self.file).items() if name != "Connection"}
        return status, headers, self.file.read(0 if status == 304 else int(headers.get("content-length", 0)))


@pytest.mark.parametrize(
    ("head", "status"),
    [
        (SEARCH, 200),
        (SEARCH.replace(b"search", b"%73earch?search=caf%C3%A9&limit=x"), 400),
        (SEARCH + b"If-None-Match: *\r\n", 304),
        (SEARCH + b"If_None_Match: *\r\n", 200),
        (LARGE[:-2] + b"Accept-Encoding: gzip \r\n", 200),
    ],
)
def test_both_ways_give_the_same_reply(live_site, head, status):
    with Connection(live_site) as connection:
        short, long = connection.ask(head + b"\r\n"), connection.ask(head + b"Connection: close\r\n\r\n")

        assert short == long
        assert short[0] == status
        assert connection.file.read() == b""


def test_a_body_is_never_taken_for_a_request(live_site):
    with Connection(live_site) as connection:
        expected = connection.ask(SEARCH + b"\r\n")

        assert connection.ask(SEARCH + b"Content-Length: %d\r\n\r\n" % len(LARGE), LARGE) == expected
        assert connection.ask(SEARCH[:20], SEARCH[20:], b"\r\n") == expected
        assert connection.ask(SEARCH.replace(b"localhost", b"elsewhere.example") + b"\r\n")[0] == 400
        assert connection.ask(SEARCH + b"No colon\r\n\r\n")[0] == 400


def test_requests_that_do_not_wait_for_replies_are_answered_in_order(live_site):
    with Connection(live_site) as connection:
        expected = [connection.ask(LARGE), connection.ask(SEARCH + b"\r\n")]

        for request in [LARGE, SEARCH + b"\r\n"] * 200:
            connection.socket.sendall(request)

        assert [connection.read() for _ in range(400)] == expected * 200


async def test_a_connection_times_out_only_while_it_waits_for_a_request():
    channel, timed_out = LeanChannel(), asyncio.Event()
    channel.timeoutConnection = timed_out.set

    channel.setTimeout(0.01)
    waiting = channel.setTimeout(None)  # As Twisted does while it answers.
    await asyncio.sleep(0.03)
    assert not timed_out.is_set()

    channel.setTimeout(waiting)
    await asyncio.wait_for(timed_out.wait(), 30)
