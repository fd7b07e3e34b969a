"""Run the operator's functions away from the site's event loop and threads, so that one that blocks stalls no other."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from channels.db import DatabaseSyncToAsync, aclose_old_connections
from django.db import connection

THREADS_A_TOOL = 64

AsyncFunction = Callable[..., Awaitable[Any]]


def isolated(function: Callable[..., Any]) -> AsyncFunction:
    return _on_its_own_loop(function) if inspect.iscoroutinefunction(function) else _on_its_own_threads(function)


def _on_its_own_threads(function: Callable[..., Any]) -> AsyncFunction:
    threads = ThreadPoolExecutor(THREADS_A_TOOL, f"tool-{function.__name__}", _leave_the_connection_pool)
    call: AsyncFunction = DatabaseSyncToAsync(function, thread_sensitive=False, executor=threads)
    return call


def _leave_the_connection_pool() -> None:
    """A tool that runs a query and then blocks would keep one of the site's few connections."""
    options = {**connection.settings_dict["OPTIONS"], "pool": None}
    connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


def _on_its_own_loop(function: AsyncFunction) -> AsyncFunction:
    """An async function can block too: it only takes one call to `requests` or `time.sleep`."""

    @cache
    def own_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name=f"tool-{function.__name__}", daemon=True).start()
        return loop

    async def run(arguments: dict[str, Any]) -> Any:
        async with ThreadSensitiveContext():  # Or Django's async queries would use the one thread of all sockets.
            try:
                return await function(**arguments)
            finally:
                await aclose_old_connections()

    async def call(**arguments: Any) -> Any:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(run(arguments), own_loop()))

    return call
