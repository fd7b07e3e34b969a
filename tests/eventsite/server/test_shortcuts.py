import asyncio
import socket

from eventsite.server.shortcuts import OneTimerChannel


def replies_to(site, *requests):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall("".join(f"{request}\r\nHost: localhost\r\n\r\n" for request in requests).encode())
        replies = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
    parts = (reply.partition(b"\r\n\r\n") for reply in replies)
    return [(set(head.lower().split(b"\r\n")), body) for head, _, body in parts]


def test_replies_sent_directly_equal_twisteds_and_keep_their_order(live_site):
    small, large = "GET /api/events/search HTTP/1.1", "GET /api/openapi.json HTTP/1.1"
    unchanged, last = f"{small}\r\nIf-None-Match: *", f"{small}\r\nConnection: close"

    *direct, (not_modified, nothing), (head, body) = replies_to(live_site, *[large, small] * 150, unchanged, last)

    assert direct[1] == (head - {b"connection: close"}, body)
    assert direct == direct[:2] * 150
    assert (b"304 not modified" in not_modified, nothing) == (True, b"")


async def test_a_connection_times_out_only_while_it_waits_for_a_request():
    channel, timed_out = OneTimerChannel(), asyncio.Event()
    channel.timeoutConnection = timed_out.set

    channel.setTimeout(0.01)
    waiting = channel.setTimeout(None)  # As Twisted does while it answers.
    await asyncio.sleep(0.03)
    assert not timed_out.is_set()

    channel.setTimeout(waiting)
    await asyncio.wait_for(timed_out.wait(), 30)
