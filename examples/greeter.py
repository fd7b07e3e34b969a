"""Greet, answer, and say goodbye."""

import os

from chat.sdk import ChatSDK, Condition, FSMDefinition, Message, State, Transition


async def greet(sdk, ctx):
    yield Message("Hello!")
    yield Message("Tell me anything, or say goodbye.", allow_feedback=False)


async def answer(sdk, ctx):
    ctx.data["answered"] = ctx.data.get("answered", 0) + 1
    yield Message(f"You said: {ctx.text}")


async def say_goodbye(sdk, ctx):
    yield Message(f"Goodbye! Messages answered: {ctx.data.get('answered', 0)}.")


async def is_leaving(sdk, ctx):
    return Condition("bye" in ctx.text.lower())


greeting = State("greeting", [greet], initial=True)
answering = State("answering", [answer])
goodbye = State("goodbye", [say_goodbye])

definition = FSMDefinition(
    states=[greeting, answering, goodbye],
    transitions=[
        Transition(goodbye, conditions=[is_leaving]),
        Transition(answering, unless=[is_leaving]),
    ],
)

if __name__ == "__main__":
    ChatSDK(os.environ["SITE_URL"], os.environ["SITE_KEY"], "greeter", definition).connect()
