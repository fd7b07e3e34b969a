"""Who is at the other end of a connection, when a proxy may stand between."""

from collections.abc import Mapping, MutableMapping
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

from django.http import HttpRequest

from eventsite.lib import proxies

PROXY_HEADERS = frozenset([b"x-forwarded-for", b"x-forwarded-proto", b"x-real-ip", b"forwarded"])


def client_address(scope: Mapping[str, Any]) -> str:
    """What to hold a client to limits by: its IPv4 address, or the IPv6 network that one subscriber gets."""
    host: str = (scope.get("client") or [""])[0]
    if ":" not in host:
        return host
    address = _parse(host)
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def address_of(request: HttpRequest) -> str:
    return client_address({"client": [request.META.get("REMOTE_ADDR", "")]})


def apply_forwarded_headers(scope: MutableMapping[str, Any]) -> None:
    """If the peer is a trusted proxy, put the client and scheme that it reports in its place."""
    is_forwarded = any(name in PROXY_HEADERS for name, _value in scope["headers"])
    if not (is_forwarded and scope.get("client") and (peer := _parse(scope["client"][0]))):
        return
    if not proxies.is_listed(peer):
        proxies.note_unlisted(peer)
        return
    # Each proxy appends its peer. Anything left of the last stranger is that stranger's own claim.
    for hop in reversed(_values(scope, b"x-forwarded-for")):
        if (address := _parse(hop)) is None:
            break
        scope["client"] = [hop, 0]
        if not proxies.is_listed(address):
            break
    if _values(scope, b"x-forwarded-proto")[-1] == "https":
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"


def _values(scope: Mapping[str, Any], header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [value.strip() for value in joined.decode("latin-1").split(",")]


@lru_cache(maxsize=1024)
def _parse(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
