"""Messages between the site's processes, on any host, over PostgreSQL's LISTEN and NOTIFY.

A visitor's socket and a worker's are seldom in the same process, and one machine has no Redis.
"""

import asyncio
import json
import logging
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import psycopg
from django.db import connection
from psycopg import sql

NOTIFICATION_LENGTH = 7900
RECONNECT_SECONDS = 0.5
CONNECT_SECONDS = 5

logger = logging.getLogger(__name__)


class Address(NamedTuple):
    process: str
    mailbox: str


Message = dict[str, Any]
Receiver = Callable[[Address, Message], None]
"""It is given the sender's address and the message."""


class Relay:
    """Messages to one process arrive in order. One for a mailbox that has closed is answered with `gone`."""

    def __init__(self) -> None:
        self.process = f"relay_{uuid.uuid4().hex}"
        self._receivers: dict[str, Receiver] = {}
        self._outbox: defaultdict[str, list[object]] = defaultdict(list)
        self._has_mail = asyncio.Event()
        self._is_listening = asyncio.Event()
        self._task = asyncio.create_task(self._stay_connected())

    async def wait_until_listening(self) -> None:
        async with asyncio.timeout(CONNECT_SECONDS):
            await self._is_listening.wait()

    @contextmanager
    def mailbox(self, name: str, receiver: Receiver) -> Iterator[Address]:
        self._receivers[name] = receiver
        try:
            yield Address(self.process, name)
        finally:
            del self._receivers[name]

    def send(self, sender: Address, to: Address, message: Message) -> None:
        if to.process == self.process:
            self._deliver(sender, to.mailbox, message)
        elif self._is_listening.is_set():
            self._outbox[to.process].append([sender, to.mailbox, message])
            self._has_mail.set()

    def _deliver(self, sender: Address, mailbox: str, message: Message) -> None:
        if receiver := self._receivers.get(mailbox):
            receiver(sender, message)
        elif message["type"] != "gone":
            self.send(Address(self.process, mailbox), sender, {"type": "gone"})

    async def _stay_connected(self) -> None:
        # The connection's name tells other processes that this one is alive.
        options: dict[str, Any] = connection.get_connection_params()
        options |= {"autocommit": True, "application_name": self.process, "cursor_factory": psycopg.AsyncCursor}
        while True:
            try:
                async with (
                    await psycopg.AsyncConnection.connect(**options) as listener,
                    await psycopg.AsyncConnection.connect(**options) as sender,
                    asyncio.TaskGroup() as tasks,
                ):
                    await listener.execute(sql.SQL("LISTEN {}").format(sql.Identifier(self.process)))
                    self._is_listening.set()
                    tasks.create_task(self._listen(listener))
                    tasks.create_task(self._send_mail(sender))
            except* psycopg.Error:
                self._lose_connection()
            await asyncio.sleep(RECONNECT_SECONDS)

    def _lose_connection(self) -> None:
        """Messages may be missing now, so no turn that was under way can be trusted to be whole."""
        if self._is_listening.is_set():
            logger.warning("The relay for flows has lost its connection to PostgreSQL.")
            self._is_listening.clear()
            self._outbox.clear()
            for mailbox, receiver in list(self._receivers.items()):
                receiver(Address(self.process, mailbox), {"type": "disconnected"})

    async def _send_mail(self, sender: psycopg.AsyncConnection[Any]) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            outbox, self._outbox = self._outbox, defaultdict(list)
            parts = [(process, part) for process, mail in outbox.items() for part in _split(json.dumps(mail))]
            await sender.execute(
                "SELECT pg_notify(process, part) FROM unnest(%s::text[], %s::text[]) AS mail (process, part)",
                [[process for process, _part in parts], [part for _process, part in parts]],
            )

    async def _listen(self, listener: psycopg.AsyncConnection[Any]) -> None:
        """One statement's notifications arrive together and in order."""
        parts = []
        async for notification in listener.notifies():
            remaining, _, part = notification.payload.partition(" ")
            parts.append(part)
            if remaining == "0":
                for sender, mailbox, message in json.loads("".join(parts)):
                    self._deliver(Address(*sender), mailbox, message)
                parts.clear()


def _split(text: str) -> list[str]:
    """Counting the parts down marks the last, and keeps PostgreSQL from dropping one that equals another."""
    parts = [text[start : start + NOTIFICATION_LENGTH] for start in range(0, len(text), NOTIFICATION_LENGTH)]
    return [f"{len(parts) - number} {part}" for number, part in enumerate(parts, 1)]


@cache
def relay() -> Relay:
    """This process's. It connects when it is first needed."""
    return Relay()
