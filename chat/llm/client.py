"""Send one streamed Chat Completions request with the openai library."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import aiohttp
import httpx2
import openai
import orjson
from django.conf import settings

from chat.core.messages import Reply
from chat.core.model import Model, ModelError
from chat.llm import budget
from chat.llm.assembler import Assembler

CHARACTERS_PER_TOKEN = 4
LONGEST_CAUSE = 1000
TRANSPORT_ERRORS = (openai.OpenAIError, httpx2.HTTPError, aiohttp.ClientError, OSError, ValueError)
END_SECONDS = 0.1
GATHER_SECONDS = 0.05
"""Once a reply is under way it is read this often. The eye cannot tell, and each read costs more than its tokens."""
READS_A_SECOND = 2000
"""Of all replies together, so that a busy worker sends larger pieces and does not fall behind."""

_under_way: set[Assembler] = set()


async def send(model: Model, request: dict[str, Any]) -> AsyncGenerator[str | Reply]:
    assembler, body = Assembler(), orjson.dumps(request | {"stream": True})
    bill = await budget.open_bill(len(body) // CHARACTERS_PER_TOKEN) if model.metered else None
    accepted, first_text_at = False, 0.0
    _under_way.add(assembler)
    try:
        # Raw bytes both ways: the library walks typed parameters in Python on every call, and its accumulator
        # misreads many servers' dialects.
        async with await _client(model.base_url, asyncio.get_running_loop()).post(
            "/chat/completions",
            content=body,
            options={"headers": {"Authorization": f"Bearer {model.api_key}" if model.api_key else openai.omit}},
            cast_to=object,
            stream=True,
            stream_cls=openai.AsyncStream[object],
        ) as stream:
            accepted = True
            chunks = stream.response.aiter_bytes()
            async for data in chunks:
                if text := assembler.feed(data):
                    first_text_at = first_text_at or assembler.last_heard
                    yield text
                    if assembler.last_heard - first_text_at > GATHER_SECONDS and not assembler.has_finished:
                        await asyncio.sleep(max(GATHER_SECONDS, len(_under_way) / READS_A_SECOND))
                if assembler.is_done:
                    await _read_to_the_end(chunks)
                    break
                if time.monotonic() - assembler.last_heard > settings.MODEL_TIMEOUT_SECONDS:
                    raise ModelError("The model stalled: it sent only keep-alive messages.")
        if text := assembler.feed(b"\n"):
            yield text
        yield assembler.reply()
    except ModelError as error:
        raise ModelError(_without_key(str(error), model), code=error.code) from None
    except TRANSPORT_ERRORS as error:
        cause = f"{type(error).__name__}: {error}" + (f" ({error.__cause__})" if error.__cause__ else "")
        raise ModelError(_without_key(cause, model), status=getattr(error, "status_code", None)) from None
    finally:
        _under_way.discard(assembler)
        if bill:
            # A stopped or broken stream reports no usage, but it is billed.
            tokens = assembler.tokens or (len(body) + assembler.written) // CHARACTERS_PER_TOKEN
            bill.close(tokens if accepted else 0)


async def _read_to_the_end(chunks: AsyncIterator[bytes]) -> None:
    """Only then can the connection be used again. The reply is whole, so a server that holds on is not waited for."""
    with suppress(*TRANSPORT_ERRORS):
        async with asyncio.timeout(END_SECONDS):
            await anext(chunks, None)


@lru_cache(maxsize=64)
def _client(base_url: str, loop: asyncio.AbstractEventLoop) -> openai.AsyncOpenAI:
    """One a server and event loop, since making one takes 30 ms. It holds no key: each request brings its own."""
    return openai.AsyncOpenAI(
        base_url=base_url,
        api_key="unused",
        max_retries=0,  # The built-in assistant answers sooner than a retry would.
        timeout=settings.MODEL_TIMEOUT_SECONDS,
        http_client=openai.DefaultAioHttpClient(follow_redirects=False),
    )


def _without_key(cause: str, model: Model) -> str:
    return (cause.replace(model.api_key, "[key]") if model.api_key else cause)[:LONGEST_CAUSE]
