"""A web worker: Daphne, on the socket that all workers share."""

import asyncio
import gc
import socket
import threading

from daphne.server import Server, twisted_loop  # isort: skip  # Installs the reactor, so it comes before Twisted.
from chat.startup import warm_up
from twisted.internet import reactor

from chat import running
from events.search import start_serving
from eventsite.asgi import application
from eventsite.serving.listening import BACKLOG


def serve(listener: socket.socket, stop: threading.Event, drain_seconds: float) -> None:
    server = Server(application, endpoints=["the listener"], signal_handlers=False)
    server.endpoints = []  # Daphne's own way to adopt a socket is for IPv4 only.

    async def live() -> None:
        try:
            start_serving()
            warm_up()
            gc.freeze()  # What is loaded by now stays, so the collector need not look at it again.
            port = reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
            listener.listen(BACKLOG)  # Twisted has just lowered it to 50.
            listener.close()
            await asyncio.to_thread(stop.wait)
            port.stopListening()
            await running.drain(drain_seconds)
        finally:
            server.stop()

    life = twisted_loop.create_task(live())
    server.run()
    life.result()
