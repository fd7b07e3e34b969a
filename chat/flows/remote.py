"""Have a worker run a turn, and serve its requests meanwhile. The worker's end is `chat.sdk.session`."""

import asyncio
import logging
import time
import uuid
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing
from functools import partial
from itertools import count

from chat.flows.relay import Address, Message, relay
from chat.flows.steps import FlowFailed
from chat.flows.stored import workers_of
from chat.models.flows import Flow
from chat.sdk.context import Context
from chat.sdk.machine import Step
from chat.sdk.site import Site, SiteError
from eventsite.lib.threads import in_database_thread

WAIT_FOR_WORKER_SECONDS = 3
"""Long enough for a worker to come back after the site has restarted."""
POLL_SECONDS = 0.2

logger = logging.getLogger(__name__)
_turn_numbers: defaultdict[str, Iterator[int]] = defaultdict(count)


class _Gone(Exception):
    """The worker left before it was told of the turn, so another can take it."""


async def take_turn(flow: Flow, workers: list[Address], sdk: Site, ctx: Context) -> AsyncGenerator[Step]:
    await relay().wait_until_listening()
    deadline = time.monotonic() + WAIT_FOR_WORKER_SECONDS
    while time.monotonic() < deadline:
        if workers:
            worker = workers[next(_turn_numbers[flow.name]) % len(workers)]
            try:
                async with aclosing(_run_on(worker, sdk, ctx)) as steps:
                    async for step in steps:
                        yield step
                return
            except _Gone:
                pass
        await asyncio.sleep(POLL_SECONDS)
        workers = await in_database_thread(workers_of)(flow)
    raise FlowFailed("no_worker", "No worker is connected.")


async def _run_on(worker: Address, sdk: Site, ctx: Context) -> AsyncGenerator[Step]:
    inbox: asyncio.Queue[Message] = asyncio.Queue()
    requests: list[asyncio.Task[None]] = []
    heard = ended = False
    with relay().mailbox(uuid.uuid4().hex, lambda sender, message: inbox.put_nowait(message)) as here:
        send = partial(relay().send, here, worker)
        send({"type": "run", "context": vars(ctx)})
        try:
            while not ended:
                message = await inbox.get()
                if message["type"] == "gone" and not heard:
                    raise _Gone
                if message["type"] != "step":
                    raise FlowFailed("worker_lost", "The connection to the worker was lost during the turn.")
                step = message["step"]
                heard, ended = True, step["type"] in ("end", "failed")
                if step["type"] == "request":
                    requests.append(asyncio.create_task(_serve(step, sdk, send)))
                elif step["type"] == "failed":
                    raise FlowFailed("flow_failed", str(step["cause"]))
                else:
                    yield step
        finally:
            for request in requests:
                request.cancel()
            if not ended:
                send({"type": "cancel"})


async def _serve(request: Message, sdk: Site, send: Callable[[Message], None]) -> None:
    answer = {"request": request.get("request")}
    try:
        async with aclosing(sdk.request(request["service"], request["arguments"])) as values:
            async for value in values:
                send(answer | {"type": "piece", "value": value})
        send(answer | {"type": "answered"})
    except SiteError as error:
        send(answer | {"type": "error", "message": str(error)})
    except Exception:
        logger.exception("A flow's request failed.")
        send(answer | {"type": "error", "message": "The site failed to answer."})
