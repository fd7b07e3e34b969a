"""A flow that does whatever the message names. As a program it is a worker; as a module it runs in process."""

import asyncio
import os
import sys

from chat.sdk import (
    ChatSDK,
    Condition,
    EventCards,
    FSMDefinition,
    Message,
    State,
    StreamingMessage,
    Transition,
    llm_request,
    search_events,
)


async def hello(sdk, ctx):
    yield Message("Hello.", allow_feedback=False)


async def obey(sdk, ctx):
    ctx.data["turns"] = ctx.data.get("turns", 0) + 1
    ctx.data["last"] = ctx.text
    command, _, argument = ctx.text.partition(" ")
    yield Message(f"Turn {ctx.data['turns']}.")
    if command == "raise":
        raise RuntimeError("a secret detail")
    if command == "die":
        os._exit(1)
    if command == "hang":
        await asyncio.Event().wait()
    if command == "pid":
        yield Message(str(os.getpid()))
    if command == "repeat":
        yield Message("é😀 *x*\n" * int(argument))
    if command == "flood":
        yield StreamingMessage(iter(lambda: "x" * 1000, None))
    if command == "history":
        yield Message(" | ".join(message["content"] for message in ctx.messages))
    if command == "cards":
        yield EventCards([int(id) for id in argument.split()])
    if command == "search":
        yield EventCards(await search_events(sdk, **dict([argument.split("=")])))
    if command == "model":
        yield StreamingMessage(llm_request(sdk, "Hi", connection=argument))


async def is_nonsense(sdk, ctx):
    return Condition(ctx.text == "nonsense")


def define(name_of_second_state="obeying"):
    start, obeying = State("start", [hello], initial=True), State(name_of_second_state, [obey])
    return FSMDefinition([start, obeying], [Transition(obeying, unless=[is_nonsense])])


if __name__ == "__main__":
    name, *variant = sys.argv[1:]
    definition = None if variant == ["attach"] else define(*variant)
    ChatSDK(os.environ["SITE_URL"], os.environ["SITE_KEY"], name, definition, [hello, obey, is_nonsense]).connect()
elif "EVENTSITE_AGENT_MODULES" in os.environ:
    from chat.flows import register_flow

    register_flow("local", define())
