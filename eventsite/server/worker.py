"""A web worker: Daphne, on the socket that all workers share."""

import asyncio
import gc
import socket
import threading
from contextlib import suppress

from daphne.server import twisted_loop

from chat.engine import runner
from chat.engine.startup import warm_up
from chat.llm.pool import close_client
from events.search import meaning_is_ready, start_serving
from eventsite.asgi import application
from eventsite.server.bounded_daphne import BoundedServer

# Most objects are freed with their request. At the default of 700, the collector looks through them first.
OBJECTS_PER_COLLECTION = 20_000


def serve(listener: socket.socket, stop: threading.Event, drain_seconds: float) -> None:
    server = BoundedServer(application)

    async def live() -> None:
        try:
            start_serving()
            warm_up()
            meaning_is_ready()
            gc.freeze()  # What is loaded by now stays, so the collector need not look at it again.
            gc.set_threshold(OBJECTS_PER_COLLECTION)
            port = server.accept_on(listener)
            await asyncio.to_thread(stop.wait)
            port.stopListening()
            await asyncio.gather(runner.drain(drain_seconds), _finish_requests(server, drain_seconds))
            await close_client()
            await asyncio.sleep(0.05)  # The last replies are still in Twisted's buffers.
        finally:
            server.stop()

    life = twisted_loop.create_task(live())
    server.run()
    life.result()


async def _finish_requests(server: BoundedServer, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while server.is_answering():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
