"""HTTP clients for this site and for Meilisearch alike."""

import asyncio
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

import aiohttp
import orjson
from yarl import URL

CONNECTIONS = 16


@contextmanager
def serving(site):
    """Like `with site`, but without printing its log among the tables."""
    site.start()
    try:
        site.wait_for_index()
        yield
    finally:
        site.stop()


def search_path(query):
    return f"/api/events/search?{urlencode(query)}"


class Client:
    """One connection, kept open."""

    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port)

    def get(self, path):
        self.connection.request("GET", path)
        response = self.connection.getresponse()
        body = response.read()
        assert response.status == 200, (path, body)
        return orjson.loads(body)

    def milliseconds_for(self, path):
        started = time.perf_counter()
        self.get(path)
        return 1000 * (time.perf_counter() - started)


def request_each(port, paths):
    """Ask for each path once, over several connections."""

    async def ask(session, waiting):
        for path in waiting:
            async with session.get(URL(f"http://127.0.0.1:{port}{path}", encoded=True)) as response:
                body = await response.read()
                assert response.status == 200, (path, body)

    async def ask_all():
        # Meilisearch would spend time on compression if it were offered.
        async with aiohttp.ClientSession(skip_auto_headers=["Accept-Encoding"]) as session:
            waiting = iter(paths)
            await asyncio.gather(*(ask(session, waiting) for _ in range(CONNECTIONS)))

    asyncio.run(ask_all())
