"""The daily token budget. Each process counts on its own, and settles with the database about once a second."""

import asyncio
import logging
import time
from dataclasses import dataclass

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from eventsite.lib.metrics import Counter
from eventsite.lib.threads import in_database_thread

SETTLE_SECONDS = 1
TOKENS = Counter("model_tokens", "Tokens that models read and wrote.")

logger = logging.getLogger(__name__)


@dataclass
class _Account:
    site_total: int = 0
    unsettled: int = 0
    settled_at: float = -SETTLE_SECONDS
    upcoming: asyncio.Task[None] | None = None


_account = _Account()


async def is_spent() -> bool:
    if not settings.RATE_LIMITS:
        return False
    if time.monotonic() - _account.settled_at > SETTLE_SECONDS:
        await settle()
    return bool(_account.site_total + _account.unsettled >= settings.DAILY_TOKEN_BUDGET)


def spend(tokens: int) -> None:
    TOKENS.add(amount=tokens)
    if not settings.RATE_LIMITS:
        return
    _account.unsettled += tokens
    if not _account.upcoming or _account.upcoming.done():
        _account.upcoming = asyncio.create_task(_settle_soon())


async def settle() -> None:
    tokens, _account.unsettled = _account.unsettled, 0
    _account.site_total += tokens
    _account.settled_at = time.monotonic()
    try:
        _account.site_total = await _add_to_today(tokens)
    except DatabaseError:
        _account.unsettled += tokens
        _account.site_total -= tokens
        logger.warning("Could not record token usage; it will be added later.")


async def _settle_soon() -> None:
    while _account.unsettled:
        await asyncio.sleep(SETTLE_SECONDS)
        await settle()


@in_database_thread
def _add_to_today(tokens: int) -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO chat_dailyusage AS usage (day, tokens) VALUES (%s, %s) "
            "ON CONFLICT (day) DO UPDATE SET tokens = usage.tokens + excluded.tokens RETURNING tokens",
            [timezone.localdate(), tokens],
        )
        return int(cursor.fetchone()[0])
