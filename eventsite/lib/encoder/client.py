"""Gets vectors: from the encoder's process under `serve`, and anywhere else from a model loaded on first use."""

import asyncio
import socket
import threading
import time
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NoReturn

import numpy as np
from django.conf import settings

from eventsite.lib.encoder import loader, wire
from eventsite.lib.encoder.states import Busy, State, Status, Unavailable, UnusableModel, Vectors

if TYPE_CHECKING:
    from eventsite.lib.encoder.model import Model

PATIENCE_SECONDS = 30
VISITOR_PATIENCE_SECONDS = 5
POLL_SECONDS, POLL_WHEN_READY_SECONDS = 0.1, 1
TEXTS_PER_REQUEST = 16  # Others get their turn in between.


class SharedEncoder:
    def __init__(self, address: str) -> None:
        self.status = Status(State.LOADING)
        self._address = address
        threading.Thread(target=self._watch, name="encoder-watcher", daemon=True).start()

    def encode(self, texts: Sequence[str]) -> Vectors:
        parts = [texts[start : start + TEXTS_PER_REQUEST] for start in range(0, len(texts), TEXTS_PER_REQUEST)]
        try:
            return np.concatenate([self._vectors(self._ask(part), len(part)) for part in parts])
        except (OSError, ValueError) as error:
            raise Unavailable from error

    async def aencode(self, texts: Sequence[str]) -> Vectors:
        loop, reply = asyncio.get_running_loop(), b""
        try:
            with socket.socket(socket.AF_UNIX) as connection:
                connection.setblocking(False)
                connection.connect(self._address)  # A Unix socket connects at once, or not at all.
                async with asyncio.timeout(VISITOR_PATIENCE_SECONDS):
                    await loop.sock_sendall(connection, wire.request(texts))
                    while data := await loop.sock_recv(connection, 65536):
                        reply += data
            return self._vectors(reply, len(texts))
        except (BlockingIOError, TimeoutError) as error:
            raise Busy from error
        except (OSError, ValueError) as error:
            raise Unavailable from error

    def _ask(self, texts: Sequence[str]) -> bytes:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(PATIENCE_SECONDS)
            connection.connect(self._address)
            connection.sendall(wire.request(texts))
            with connection.makefile("rb") as reply:
                return reply.read()

    def _vectors(self, reply: bytes, count: int) -> Vectors:
        status, numbers = wire.read_reply(reply)
        if status != self.status or status.state is not State.READY:  # The encoder has been replaced.
            raise Unavailable
        if not numbers.size:
            raise Busy
        return numbers.reshape(count, -1)

    def _watch(self) -> NoReturn:
        while True:
            try:
                self.status, _ = wire.read_reply(self._ask([]))
            except BlockingIOError:
                pass  # It is merely busy.
            except (OSError, ValueError):
                self.status = Status(State.LOADING)
            time.sleep(POLL_WHEN_READY_SECONDS if self.status.state is State.READY else POLL_SECONDS)


class OwnEncoder:
    _model: "Model"

    def __init__(self, source: str) -> None:
        try:
            self._model = loader.load(source)
            self.status = Status(State.READY, model=self._model.manifest.identity)
        except UnusableModel as error:
            self.status = Status(State.FAILED, fault=str(error))

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self._model.encode(texts)

    async def aencode(self, texts: Sequence[str]) -> Vectors:
        return await asyncio.to_thread(self.encode, texts)


def status() -> Status:
    """Under `serve` this never waits. Anywhere else, the first call loads the model, and may have to fetch it."""
    return _encoder(settings.MEANING_MODEL).status if settings.MEANING_MODEL else Status(State.OFF)


def is_ready() -> bool:
    return status().state is State.READY


def encode(texts: Sequence[str]) -> Vectors:
    """A row for each of one or more texts. This waits, so an event loop uses `aencode`."""
    return _ready_encoder().encode(texts)


async def aencode(texts: Sequence[str]) -> Vectors:
    """For the few texts of a visitor's request."""
    return await _ready_encoder().aencode(texts)


def _ready_encoder() -> SharedEncoder | OwnEncoder:
    if not is_ready():
        raise Unavailable
    return _encoder(settings.MEANING_MODEL)


@cache
def _encoder(source: str) -> SharedEncoder | OwnEncoder:
    return SharedEncoder(address) if (address := wire.address()) else OwnEncoder(source)
