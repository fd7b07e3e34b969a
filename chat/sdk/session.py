"""The turns that a worker runs over one connection. The site's end is `chat.flows.remote`."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from itertools import count
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from chat.sdk.context import Context
from chat.sdk.definition import FSMDefinition
from chat.sdk.machine import MAX_TURN_SECONDS, take_turn
from chat.sdk.site import Service, SiteError

MAX_MESSAGE_BYTES = 1_000_000

logger = logging.getLogger("chat.sdk")


class Session:
    def __init__(self, socket: ClientConnection, definition: FSMDefinition) -> None:
        self._socket = socket
        self._definition = definition
        self._turns: dict[str, _Turn] = {}

    async def serve(self) -> None:
        try:
            async for text in self._socket:
                self._receive(orjson.loads(text))
        finally:
            for turn in self._turns.values():
                turn.task.cancel()

    def _receive(self, message: dict[str, Any]) -> None:
        name = message["turn"]
        if message["type"] == "run":
            self._turns[name] = started = _Turn(self._socket, name, self._definition, Context(**message["context"]))
            started.task.add_done_callback(lambda task: self._turns.pop(name))
        elif turn := self._turns.get(name):
            if message["type"] == "cancel":
                turn.task.cancel()
            elif answers := turn.answers.get(message["request"]):
                answers.put_nowait(message)


class _Turn:
    """One turn, and the `sdk` that its handlers are given."""

    def __init__(self, socket: ClientConnection, name: str, definition: FSMDefinition, ctx: Context) -> None:
        self._socket = socket
        self._name = name
        self._numbers = count()
        self.answers: dict[int, asyncio.Queue[dict[str, Any]]] = {}
        self.task = asyncio.create_task(self._run(definition, ctx))

    async def request(self, service: Service, arguments: dict[str, Any]) -> AsyncGenerator[Any]:
        number = next(self._numbers)
        answers = self.answers[number] = asyncio.Queue()
        try:
            await self._send({"type": "request", "request": number, "service": service, "arguments": arguments})
            while (answer := await answers.get())["type"] == "piece":
                yield answer["value"]
            if answer["type"] == "error":
                raise SiteError(answer["message"])
        finally:
            del self.answers[number]

    async def _run(self, definition: FSMDefinition, ctx: Context) -> None:
        try:
            async with asyncio.timeout(MAX_TURN_SECONDS), aclosing(take_turn(definition, self, ctx)) as steps:
                async for step in steps:
                    await self._send(step)
        except Exception as error:
            logger.exception("A turn failed in the state %r.", ctx.state)
            with suppress(ConnectionClosed):
                await self._send({"type": "failed", "cause": repr(error)[:1000]})

    async def _send(self, message: dict[str, Any]) -> None:
        data = orjson.dumps(message | {"turn": self._name})
        if len(data) > MAX_MESSAGE_BYTES:  # The site would hang up, and so end every other turn too.
            raise ValueError(f"The site takes at most {MAX_MESSAGE_BYTES:,} bytes at once.")
        await self._socket.send(data, text=True)
        await asyncio.sleep(0)  # A generator that never waits must still let other turns run, and be cancelled.
