"""Answer a client that sends its whole conversation each time, and knows nothing of our tools' calls."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from chat.agents import Agent
from chat.api.client_messages import split_instructions
from chat.api.completion_request import CompletionRequest
from chat.api.endpoint import Refusal
from chat.api.prose import as_prose
from chat.builtin.replies.voice import Voice
from chat.core.agent import Exchange
from chat.core.context import Context
from chat.core.frames import Frame
from chat.core.messages import Message
from chat.engine.turn import run_turn
from chat.llm import memory

QUESTIONS_REPLAYED = 10


def exchange_for(body: CompletionRequest, agent: Agent, context: Context) -> Exchange:
    instructions, messages = split_instructions(body.messages)
    *earlier, this_turn = memory.turns(messages) or [[]]
    can_be_answered = this_turn[0]["role"] == "user" and this_turn[-1]["role"] != "assistant" if this_turn else False
    if not (can_be_answered or (agent.script and not messages)):
        raise Refusal(400, "invalid_value", "messages: end with a user's message or a tool's result", "messages")
    if (body.forces_a_tool or body.wants_json) and not agent.model:
        raise Refusal(400, "no_model", f"{agent.name} has no language model, so it cannot call tools or write JSON.")
    return Exchange(
        agent=body.adjust(agent),
        context=context,
        instructions=instructions,
        history=[message for turn in earlier for message in turn],
        messages=this_turn if agent.model else this_turn[:1],
        client_tools=body.client_tools(),
        options=body.model_options(),
    )


async def answer(exchange: Exchange, *, words_only: bool) -> AsyncGenerator[str]:
    question = "".join(message["content"] or "" for message in exchange.messages if message["role"] == "user")
    async with aclosing(_turn(exchange)) as frames:
        async for text in as_prose(frames, Voice.for_message(question, exchange.context), words_only=words_only):
            yield text


async def _turn(exchange: Exchange) -> AsyncGenerator[Frame]:
    if exchange.agent.kind == "builtin":
        exchange.history = await _replayed(exchange)
    async with aclosing(run_turn(exchange)) as frames:
        async for frame in frames:
            if frame["type"] == "notice" and exchange.failure:  # The built-in assistant is about to take over.
                exchange.history = await _replayed(exchange)
            yield frame


async def _replayed(exchange: Exchange) -> list[Message]:
    """The built-in assistant remembers by its searches and their results, which are quick to find again."""
    agent = replace(exchange.agent, model=None)
    history: list[Message] = []
    for question in [message for message in exchange.history if message["role"] == "user"][-QUESTIONS_REPLAYED:]:
        earlier = Exchange(agent=agent, context=exchange.context, history=history, messages=[question])
        async for _frame in run_turn(earlier):
            pass
        history = earlier.conversation
    return history
