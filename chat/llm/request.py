"""Ask a model: make the request, and make it again if the server is busy or wants it otherwise."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Collection, Sequence
from contextlib import aclosing
from dataclasses import replace
from functools import lru_cache
from typing import Any

from chat.core.messages import Message, Reply
from chat.core.model import Model, ModelError
from chat.llm import adjustments, stops, window
from chat.llm.adjustments import ADJUSTMENTS, Request
from chat.llm.apis import APIS

USUAL_WAIT_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 2
"""After that, the visitor is better served by the built-in assistant."""
BAD_REQUEST = (400, 422)

logger = logging.getLogger(__name__)


async def stream_reply(
    model: Model, messages: Sequence[Message], tools: Sequence[dict[str, Any]] = (), **options: Any
) -> AsyncGenerator[str | Reply]:
    """Yield the text piece by piece, then the whole `Reply`. Closing the generator cancels the request."""
    request = _request(model, messages, tools) | options
    lessons = _lessons(replace(model, max_tokens=None), bool(tools), hash(repr(options)))
    in_use = {*model.preset.adjustments, *lessons}
    lesson = None
    has_begun = has_waited = False
    while True:
        body = _body(model, request, in_use)
        try:
            async with aclosing(_stream(model, body, request.get("stop"))) as stream:
                async for piece in stream:
                    if lesson and not has_begun:
                        lessons.add(lesson)
                    has_begun = True
                    yield piece
            return
        except ModelError as error:
            if has_begun:
                raise
            asked = adjustments.asked_for(str(error))
            if remedy := next((one for one in asked if _body(model, request, {*in_use, one}) != body), None):
                logger.warning("The model %s refused a request, so it is asked again with %s.", model.name, remedy)
                in_use.add(remedy)
                # Only the last remedy is shown to be needed, and only if asking again unchanged would have failed.
                lesson = remedy if error.status in BAD_REQUEST and ADJUSTMENTS[remedy].suits_any_conversation else None
            elif not has_waited and (seconds := _short_wait(error)) is not None:
                has_waited = True
                await asyncio.sleep(seconds)
            else:
                raise


@lru_cache(maxsize=256)
def _lessons(model: Model, with_tools: bool, options_hash: int) -> set[str]:
    """The adjustments that have turned refusals into replies. The caller adds to them.

    A server may refuse one value and take another, so what one agent or client sent teaches nothing to the others.
    """
    return set()


def _request(model: Model, messages: Sequence[Message], tools: Sequence[dict[str, Any]]) -> Request:
    request = {
        "model": model.name,
        "messages": window.fitted(model, messages, tools),
        "tools": tools or None,
        "temperature": model.temperature,
        "top_p": model.top_p,
        "max_tokens": model.max_tokens,
    }
    return {name: value for name, value in request.items() if value is not None} | APIS[model.api_in_use].wishes


def _body(model: Model, request: Request, adjusted_by: Collection[str]) -> dict[str, Any]:
    """The connection's own parameters have the last word."""
    body = APIS[model.api_in_use].body_of(adjustments.adjusted(request, adjusted_by))
    body |= model.parameters
    return {name: value for name, value in body.items() if value is not None} | {"stream": True}


def _stream(model: Model, body: dict[str, Any], stop: str | list[str] | None) -> AsyncGenerator[str | Reply]:
    from chat.llm.client import send  # A site with no model never pays for importing openai.

    stream = send(model, body)
    sequences = [each for each in ([stop] if isinstance(stop, str) else stop or ()) if each]
    return stops.until(sequences, stream) if sequences and "stop" not in body else stream


def _short_wait(error: ModelError) -> float | None:
    """None unless the trouble may be over in a moment."""
    status = error.status or 0
    if not (status == 429 or 500 <= status < 600) or "insufficient_quota" in str(error):
        return None
    seconds = USUAL_WAIT_SECONDS if error.retry_after is None else error.retry_after
    return seconds if seconds <= LONGEST_WAIT_SECONDS else None
