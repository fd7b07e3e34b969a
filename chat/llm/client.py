"""Send one streamed request with the openai library."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress
from typing import Any

import openai
import orjson
from django.conf import settings

from chat.core.messages import Reply
from chat.core.model import Model, ModelError
from chat.llm import budget
from chat.llm.apis import APIS
from chat.llm.assembler import Assembler
from chat.llm.budget import CHARACTERS_PER_TOKEN
from chat.llm.failures import TRANSPORT_ERRORS, as_model_error
from chat.llm.pool import shared_client

LONGEST_CAUSE = 1000
END_SECONDS = 0.1
GATHER_SECONDS = 0.05
"""Once a reply is under way it is read this often. The eye cannot tell, and each read costs more than its tokens."""
READS_A_SECOND = 2000
"""Of all replies together, so that a busy worker sends larger pieces and does not fall behind."""

_under_way: set[Assembler] = set()


async def send(model: Model, request: dict[str, Any]) -> AsyncGenerator[str | Reply]:
    api = APIS[model.api_in_use]
    assembler, body = api.assembler(), orjson.dumps(request)
    bill = await budget.open_bill(len(body) // CHARACTERS_PER_TOKEN) if model.metered else None
    accepted, first_text_at = False, 0.0
    _under_way.add(assembler)
    try:
        # Raw bytes both ways: the library walks typed parameters in Python on every call, and its accumulator
        # misreads many servers' dialects.
        client = await shared_client(_new_client)
        async with await client.post(
            model.base_url.rstrip("/") + api.path,
            content=body,
            options={
                "headers": {"Authorization": f"Bearer {model.api_key}" if model.api_key else openai.omit},
                "timeout": settings.MODEL_TIMEOUT_SECONDS,
            },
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
                    raise ModelError("The model stalled: it sent only keep-alive messages.", fault="timeout")
        if text := assembler.feed(b"\n"):
            yield text
        yield assembler.reply()
    except ModelError as error:
        raise _without_key(error, model) from None
    except TRANSPORT_ERRORS as error:
        raise _without_key(as_model_error(error), model) from None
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


def _new_client() -> openai.AsyncOpenAI:
    """Each request brings its own address and key."""
    transport = openai.DefaultAioHttpClient(follow_redirects=False)
    return openai.AsyncOpenAI(api_key="unused", max_retries=0, http_client=transport)


def _without_key(error: ModelError, model: Model) -> ModelError:
    cause = str(error).replace(model.api_key, "[key]") if model.api_key else str(error)
    error.args = (cause[:LONGEST_CAUSE],)
    return error
