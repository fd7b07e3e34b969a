"""The one engine. It runs a turn the same way in a worker, in the site's process and in an author's tests."""

from collections.abc import AsyncGenerator, AsyncIterable, Awaitable, Mapping
from contextlib import aclosing, nullcontext
from numbers import Real
from typing import Any

import orjson

from chat.sdk.context import Context
from chat.sdk.definition import Check, Event, FSMDefinition, State, Transition
from chat.sdk.outputs import Condition, EventCards, Message, QuickReplies, StreamingMessage
from chat.sdk.site import Site

MAX_DATA_BYTES = 256_000
MAX_TURN_SECONDS = 600
PIECE_LENGTH = 50_000
"""Keeps a piece of text within a socket's message, whatever its script."""

Step = dict[str, Any]
"""One thing that a turn did, as JSON. The last is `end`, with the state and data to save."""


async def take_turn(definition: FSMDefinition, sdk: Site, ctx: Context) -> AsyncGenerator[Step]:
    if any(state.name == ctx.state for state in definition.states):
        dest = await _destination(definition, sdk, ctx)
    else:
        if ctx.state:
            yield {"type": "restart"}
        dest = definition.initial

    if dest is None:
        yield {"type": "fallback", "text": definition.fallback}
    else:
        ctx.state = dest.name
        for event in dest.events:
            async with aclosing(_run(event, sdk, ctx)) as steps:
                async for step in steps:
                    yield step
    yield {"type": "end", "state": dest.name if dest else None, "data": _as_saved(ctx.data)}


async def _destination(definition: FSMDefinition, sdk: Site, ctx: Context) -> State | None:
    scores: dict[Check, float] = {}

    async def score_of(check: Check) -> float:
        """A condition runs once a message, however many transitions use it: it may well ask a model."""
        if check not in scores:
            result = await check(sdk, ctx)
            if not (isinstance(result, Condition) and isinstance(result.score, Real)):
                raise TypeError(f"A condition returns Condition(a number), not {result!r:.100}.")
            scores[check] = result.score
        return scores[check]

    async def strength(transition: Transition) -> float:
        for check in transition.conditions:
            if not await score_of(check) > 0:
                return 0
        for check in transition.unless:
            if await score_of(check) > 0:
                return 0
        return min((scores[check] for check in transition.conditions), default=1)

    applicable = [each for each in definition.transitions if each.source is None or each.source.name == ctx.state]
    best, best_strength = None, 0.0
    for transition in applicable:
        if (this_strength := await strength(transition)) > best_strength:
            best, best_strength = transition.dest, this_strength
    return best


async def _run(event: Event, sdk: Site, ctx: Context) -> AsyncGenerator[Step]:
    outputs = event(sdk, ctx)
    if isinstance(outputs, Awaitable):
        if await outputs is not None:
            raise TypeError("An event yields its messages; it does not return them.")
        return
    async with aclosing(_each(outputs)) as each_output:
        async for output in each_output:
            if isinstance(output, Message | StreamingMessage):
                yield {"type": "message", "allow_feedback": bool(output.allow_feedback)}
                async with aclosing(_each([output.text] if isinstance(output, Message) else output.generator)) as texts:
                    async for text in texts:
                        if not isinstance(text, str):
                            raise TypeError(f"A message is text, not {text!r:.100}.")
                        for start in range(0, len(text), PIECE_LENGTH):
                            piece = text[start : start + PIECE_LENGTH]
                            yield {"type": "text", "text": piece, "streamed": isinstance(output, StreamingMessage)}
            else:
                yield _other_step(output)


async def _each(items: Any) -> AsyncGenerator[Any]:
    """Go through any iterable, and close a generator at once if the turn ends early."""
    if not isinstance(items, AsyncIterable):
        for item in items:
            yield item
        return
    async with aclosing(items) if isinstance(items, AsyncGenerator) else nullcontext():
        async for item in items:
            yield item


def _other_step(output: object) -> Step:
    if isinstance(output, QuickReplies) and not isinstance(output.replies, str):
        return {"type": "quick_replies", "replies": list(output.replies)}
    if isinstance(output, EventCards):
        found = output.events if isinstance(output.events, Mapping) else {"events": output.events}
        rows = [row if isinstance(row, Mapping) else {"id": row} for row in found["events"]]
        keys = [[row["id"], row.get("occurrence_id")] for row in rows]
        return {"type": "cards", "rows": keys, "total": found.get("total")}
    raise TypeError(
        f"An event yields Message, StreamingMessage, EventCards or QuickReplies([...]), not {output!r:.100}."
    )


def _as_saved(data: dict[str, Any]) -> dict[str, Any]:
    try:
        # A date or a dataclass would be accepted, and come back as something else.
        saved = orjson.dumps(dict(data), option=orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_PASSTHROUGH_DATACLASS)
    except TypeError as error:
        raise TypeError(f"ctx.data holds only what JSON can: {error}.") from None
    if len(saved) > MAX_DATA_BYTES:
        raise ValueError(f"ctx.data holds at most {MAX_DATA_BYTES:,} bytes of JSON.")
    return dict(orjson.loads(saved))
