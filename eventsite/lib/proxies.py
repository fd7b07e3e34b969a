"""Notices a proxy that EVENTSITE_TRUSTED_PROXIES does not list. Behind one, all visitors share one address's limits."""

import logging
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core import checks

DAY = 24 * 60 * 60
REMEMBERED_DAYS = 7
FAULT = "Requests come through a proxy at %s, so all its visitors share the limits of one address."
CURE = "If the proxy is yours, add %s to EVENTSITE_TRUSTED_PROXIES, and have it send X-Forwarded-For."

logger = logging.getLogger(__name__)


def is_listed(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


def note_unlisted(address: IPv4Address | IPv6Address) -> None:
    """Only a local one: any stranger could send a proxy's headers, and the operator must not be told to trust them."""
    if not address.is_global:
        _tell_once(address, int(time.time() // DAY))


def check_proxy_is_listed(**options: Any) -> list[checks.CheckMessage]:
    if address := _seen_lately():
        return [checks.Warning(FAULT % address, CURE % address, id="eventsite.W001")]
    if settings.PUBLIC_URL.startswith("https://") and not settings.TRUSTED_PROXIES:
        fault = "Only a proxy can give this site its https:// address, and none is listed."
        return [checks.Warning(fault, CURE % "its address (on this machine, 127.0.0.1)", id="eventsite.W002")]
    return []


@lru_cache(maxsize=256)
def _tell_once(address: IPv4Address | IPv6Address, day: int) -> None:
    logger.warning(f"{FAULT} {CURE}", address, address)
    with suppress(OSError):
        _note().write_text(str(address))


def _seen_lately() -> IPv4Address | IPv6Address | None:
    with suppress(OSError, ValueError):
        address = ip_address(_note().read_text())
        if time.time() - _note().stat().st_mtime < REMEMBERED_DAYS * DAY and not is_listed(address):
            return address
    return None


def _note() -> Path:
    """`check` runs in another process than the one that saw the proxy."""
    return Path(settings.DATA_DIR, "unlisted_proxy")
