"""One HTTP client for each event loop, since making one takes 30 ms, and closed before its loop ends."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, TypeVar, cast

T = TypeVar("T")

_open: dict[asyncio.AbstractEventLoop, tuple[Any, AsyncGenerator[Any]]] = {}


async def shared_client(make: Callable[[], AbstractAsyncContextManager[T]]) -> T:
    loop = asyncio.get_running_loop()
    if loop not in _open:
        keeper = _kept_open(make)
        _open[loop] = (await anext(keeper), keeper)
    return cast(T, _open[loop][0])


async def close_client() -> None:
    """For Daphne's loop. `asyncio.run` and its like close the generator by themselves."""
    if kept := _open.get(asyncio.get_running_loop()):
        await kept[1].aclose()


async def _kept_open(make: Callable[[], AbstractAsyncContextManager[T]]) -> AsyncGenerator[T]:
    async with make() as client:
        try:
            yield client
        finally:
            del _open[asyncio.get_running_loop()]
