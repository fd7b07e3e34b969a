"""End a reply at a stop sequence, for the models and APIs that take none."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from chat.core.messages import Reply
from chat.llm.budget import CHARACTERS_PER_TOKEN


async def until(stops: list[str], stream: AsyncGenerator[str | Reply]) -> AsyncGenerator[str | Reply]:
    passed: list[str] = []
    held, longest = "", max(map(len, stops))
    async with aclosing(stream):
        async for piece in stream:
            if isinstance(piece, Reply):
                reply = piece
                break
            held += piece
            if places := [place for stop in stops if (place := held.find(stop)) >= 0]:
                held = held[: min(places)]
                text = "".join(passed) + held
                reply = Reply(text, completion_tokens=len(text) // CHARACTERS_PER_TOKEN)
                break
            if (safe := len(held) - longest + 1) > 0:  # What follows may be the start of a sequence.
                passed.append(held[:safe])
                held = held[safe:]
                yield passed[-1]
    if held:
        yield held
    yield reply
