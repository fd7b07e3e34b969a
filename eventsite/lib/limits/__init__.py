"""Limits on how often and how many at once, shared by every worker. With Redis, every host shares them too."""

import hashlib
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from django.conf import settings

from eventsite.lib.addresses import client_address
from eventsite.lib.limits.local import LocalStore

__all__ = ["Limit", "Slots", "client_address", "open_store"]


class Store(Protocol):
    async def hit(self, subject: int, seconds: float, amount: int) -> int:
        """Count `amount` uses, and return all those in the window of `seconds` that began with the first."""

    async def acquire(self, subject: int, count: int) -> bool: ...

    async def release(self, subject: int) -> None: ...


@dataclass(frozen=True)
class Limit:
    """At most `count` uses by one key in `seconds`."""

    name: str
    count: int
    seconds: float

    async def allow(self, key: str) -> bool:
        return await self.add(key, 1) <= self.count

    async def refund(self, key: str) -> None:
        """Take back a use that turned out not to count."""
        await self.add(key, -1)

    async def add(self, key: str, uses: int) -> int:
        """Count uses, and return all so far."""
        return await open_store().hit(_subject(self.name, key), self.seconds, uses) if settings.RATE_LIMITS else 0


@dataclass(frozen=True)
class Slots:
    """At most `count` held by one key at once. Those of a worker that dies come free."""

    name: str
    count: int

    async def acquire(self, key: str) -> bool:
        return not settings.RATE_LIMITS or await open_store().acquire(_subject(self.name, key), self.count)

    async def release(self, key: str) -> None:
        if settings.RATE_LIMITS:
            await open_store().release(_subject(self.name, key))


def _subject(name: str, key: str) -> int:
    """A number for whoever is limited, the same on every host."""
    text = f"{name}\0{key}".encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest())


@cache
def open_store() -> Store:
    local = LocalStore(settings.DATA_DIR / "limits", settings.SECRET_KEY)
    if not settings.REDIS_URL:
        return local
    from eventsite.lib.limits.redis import RedisStore

    return RedisStore(settings.REDIS_URL, local)
