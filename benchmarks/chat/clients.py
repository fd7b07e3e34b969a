"""Visitors of this site and of Chainlit, with one way to ask a question."""

import json
import time
import uuid
from contextlib import asynccontextmanager
from dataclasses import dataclass

from websockets.asyncio.client import connect

from benchmarks.chat.model import NOW


@dataclass
class Timing:
    """Seconds from sending the question."""

    reply: str = ""
    cards: float = 0
    first_word: float = 0
    done: float = 0


def open_socket(url):
    return connect(url, proxy=None, compression=None, ping_interval=None, open_timeout=120)


@asynccontextmanager
async def our_visitor(port):
    async def ask(question):
        timing, started = Timing(), time.perf_counter()
        await socket.send(json.dumps({"type": "message", "text": question, "now": NOW}))
        while (frame := json.loads(await socket.recv()))["type"] != "done":
            assert frame["type"] not in ("notice", "error"), frame
            if frame["type"] == "events":
                timing.cards = timing.cards or time.perf_counter() - started
            elif frame["type"] == "token":
                timing.first_word = timing.first_word or time.perf_counter() - started
                timing.reply += frame["text"]
        timing.done = time.perf_counter() - started
        return timing

    async with open_socket(f"ws://127.0.0.1:{port}/ws/chat/") as socket:
        await socket.recv()
        yield ask


@asynccontextmanager
async def chainlit_visitor(port):
    """Speaks just enough Socket.IO: 2 and 3 are ping and pong, 40 connects and 42 carries an event."""

    async def next_event():
        while not (packet := await socket.recv()).startswith("42"):
            if packet == "2":
                await socket.send("3")
        return json.loads(packet[2:])

    async def ask(question):
        message = {
            "id": str(uuid.uuid4()),
            "name": "User",
            "type": "user_message",
            "output": question,
            "createdAt": NOW,
        }
        await socket.send("42" + json.dumps(["client_message", {"message": message}]))
        timing = Timing()
        while (event := await next_event())[0] != "task_end" or not timing.reply:
            if event[0] == "new_message" and event[1]["type"] == "assistant_message":
                timing.reply = event[1]["output"]
        return timing

    async with open_socket(f"ws://127.0.0.1:{port}/ws/socket.io/?EIO=4&transport=websocket") as socket:
        await socket.recv()
        await socket.send("40" + json.dumps({"sessionId": str(uuid.uuid4()), "clientType": "webapp", "userEnv": "{}"}))
        await socket.recv()
        await socket.send('42["connection_successful"]')
        for _ in range(4):  # Three events that clear the page, then the start of the chat.
            await next_event()
        yield ask
