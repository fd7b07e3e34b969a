"""The same tool-calling chat as Chainlit's documentation would have it written. It runs in its own environment.

Its search is free: it returns the same ten rows every time. It stores nothing.
"""

import json
import os

import chainlit as cl
from openai import AsyncOpenAI

client = AsyncOpenAI(api_key="none")
TOOLS = json.loads(os.environ["BENCHMARK_TOOLS"])
RESULT = os.environ["BENCHMARK_RESULT"]


@cl.step(type="tool")
async def event_search(arguments):
    return RESULT


@cl.on_chat_start
def start():
    cl.user_session.set("messages", [{"role": "system", "content": "You help visitors find events."}])


@cl.on_message
async def answer(message):
    messages = cl.user_session.get("messages")
    messages.append({"role": "user", "content": message.content})
    reply = cl.Message(content="")
    while True:
        calls = {}
        async for chunk in await client.chat.completions.create(model="m", messages=messages, tools=TOOLS, stream=True):
            for choice in chunk.choices:
                if choice.delta.content:
                    await reply.stream_token(choice.delta.content)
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
