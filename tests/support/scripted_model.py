"""An OpenAI-compatible server on loopback that says what it is told to, and remembers what it was asked.

model.script(calls(("event_search", {"search": "jazz"})), says("Two gigs."))
Site(folder, OPENAI_BASE_URL=model.url)
"""

import asyncio
import json
import threading
from collections import deque
from dataclasses import dataclass, field

import pytest
from aiohttp import web


@dataclass
class Answer:
    """`pieces` are sent as they are. A number among them is a pause in seconds, and a threading.Event is waited for."""

    pieces: list = field(default_factory=list)
    status: int = 200
    headers: dict = field(default_factory=dict)


def chunk(delta, finish_reason=None):
    body = {
        "id": "chatcmpl-1",
        "object": "chat.completion.chunk",
        "created": 1,
        "model": "scripted",
        "choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}],
    }
    return f"data: {json.dumps(body)}\n\n"


def says(*pieces):
    """Text, a chunk for each string."""
    return Answer([chunk({"content": piece}) if isinstance(piece, str) else piece for piece in pieces] + _end("stop"))


def calls(*names_and_arguments, after=0):
    """Tool calls, each a name with a dictionary or with raw text."""
    pieces = [after]
    for index, (name, arguments) in enumerate(names_and_arguments):
        function = {"name": name, "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)}
        call = {"index": index, "id": f"call_{index}", "type": "function", "function": function}
        pieces.append(chunk({"role": "assistant", "tool_calls": [call]}))
    return Answer(pieces + _end("tool_calls"))


def event(type, **fields):
    return f"event: {type}\ndata: {json.dumps({'type': type, **fields})}\n\n"


def responds(*parts):
    """In the Responses API. A string is a piece of text, and a dictionary a whole item of the output."""
    texts = [part for part in parts if isinstance(part, str)]
    content = [{"type": "output_text", "text": "".join(texts), "annotations": []}]
    message = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content}
    items = [message] * bool(texts) + [part for part in parts if isinstance(part, dict)]
    usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
    return Answer(
        [
            event("response.created", response={"status": "in_progress", "error": None}),
            *(event("response.output_text.delta", delta=text) for text in texts),
            *(event("response.output_item.done", item=item) for item in items),
            event("response.completed", response={"status": "completed", "output": items, "usage": usage}),
        ]
    )


def fails(status, message="It went wrong."):
    """The site asks again after one 429 or 5xx."""
    return Answer([json.dumps({"error": {"message": message}})], status)


def _end(reason):
    usage = {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}}
    return [chunk({}, reason) + f"data: {json.dumps(usage)}\n\ndata: [DONE]\n\n"]


class ScriptedModel:
    def __init__(self):
        self.script()
        self._loop = asyncio.new_event_loop()

    def script(self, *answers, otherwise=lambda request: says("Here you are.")):
        """Forget all so far. Give `answers` in order, then whatever `otherwise(request)` returns."""
        self._answers = deque(answers)
        self._otherwise = otherwise
        self.requests = []
        self.headers = []
        self.hung_up = threading.Event()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *exception):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _start(self):
        application = web.Application(client_max_size=2**24)
        application.router.add_post("/v1/chat/completions", self._answer)
        application.router.add_post("/v1/responses", self._answer)
        self._runner = web.AppRunner(application, handler_cancellation=True, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    async def _answer(self, request):
        body = await request.json()
        self.requests.append(body)
        self.headers.append(request.headers)
        answer = self._answers.popleft() if self._answers else self._otherwise(body)
        response = web.StreamResponse(status=answer.status, headers=answer.headers)
        response.content_type = "text/event-stream" if answer.status == 200 else "application/json"
        try:
            await response.prepare(request)
            for piece in answer.pieces:
                await _play(piece, response)
        except (asyncio.CancelledError, ConnectionError):
            self.hung_up.set()
        return response


async def _play(piece, response):
    if isinstance(piece, threading.Event):
        while not piece.is_set():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    elif isinstance(piece, int | float):
        await asyncio.sleep(piece)
    else:
        await response.write(piece if isinstance(piece, bytes) else piece.encode())


@pytest.fixture(scope="session")
def model_server():
    """For a site that several tests share."""
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def model(model_server):
    model_server.script()
    return model_server
