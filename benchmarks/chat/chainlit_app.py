"""The same tool-calling chat as Chainlit's documentation would have it written. It runs in its own environment.

Like the site, it sends the first token at once, and after that merges the tokens of 50 ms into one message. Bare, it
stores nothing, and its search is free: the same ten rows every time. Whole, it does the site's job: it searches
through the site's REST API, and stores the conversation with Chainlit's own data layer.
"""

import functools
import json
import os
import time

import aiohttp
import chainlit as cl
from chainlit.data.sql_alchemy import SQLAlchemyDataLayer
from openai import AsyncOpenAI, DefaultAioHttpClient
from sqlalchemy.ext.asyncio import create_async_engine

client = AsyncOpenAI(api_key="none", http_client=DefaultAioHttpClient())
http = functools.cache(aiohttp.ClientSession)
TOOLS = json.loads(os.environ["BENCHMARK_TOOLS"])
GATHER_SECONDS = 0.05

if database := os.environ.get("BENCHMARK_DATABASE"):
    address = database.replace("postgresql:", "postgresql+asyncpg:")
    layer = SQLAlchemyDataLayer(address)
    # Its own pool would keep opening and closing connections.
    layer.async_session.configure(bind=create_async_engine(address, pool_size=12, max_overflow=0))
    cl.data_layer(lambda: layer)


@cl.step(type="tool")
async def event_search(arguments):
    if result := os.environ.get("BENCHMARK_RESULT"):
        return result
    async with http().get(os.environ["BENCHMARK_SEARCH"], params=arguments, raise_for_status=True) as response:
        return await response.text()


@cl.on_chat_start
def start():
    cl.user_session.set("messages", [{"role": "system", "content": "You help visitors find events."}])


@cl.on_message
async def answer(message):
    messages = cl.user_session.get("messages")
    messages.append({"role": "user", "content": message.content})
    reply = cl.Message(content="")
    while True:
        calls, gathered, sent_at = {}, "", 0
        async for chunk in await client.chat.completions.create(model="m", messages=messages, tools=TOOLS, stream=True):
            for choice in chunk.choices:
                gathered += choice.delta.content or ""
                if gathered and (choice.finish_reason or time.monotonic() - sent_at >= GATHER_SECONDS):
                    await reply.stream_token(gathered)
                    gathered, sent_at = "", time.monotonic()
                for part in choice.delta.tool_calls or ():
                    function = {"name": part.function.name, "arguments": ""}
                    call = calls.setdefault(part.index, {"id": part.id, "type": "function", "function": function})
                    call["function"]["arguments"] += part.function.arguments
        if not calls:
            break
        messages.append({"role": "assistant", "tool_calls": list(calls.values())})
        for call in calls.values():
            result = await event_search(json.loads(call["function"]["arguments"]))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    messages.append({"role": "assistant", "content": reply.content})
    await reply.send()
