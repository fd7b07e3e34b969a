"""Limits for several hosts, kept in Redis. While Redis is away, each host keeps to them on its own."""

import asyncio
import logging
import secrets
import time
from typing import Any

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.commands.core import AsyncScript

from eventsite.lib.limits.local import LocalStore

LEASE_SECONDS = 15  # A dead worker's slots come free after this.
TIMEOUT_SECONDS = 1
REST_SECONDS = 2  # After a failure, so that not every request waits for one.

HIT = """
local uses = redis.call('INCRBY', KEYS[1], ARGV[2])
if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return uses
"""
# Slots are members of a sorted set, scored by the end of their lease. With no count, this renews.
LEASE = """
local lease, seconds, count = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local now = tonumber(redis.call('TIME')[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now)
if count and not redis.call('ZSCORE', KEYS[1], lease) and redis.call('ZCARD', KEYS[1]) >= count then return 0 end
redis.call('ZADD', KEYS[1], now + seconds, lease)
redis.call('EXPIRE', KEYS[1], seconds)
return 1
"""
RELEASE = "return redis.call('ZREM', KEYS[1], ARGV[1])"

logger = logging.getLogger(__name__)


class RedisStore:
    def __init__(self, url: str, local: LocalStore) -> None:
        pool = BlockingConnectionPool.from_url(url, max_connections=16, retry=Retry(NoBackoff(), 1))
        redis = Redis(connection_pool=pool)
        self._hit, self._lease, self._release = map(redis.register_script, (HIT, LEASE, RELEASE))
        self._local = local
        self._leases: dict[int, list[str]] = {}
        self._renewal: asyncio.Task[None] | None = None
        self._resting_until = 0.0

    async def hit(self, subject: int, seconds: float, amount: int) -> int:
        here = await self._local.hit(subject, seconds, amount)
        return max(here, await self._call(self._hit, subject, round(seconds * 1000), amount) or 0)

    async def acquire(self, subject: int, count: int) -> bool:
        lease = secrets.token_hex(8)
        if await self._call(self._lease, subject, lease, LEASE_SECONDS, count) == 0:
            return False
        if not await self._local.acquire(subject, count):
            await self._call(self._release, subject, lease)
            return False
        self._leases.setdefault(subject, []).append(lease)
        self._renewal = self._renewal or asyncio.create_task(self._renew_leases())
        return True

    async def release(self, subject: int) -> None:
        await self._local.release(subject)
        if leases := self._leases.get(subject):
            lease = leases.pop()
            if not leases:
                del self._leases[subject]
            await self._call(self._release, subject, lease)

    async def _renew_leases(self) -> None:
        """This also tells a restarted Redis what we hold."""
        while self._leases:
            await asyncio.sleep(LEASE_SECONDS / 3)
            for subject, lease in [(subject, lease) for subject, leases in self._leases.items() for lease in leases]:
                if lease in self._leases.get(subject, ()):
                    await self._call(self._lease, subject, lease, LEASE_SECONDS)
        self._renewal = None

    async def _call(self, script: AsyncScript, subject: int, *arguments: Any) -> int | None:
        """The script's result, or None while Redis is away."""
        if time.monotonic() < self._resting_until:
            return None
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return int(await script([f"eventsite:limits:{subject:x}"], arguments))
        except (RedisError, OSError) as error:
            logger.warning("Redis does not answer, so limits count this host alone: %r", error)
            self._resting_until = time.monotonic() + REST_SECONDS
            return None
