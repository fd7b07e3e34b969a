"""The daily token budget, and each address's share of it.

Each process counts the site's tokens on its own, and settles with the database about once a second.
"""

import asyncio
import logging
import time
from contextvars import ContextVar
from dataclasses import dataclass

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from chat.core.model import ModelError
from eventsite.lib.limits import Limit
from eventsite.lib.metrics import Counter
from eventsite.lib.threads import in_database_thread

CHARACTERS_PER_TOKEN = 4
SETTLE_SECONDS = 1
REPLY_DEPOSIT = 8000
"""Held until a reply ends, so that an address cannot outrun its share with many requests at once."""
TOKENS = Counter("model_tokens", "Tokens that models read and wrote.")

logger = logging.getLogger(__name__)


@dataclass
class _Account:
    site_total: int = 0
    unsettled: int = 0
    settled_at: float = -SETTLE_SECONDS
    upcoming: asyncio.Task[None] | None = None


@dataclass(frozen=True)
class Bill:
    """For one request to a model."""

    payer: str = ""
    deposit: int = 0

    def close(self, tokens: int) -> None:
        _spend(tokens)
        if self.payer:
            _corrections.add(task := asyncio.create_task(_share().add(self.payer, tokens - self.deposit)))
            task.add_done_callback(_corrections.discard)


_account = _Account()
_corrections: set[asyncio.Task[int]] = set()
_address: ContextVar[str] = ContextVar("address", default="")


def charge_to(address: str) -> None:
    """What this task, and those that it starts, ask of models comes out of that address's share."""
    _address.set(address)


async def open_bill(prompt_tokens: int) -> Bill:
    """Raises ModelError if there is nothing left to spend."""
    if await _is_spent():
        raise ModelError("Today's token budget (EVENTSITE_DAILY_TOKENS) is spent.", code="budget_spent")
    if not (settings.RATE_LIMITS and _address.get()):
        return Bill()
    bill, share = Bill(f"{timezone.localdate()} {_address.get()}", prompt_tokens + REPLY_DEPOSIT), _share()
    if await share.add(bill.payer, bill.deposit) - bill.deposit >= share.count:
        await share.add(bill.payer, -bill.deposit)
        cause = "This address's share of today's token budget (EVENTSITE_DAILY_TOKENS_PER_ADDRESS) is spent."
        raise ModelError(cause, code="budget_spent")
    return bill


def _share() -> Limit:
    return Limit("tokens-address", settings.DAILY_TOKENS_PER_ADDRESS, seconds=25 * 60 * 60)  # The longest day.


async def _is_spent() -> bool:
    if not settings.RATE_LIMITS:
        return False
    if time.monotonic() - _account.settled_at > SETTLE_SECONDS:
        await settle()
    return bool(_account.site_total + _account.unsettled >= settings.DAILY_TOKEN_BUDGET)


def _spend(tokens: int) -> None:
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
