"""A worker's socket. It only carries messages, between the worker and whichever process runs each turn."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import orjson
from django.db import DatabaseError
from pydantic import ValidationError

from chat.flows import stored
from chat.flows.relay import Address, Message, relay
from chat.models.flows import Worker
from chat.socket.base import JsonSocket
from eventsite.lib.limits import Slots, client_address
from eventsite.lib.schemas import first_fault
from eventsite.lib.threads import in_database_thread

HELLO_SECONDS = 10
RECHECK_SECONDS = 2
SOCKETS_PER_ADDRESS = Slots("worker-sockets-address", count=100)
TRY_AGAIN = 4503


class WorkerConsumer(JsonSocket):
    def __init__(self) -> None:
        super().__init__()
        self.worker: Worker | None = None
        self.turns: dict[str, Address] = {}
        self.outgoing: asyncio.Queue[Message] = asyncio.Queue()

    async def connect(self) -> None:
        self.client = client_address(self.scope)
        await self.open()
        if await self.take_slot(SOCKETS_PER_ADDRESS, self.client):
            self._start(self._close_unless_welcome())
        else:
            await self.hang_up(TRY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        data = text_data or bytes_data or ""
        try:
            if self.worker:
                self._from_worker(orjson.loads(data))
            else:
                await self._welcome(stored.Hello.model_validate_json(data))
        except ValidationError as error:
            await self._refuse(first_fault(error)[1])
        except stored.NotAllowed as error:
            await self._refuse(str(error))
        except (ValueError, LookupError, TypeError):
            await self._refuse("Each message is a JSON object with a `turn` and a `type`.")
        except (DatabaseError, TimeoutError):
            await self.hang_up(TRY_AGAIN)

    async def _welcome(self, hello: stored.Hello) -> None:
        await relay().wait_until_listening()
        self.worker = worker = await in_database_thread(stored.enrol)(hello, relay().process, self.client)
        self.at_exit.push_async_callback(self._leave, worker)
        self.mailbox = self.at_exit.enter_context(relay().mailbox(worker.id.hex, self._from_site))
        await self.send_frame({"type": "welcome", "outline": worker.flow.outline})
        self._start(self._pass_on())

    def _from_worker(self, message: Message) -> None:
        if turn := self.turns.get(message["turn"]):
            if message["type"] in ("end", "failed"):
                del self.turns[turn.mailbox]
            relay().send(self.mailbox, turn, {"type": "step", "step": message})

    def _from_site(self, turn: Address, message: Message) -> None:
        if message["type"] == "disconnected":
            self._start(self.hang_up(TRY_AGAIN))
            return
        if message["type"] == "run":
            self.turns[turn.mailbox] = turn
        elif message["type"] in ("cancel", "gone"):
            self.turns.pop(turn.mailbox, None)
            message = {"type": "cancel"}
        self.outgoing.put_nowait(message | {"turn": turn.mailbox})

    async def _pass_on(self) -> None:
        while True:
            await self.send_frame(await self.outgoing.get())

    async def _close_unless_welcome(self) -> None:
        """A worker whose key is revoked, or whose flow is deleted or given away, learns why when it comes back."""
        waited = 0
        with suppress(DatabaseError):
            while (
                await in_database_thread(stored.is_still_welcome)(self.worker)
                if self.worker
                else waited < HELLO_SECONDS
            ):
                await asyncio.sleep(RECHECK_SECONDS)
                waited += RECHECK_SECONDS
        await self.hang_up(TRY_AGAIN)

    async def _leave(self, worker: Worker) -> None:
        for turn in self.turns.values():
            relay().send(self.mailbox, turn, {"type": "disconnected"})
        with suppress(DatabaseError):
            await in_database_thread(stored.dismiss)(worker)

    async def _refuse(self, message: str) -> None:
        await self.send_frame({"type": "refused", "message": message})
        await self.hang_up(4403)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self.at_exit.callback(asyncio.create_task(work).cancel)
