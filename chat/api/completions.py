"""POST /v1/chat/completions: one turn of an agent, in OpenAI's shapes."""

import time
import uuid
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import orjson
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone

from chat.api.completion_request import CompletionRequest
from chat.api.endpoint import Refusal, keyed, read_body
from chat.api.exchanges import answer, exchange_for
from chat.api.flows import answer_with_flow
from chat.api.models import agent_for
from chat.core.agent import Exchange
from chat.core.context import Context
from eventsite.domain.keys import ApiKey
from eventsite.lib.http import base_url

STREAM_HEADERS = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}


@keyed("POST")
async def chat_completions(request: HttpRequest, key: ApiKey) -> object:
    body = read_body(request, CompletionRequest)
    agent = await agent_for(key, body.model)
    exchange = exchange_for(body, agent, Context(timezone.localtime(), base_url(request)))
    if agent.script:
        texts = answer_with_flow(exchange, caller=[key.id, agent.name, body.user])
    else:
        texts = answer(exchange, words_only=body.wants_json)

    completion = _Completion(exchange)
    if not body.stream:
        return completion.whole("".join([text async for text in texts]))
    first = await anext(texts, "")  # Until the first word, a failure can still have its own status.
    with_usage = bool(body.stream_options and body.stream_options.include_usage)
    return StreamingHttpResponse(
        completion.stream(first, texts, with_usage), "text/event-stream", headers=STREAM_HEADERS
    )


class _Completion:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.head = {"id": f"chatcmpl-{uuid.uuid4().hex}", "created": int(time.time()), "model": exchange.agent.name}

    def whole(self, text: str) -> dict[str, Any]:
        message: dict[str, Any] = {"role": "assistant", "content": text}
        if self.exchange.client_calls:
            message = self.exchange.messages[-1] | {"content": text or None}
        choice = {"index": 0, "message": message, "finish_reason": self._finish_reason(), "logprobs": None}
        return self.head | {"object": "chat.completion", "choices": [choice], "usage": self._usage()}

    async def stream(self, first: str, rest: AsyncGenerator[str], with_usage: bool) -> AsyncGenerator[bytes]:
        async with aclosing(rest):
            yield self._delta({"role": "assistant", "content": first})
            try:
                async for text in rest:
                    yield self._delta({"content": text})
            except Refusal as refusal:
                yield _event(refusal.body)
                return
        if self.exchange.client_calls:
            delta = {
                name: value for name, value in self.exchange.messages[-1].items() if name not in ("role", "content")
            }
            yield self._delta(
                delta | {"tool_calls": [{"index": i, **call} for i, call in enumerate(delta["tool_calls"])]}
            )
        yield self._delta({}, self._finish_reason())
        if with_usage:
            yield self._chunk(choices=[], usage=self._usage())
        yield b"data: [DONE]\n\n"

    def _delta(self, delta: dict[str, Any], finish_reason: str | None = None) -> bytes:
        return self._chunk(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])

    def _chunk(self, **fields: object) -> bytes:
        return _event({**self.head, "object": "chat.completion.chunk", **fields})

    def _finish_reason(self) -> str:
        return "tool_calls" if self.exchange.client_calls else "length" if self.exchange.cut_short else "stop"

    def _usage(self) -> dict[str, int]:
        read, written = self.exchange.prompt_tokens, self.exchange.completion_tokens
        return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}


def _event(body: object) -> bytes:
    return b"data: " + orjson.dumps(body) + b"\n\n"
