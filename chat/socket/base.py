from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Any

import orjson
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from eventsite.lib.limits import Slots


class JsonSocket(AsyncWebsocketConsumer):
    """A consumer that may be written to after it has closed, and that gives back what it took however it ends."""

    channel_layer_alias = None

    def __init__(self) -> None:
        super().__init__()
        self.is_open = False
        self.at_exit = AsyncExitStack()

    async def __call__(self, *asgi_arguments: Any) -> None:
        async with self.at_exit:
            try:
                await super().__call__(*asgi_arguments)
            finally:
                self.is_open = False

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own version first hops to the one thread that all sockets share, to tidy connections unused here.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def take_slot(self, slots: Slots, key: str) -> bool:
        if taken := await slots.acquire(key):
            self.at_exit.push_async_callback(slots.release, key)
        return taken

    async def open(self) -> None:
        await self.accept()
        self.is_open = True

    async def hang_up(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            await self.close(code)

    async def send_frame(self, frame: Mapping[str, object]) -> None:
        if self.is_open:
            await self.send(orjson.dumps(frame).decode())
