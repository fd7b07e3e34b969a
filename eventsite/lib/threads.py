from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")

_database_threads = ThreadPoolExecutor(8, thread_name_prefix="database")


def in_database_thread(function: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    """Make ORM code awaitable. Channels' default is one thread for all sockets, where a slow query stalls everyone."""
    awaitable: Callable[P, Awaitable[T]] = DatabaseSyncToAsync(
        function, thread_sensitive=False, executor=_database_threads
    )
    return awaitable
