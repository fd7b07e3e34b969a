"""Conversations with the built-in assistant inside this process, where it can be seen when it is sure."""

import asyncio
import json
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from chat import builtin
from chat.agents import Agent
from chat.core.agent import Exchange
from chat.core.context import Context
from chat.engine.turn import run_turn
from chat.tools.events import event_details, event_search
from eventsite.lib.threads import in_database_thread

AGENT = Agent(name="events", tools=[event_search, event_details], finds_events=True)


class Conversation:
    """Through the real turn loop and tools, without the socket."""

    def __init__(self, now):
        self.context = Context(now, "http://localhost")
        self.history, self.sure = [], False

    async def say(self, text):
        messages = [{"role": "user", "content": text}]
        exchange = Exchange(agent=AGENT, context=self.context, history=self.history, messages=messages)
        self.sure = (await in_database_thread(builtin.decide)(exchange.conversation, self.context)).sure
        frames = [frame async for frame in run_turn(exchange)]
        self.history = exchange.conversation
        return frames


async def _gets_a_head_start(row):
    conversation = Conversation(datetime.fromisoformat(row["now"]).astimezone(ZoneInfo(row["time_zone"])))
    for text in row["turns"]:
        await conversation.say(text)
    return conversation.sure


def print_head_starts(path):
    print(json.dumps([asyncio.run(_gets_a_head_start(row)) for row in json.loads(Path(path).read_text())]))
